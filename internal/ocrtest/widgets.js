// Controls that the DOM cannot see, for test pages. Each function adds its element after the calling script.

/**
 * A button if it has a caption, a dropdown if it has options, a field if it has a name, and otherwise bare text.
 * @typedef {object} Widget
 * @property {number} x
 * @property {number} y
 * @property {number} [w]
 * @property {number} [h]
 * @property {string} [caption]
 * @property {string} [text] lines are separated by \n
 * @property {string} [name] what the widget is called in the record; a button's caption by default
 * @property {string} [value]
 * @property {string} [placeholder]
 * @property {string[]} [options]
 * @property {string} [font]
 * @property {string} [fill]
 * @property {string} [ink]
 */

(() => {
  /** @type {string[]} */
  const clicks = [];
  /** @type {Map<string, string>} */
  const values = new Map();
  const record = () => [...clicks, ...[...values].map(([name, value]) => `${name}=${value}`)];

  /**
   * @template {Element} T
   * @param {T} el
   */
  const place = el => (document.currentScript?.after(el), el);
  const rowHeight = 26;
  /** @param {Widget} widget */
  const boxOf = ({ x, y, w = 170, h = 36 }) => ({ x, y, w, h });
  /**
   * @param {Widget[]} widgets
   * @param {MouseEvent} click
   */
  const widgetAt = (widgets, { offsetX, offsetY }) => widgets.findLast(widget => {
    const { x, y, w, h } = boxOf(widget);
    return !widget.text && offsetX >= x && offsetX < x + w && offsetY >= y && offsetY < y + h;
  });

  /**
   * @param {CanvasRenderingContext2D} g
   * @param {Widget} widget
   */
  const paintWidget = (g, widget) => {
    const { x, y, w, h } = boxOf(widget);
    Object.assign(g, { font: widget.font ?? '15px sans-serif', textBaseline: 'middle', textAlign: widget.caption ? 'center' : 'left' });
    if (!widget.text) {
      g.fillStyle = widget.fill ?? (widget.caption ? '#2a5db0' : '#fff');
      g.fillRect(x, y, w, h);
    }
    g.fillStyle = widget.ink ?? (widget.caption ? '#fff' : '#222');
    const lines = (widget.caption ?? widget.text)?.split('\n');
    if (lines) {
      const left = widget.caption ? x + w / 2 : x, top = y + h / 2 - (widget.caption ? 10 * (lines.length - 1) : 0);
      return lines.forEach((line, i) => g.fillText(line, left, top + 20 * i));
    }
    if (!widget.value) g.fillStyle = '#757575';
    g.fillText(widget.value || widget.placeholder || '', x + 8, y + h / 2);
    g.strokeStyle = g.fillStyle = '#777';
    g.strokeRect(x + 0.5, y + 0.5, w - 1, h - 1);
    if (widget.options) g.fill(new Path2D(`M${x + w - 20} ${y + h / 2 - 3}h10l-5 6z`));
  };

  /**
   * @param {HTMLCanvasElement} el
   * @param {Widget[]} widgets
   * @param {string} paper
   */
  const paint = (el, widgets, paper) => {
    const width = 640, height = 220, g = /** @type {CanvasRenderingContext2D} */ (el.getContext('2d'));
    Object.assign(el, { width: width * devicePixelRatio, height: height * devicePixelRatio });
    Object.assign(el.style, { width: `${width}px`, height: `${height}px` });
    g.scale(devicePixelRatio, devicePixelRatio);
    g.fillStyle = paper;
    g.fillRect(0, 0, width, height);
    for (const widget of widgets) paintWidget(g, widget);
    return el;
  };

  /** @param {Widget | undefined} widget */
  const noteClick = widget => clicks.push(widget?.name ?? widget?.caption ?? 'nothing');

  /** @param {Widget[]} widgets */
  const canvas = (widgets, paper = '#fff') => {
    const el = place(Object.assign(document.createElement('canvas'), { tabIndex: 0 }));
    /** @type {Widget | undefined} */
    let active;
    /** @type {Widget[]} */
    let list = [];
    const repaint = () => paint(el, [...widgets, ...list], paper);
    /** @param {string} value */
    const set = value => active?.name && values.set(active.name, active.value = value);
    el.onclick = event => {
      const entry = widgetAt(list, event);
      if (entry) set(entry.value ?? '');
      else if (!(active = widgetAt(widgets, event)) || active.caption) noteClick(active);
      const { x, y, w, h } = boxOf(active ?? { x: 0, y: 0 });
      list = (entry ? [] : active?.options ?? []).map((value, i) => ({ x, y: y + h + i * rowHeight, w, h: rowHeight + 1, value }));
      repaint();
    };
    el.onkeydown = event => {
      event.preventDefault();
      if (event.key === 'Escape') list = [];
      else if (active?.options || active?.caption) return;
      else if (event.key === 'Backspace') set(active?.value?.slice(0, -1) ?? '');
      else if (event.key.length === 1) set((active?.value ?? '') + event.key);
      repaint();
    };
    return repaint();
  };

  /** @param {Widget[]} widgets */
  const picture = widgets => paint(document.createElement('canvas'), widgets, '#fff').toDataURL();

  /** @param {Widget[]} widgets */
  const image = widgets => {
    const el = place(Object.assign(new Image(640, 220), { src: picture(widgets) }));
    el.onclick = event => noteClick(widgetAt(widgets, event));
    return el;
  };

  /** @param {Document | ShadowRoot} root */
  const watch = root => {
    root.addEventListener('click', event => {
      const control = /** @type {Element} */ (event.target).closest('button, a, area, [data-name]');
      if (control) clicks.push(control.getAttribute('data-name') ?? control.textContent ?? '');
    });
    root.addEventListener('input', event => {
      const field = /** @type {HTMLInputElement} */ (event.target);
      if (field.name) values.set(field.name, field.value);
    });
  };

  /** @param {string} html */
  const closedRoot = (html, tag = 'div') => {
    const host = place(document.createElement(tag)), root = host.attachShadow({ mode: 'closed' });
    root.innerHTML = html;
    watch(root);
    return host;
  };

  watch(document);
  Object.assign(window, { widgets: { canvas, image, picture, closedRoot, record } });
})();
