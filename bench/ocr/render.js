/**
 * Draws a sheet, and returns its controls' boxes as JSON.
 * @param {string} json
 */
async json => {
  /** @typedef {{Text: string, Surface: string, Shape: string, Font: string, Size: number, Fill: string, Ink: string, PadX: number, PadY: number}} Control */
  /** @type {{Paper: string, Ink: string, Prose: string, Controls: Control[]}} */
  const sheet = JSON.parse(json);
  document.body.style.cssText = `background:${sheet.Paper};margin:24px;display:flex;flex-wrap:wrap;gap:36px;align-items:center`;

  /** @param {Control} c */
  const paint = c => {
    const canvas = document.createElement('canvas'), g = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
    const font = g.font = c.Font.replace('SIZE', `${c.Size}px`);
    const text = g.measureText(c.Text).width, w = Math.ceil(text + 2 * c.PadX + 4), h = Math.ceil(c.Size * 1.2 + 2 * c.PadY + 4);
    Object.assign(canvas, { width: w * devicePixelRatio, height: h * devicePixelRatio });
    canvas.style.cssText = `width:${w}px;height:${h}px`;
    g.scale(devicePixelRatio, devicePixelRatio);
    g.fillStyle = sheet.Paper;
    g.fillRect(0, 0, w, h);
    g.roundRect(1.5, 1.5, w - 3, h - 3, c.Shape === 'pill' ? h / 2 : 3);
    g.fillStyle = c.Fill;
    g.fill();
    if (c.Shape === 'gradient') {
      const shade = g.fillStyle = g.createLinearGradient(0, 0, 0, h);
      shade.addColorStop(0, '#fff3');
      shade.addColorStop(1, '#0003');
      g.fill();
    }
    Object.assign(g, { font, fillStyle: c.Ink, strokeStyle: c.Ink });
    if (c.Shape === 'outline') g.stroke();
    const baseline = Math.round(h / 2 + c.Size * 0.33);
    g.fillText(c.Text, c.PadX + 2, baseline);
    if (c.Shape === 'underlined') g.fillRect(c.PadX + 2, baseline + Math.ceil(c.Size / 12), text, Math.ceil(c.Size / 16));
    return canvas;
  };

  /** @param {Control} c */
  const render = async c => {
    if (c.Surface === 'canvas') return paint(c);
    if (c.Surface !== 'shadow') {
      const canvas = paint(c), image = Object.assign(new Image(), { src: canvas.toDataURL(`image/${c.Surface}`, 0.85) });
      image.style.cssText = canvas.style.cssText;
      await image.decode();
      return image;
    }
    const host = document.createElement('div'), button = Object.assign(document.createElement('button'), { textContent: c.Text });
    button.style.cssText = `font:${c.Font.replace('SIZE', `${c.Size}px`)};color:${c.Ink};padding:${c.PadY}px ${c.PadX}px;
      background:${c.Shape === 'gradient' ? 'linear-gradient(#fff3,#0003),' : ''}${c.Fill};border:${c.Shape === 'outline' ? '1px solid' : 0};
      border-radius:${c.Shape === 'pill' ? 99 : 3}px;text-decoration:${c.Shape === 'underlined' ? 'underline' : 'none'}`;
    host.attachShadow({ mode: 'closed' }).append(button);
    return host;
  };

  const controls = await Promise.all(sheet.Controls.map(render));
  const prose = paint({ Text: sheet.Prose, Surface: 'canvas', Shape: 'link', Font: 'SIZE sans-serif', Size: 14, Fill: sheet.Paper, Ink: sheet.Ink, PadX: 0, PadY: 0 });
  document.body.replaceChildren(...controls, prose);
  return JSON.stringify(controls.map(el => el.getBoundingClientRect()).map(r => ({ X: r.x, Y: r.y, W: r.width, H: r.height })));
}
