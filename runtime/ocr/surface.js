// The surfaces that the DOM cannot see into: canvases, images and closed shadow roots.

import {boxOf, controls, drawn, elementAt, elements, hollow, inside, overlap, sample, shown, viewport} from './layout.js';

/** @typedef {import('./layout.js').Box} Box */
/** @typedef {import('./layout.js').SurfaceKind} SurfaceKind */

const plainHosts = /^(article|aside|blockquote|body|div|footer|h[1-6]|header|main|nav|p|section|span)$/;

/** @param {Element} el */
export const custom = el => el.localName.includes('-');

/**
 * No property tells of a closed shadow root. But a caret cannot be put inside one, so the browser
 * answers with the place of the host in its parent.
 * @param {Element} el the element at x, y
 * @param {number} x
 * @param {number} y
 */
const closedAt = (el, x, y) => {
  if (el.shadowRoot || !(custom(el) || plainHosts.test(el.localName))) return false;
  const root = el.getRootNode();
  const caret = document.caretPositionFromPoint?.(x, y, { shadowRoots: root instanceof ShadowRoot ? [root] : [] });
  if (!caret) return custom(el) && hollow(el);
  return caret.offsetNode === el.parentNode && caret.offsetNode.childNodes[caret.offset] === el;
};

/**
 * Hit tests do not reach outside the viewport. There, an empty element that takes up room of its own accord passes for a host.
 * @param {Element} el
 * @param {Box} box
 */
const closedHost = (el, box) => {
  if (overlap(box, viewport)) return sample(box, Math.max(12, Math.sqrt(box.W * box.H / 48)), (top, x, y) => top === el && closedAt(el, x, y));
  return hollow(el) && (custom(el) || (`${el.computedStyleMap?.().get('height')}` === 'auto' && getComputedStyle(el).position === 'static'));
};

/** The surfaces that are large enough for a word, and are no part of an ordinary control. */
export const surfaces = () => elements().filter(el => {
  const surface = drawn(el);
  if (!surface && (el.shadowRoot || !(custom(el) || (plainHosts.test(el.localName) && hollow(el))))) return false;
  const box = boxOf(el);
  // Icons are square, and pages are full of them.
  if (box.W < 16 || box.H < 8 || (surface === 'image' && box.W <= 32 && box.H > 0.8 * box.W)) return false;
  return shown(el) && !inside(el, e => e.matches(controls)) && (surface || closedHost(el, box));
});

/**
 * The kind of surface that el shows at a point.
 * @param {Element} el the element at x, y
 * @param {number} x
 * @param {number} y
 * @returns {SurfaceKind | undefined}
 */
export const surfaceAt = (el, x, y) => {
  if (drawn(el)) return drawn(el);
  // Near slotted text the caret snaps to that, so the host may give itself away only elsewhere.
  if (!closedAt(el, x, y) && !(custom(el) && closedHost(el, boxOf(el)))) return;
  // A host that fills the screen in front of another surface is likely a backdrop, with the text behind it.
  const fillsScreen = [2, viewport.W - 20].every(edge => [2, viewport.H - 20].every(y => elementAt(edge, y) === el));
  const beneath = (/** @type {Element} */ other) => !other.contains(el) && (drawn(other) || custom(other) || hollow(other));
  return fillsScreen && document.elementsFromPoint(x, y).some(beneath) ? undefined : 'shadow';
};

/**
 * @param {Element} frame
 * @param {Element[]} frames
 */
export const placeOf = (frame, frames) => {
  const box = boxOf(frame), style = getComputedStyle(frame), scale = box.W / /** @type {HTMLElement} */ (frame).offsetWidth;
  return {
    Index: frames.indexOf(frame), Scale: scale,
    X: box.X + scale * (frame.clientLeft + parseFloat(style.paddingLeft)),
    Y: box.Y + scale * (frame.clientTop + parseFloat(style.paddingTop)),
  };
};

/** @param {Element[]} frames */
export const survey = frames => {
  const found = surfaces(), boxes = found.map(boxOf);
  // What a closed root draws outside its host, such as a dialog, shows only to hit tests.
  const step = 48;
  sample(viewport, step, (el, x, y) => {
    const cell = { X: x - step, Y: y - step, W: 2 * step, H: 2 * step };
    if (!(found.includes(el) && overlap(boxOf(el), { X: x, Y: y, W: 1, H: 1 })) && closedAt(el, x, y)) boxes.push(cell);
    return false;
  });
  return { Viewport: viewport, Surfaces: boxes, Frames: frames.filter(frame => boxOf(frame).W >= 16 && shown(frame)).map(frame => placeOf(frame, frames)) };
};
