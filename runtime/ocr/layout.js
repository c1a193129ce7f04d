// A frame's elements, and where they are. Boxes are in that frame's viewport, in CSS pixels.

/** @typedef {{X: number, Y: number, W: number, H: number}} Box */
/** @typedef {'canvas' | 'image' | 'shadow'} SurfaceKind */

export const controls = `a[href], button, input, select, textarea, summary, label, [contenteditable=""], [contenteditable=true], ${
  'button link menuitem menuitemcheckbox menuitemradio tab option checkbox radio switch'.split(' ').map(role => `[role~=${role}]`)}`;
export const textFields = 'textarea, [contenteditable=""], [contenteditable=true], [contenteditable=plaintext-only], ' +
  'input:not([type=button], [type=submit], [type=reset], [type=image], [type=checkbox], [type=radio], [type=file], [type=range], [type=color])';
/**
 * @param {Document | ShadowRoot} root
 * @param {Element[]} found
 */
export const elements = (root = document, found = []) => {
  for (const el of root.querySelectorAll('*')) {
    found.push(el);
    if (el.shadowRoot) elements(el.shadowRoot, found);
  }
  return found;
};

/**
 * Like closest, through open shadow roots and slots.
 * @param {Element | null} el
 * @param {(el: Element) => boolean} accept
 */
export const inside = (el, accept) => {
  for (; el; el = el.assignedSlot ?? el.parentElement ?? /** @type {ShadowRoot} */ (el.getRootNode()).host ?? null) {
    if (accept(el)) return true;
  }
  return false;
};

/** @param {Element} el */
export const hollow = el => !el.firstElementChild && !el.textContent?.trim();

/**
 * @param {Element} el
 * @returns {SurfaceKind | undefined}
 */
export const drawn = el => {
  if (el.localName === 'canvas') return 'canvas';
  if (/^(img|image|object|embed)$/.test(el.localName)) return 'image';
  // The text of an SVG is in the DOM, unless it is drawn as outlines.
  if (el.localName === 'svg') return el.querySelector('text, foreignObject') ? undefined : 'image';
  return el instanceof HTMLElement && hollow(el) && getComputedStyle(el).backgroundImage.includes('url(') ? 'image' : undefined;
};

/**
 * @param {number} x
 * @param {number} y
 */
export const elementAt = (x, y) => {
  let el = document.elementFromPoint(x, y);
  for (let inner; (inner = el?.shadowRoot?.elementFromPoint(x, y)) && inner !== el;) el = inner;
  if (el instanceof HTMLAreaElement) return document.elementsFromPoint(x, y).find(below => below instanceof HTMLImageElement) ?? el;
  const drawing = el?.closest('svg');
  return drawing && drawn(drawing) ? drawing : el;
};

export const focused = () => {
  let el = document.activeElement;
  while (el?.shadowRoot?.activeElement) el = el.shadowRoot.activeElement;
  return el;
};

/** @param {Element} el */
export const boxOf = el => {
  const { x, y, width, height } = el.getBoundingClientRect();
  return { X: x, Y: y, W: width, H: height };
};

/**
 * @param {Box} a
 * @param {Box} b
 */
export const overlap = (a, b) => a.X < b.X + b.W && b.X < a.X + a.W && a.Y < b.Y + b.H && b.Y < a.Y + a.H;
/**
 * @param {Box} a
 * @param {Box} b
 */
export const intersection = (a, b) => {
  const X = Math.max(a.X, b.X), Y = Math.max(a.Y, b.Y);
  return { X, Y, W: Math.min(a.X + a.W, b.X + b.W) - X, H: Math.min(a.Y + a.H, b.Y + b.H) - Y };
};
export const viewport = { X: 0, Y: 0, W: innerWidth, H: innerHeight };

/** @param {Element} el */
export const shown = el => el.checkVisibility?.({ visibilityProperty: true, opacityProperty: true }) ?? true;
/**
 * Calls visit with the top element at points all over a box, until it returns true.
 * @param {Box} box
 * @param {number} step
 * @param {(el: Element, x: number, y: number) => boolean} visit
 */
export const sample = (box, step, visit) => {
  const left = Math.max(box.X, 0), top = Math.max(box.Y, 0);
  const right = Math.min(box.X + box.W, viewport.W), bottom = Math.min(box.Y + box.H, viewport.H);
  for (let y = top + Math.min(step, bottom - top) / 2; y < bottom; y += step) {
    for (let x = left + Math.min(step, right - left) / 2; x < right; x += step) {
      const el = elementAt(x, y);
      if (el && visit(el, x, y)) return true;
    }
  }
  return false;
};

/**
 * The ancestors that clip an element, innermost first.
 * @param {Element} el
 */
export const clippers = el => {
  /** @type {Element[]} */
  const found = [];
  inside(el, e => {
    if (e !== el && e !== document.documentElement && e.clientHeight && getComputedStyle(e).overflow !== 'visible') found.push(e);
    return false;
  });
  // The body's overflow is the viewport's, unless the root has its own.
  return found.filter(e => e !== document.body || getComputedStyle(document.documentElement).overflow !== 'visible');
};
