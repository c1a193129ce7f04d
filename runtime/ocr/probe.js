// What a click on a text would hit.

import {boxOf, clippers, controls, elementAt, elements, inside, intersection, overlap, shown, textFields, viewport} from './layout.js';
import {memory} from './memory.js';
import {custom, placeOf, surfaceAt} from './surface.js';
import {watch} from './watch.js';

/** @typedef {import('./operate.js').Query} Query */

/**
 * The elements whose own text is drawn in the query's box, if together they hold the query's text.
 * @param {Query} query
 */
const writers = query => {
  const letters = (/** @type {string} */ text) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
  const wanted = letters(query.text), range = document.createRange(), found = [];
  let written = '';
  for (const el of wanted ? elements() : []) {
    for (const node of [...el.childNodes, ...el.shadowRoot?.childNodes ?? []]) {
      const text = node instanceof Text ? letters(node.data) : '';
      if (!text || !(text.includes(wanted) || wanted.includes(text))) continue;
      range.selectNodeContents(node);
      if (shown(el) && [...range.getClientRects()].some(r => overlap({ X: r.x, Y: r.y, W: r.width, H: r.height }, query.box))) {
        written += text;
        found.push(el);
      }
    }
  }
  return written.includes(wanted) ? found : [];
};

/**
 * Text that a cover or an edge cuts off may go on, so the element must show a little beyond both its ends.
 * @param {Element} el
 * @param {Query} query
 */
const whole = (el, query) => {
  const { X, Y, W, H } = query.box, own = boxOf(el), margin = query.text ? H : 0;
  const points = [X - margin, X + 1, X + W - 1, X + W + margin].map(x => [x, Y + H / 2]);
  if (query.text) points.push([X + W / 2, Y - 2], [X + W / 2, Y + H + 2]);
  const unclipped = [viewport, ...clippers(el).map(boxOf)].reduce(intersection);
  return points.every(([x, y]) => {
    if (x < own.X + 1 || x > own.X + own.W - 1 || y < own.Y + 1 || y > own.Y + own.H - 1) return true;
    // An inline host does not fill its box, so its ancestors show through.
    const top = elementAt(x, y);
    return overlap(unclipped, { X: x, Y: y, W: 0, H: 0 }) && inside(el, e => e === top);
  });
};

/**
 * What a click in the middle of the query's box would hit.
 * @param {Query} query
 * @param {Element[]} frames
 */
export const probe = (query, frames) => {
  const x = query.box.X + query.box.W / 2, y = query.box.Y + query.box.H / 2, el = elementAt(x, y);
  if (!el) return { Kind: 'covered' };
  const probed = memory().probed ??= [], surface = surfaceAt(el, x, y), written = writers(query);
  if (!probed.includes(el)) probed.push(el);
  const Spot = { Element: probed.indexOf(el) + 1, X: x - boxOf(el).X, Y: y - boxOf(el).Y };
  if ((surface || frames.includes(el)) && !written.length && !whole(el, query)) return { Kind: 'covered', Spot };
  if (frames.includes(el)) return { Kind: 'frame', Frame: placeOf(el, frames) };
  if (query.watch) watch(el, query);
  const control = inside(el, e => e.matches(controls));
  const shows = written.some(writer => inside(writer, e => e === el) || inside(el, e => e === writer));
  return {
    Kind: surface && !control && !written.length ? surface : shows || (control && !written.length) ? 'ordinary' : written.length ? 'hidden' : 'covered',
    Spot,
    Disabled: inside(el, e => e.matches(':disabled:not(fieldset), [aria-disabled=true]') || (custom(e) && e.hasAttribute('disabled'))),
    Field: inside(el, e => e.matches(`select, [role=combobox], [aria-haspopup], ${textFields}`)),
  };
};
