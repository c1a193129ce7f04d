// Scrolling to the surfaces that are out of view.

import {boxOf, clippers, drawn, intersection, viewport} from './layout.js';
import {memory} from './memory.js';
import {surfaces} from './surface.js';

/** @typedef {import('./layout.js').Box} Box */
/** @typedef {import('./operate.js').Query} Query */

/**
 * Cuts a surface into parts that overlap by more than a label's size.
 * @param {Element} el
 */
const partsOf = el => {
  const { W, H } = boxOf(el), parts = [];
  for (let Y = 0; !Y || Y + 60 < H; Y += 120) {
    for (let X = 0; !X || X + 160 < W; X += 160) parts.push({ el, part: { X, Y, W: Math.min(320, W - X), H: Math.min(180, H - Y) } });
  }
  return parts;
};

/** @param {{el: Element, part: Box}} unseen */
const boxOfPart = ({ el, part }) => ({ ...part, X: boxOf(el).X + part.X, Y: boxOf(el).Y + part.Y });

/**
 * Strikes off what shows within the query's box, and returns how many parts are left.
 * @param {Query} query
 */
export const countUnseen = query => {
  // Most images are no controls, so they come last.
  const unseen = memory().unseen ?? surfaces().sort((a, b) => +(drawn(a) === 'image') - +(drawn(b) === 'image')).flatMap(partsOf);
  return (memory().unseen = unseen.filter(entry => {
    const box = boxOfPart(entry), showing = [viewport, query.box, ...clippers(entry.el).map(boxOf)].reduce(intersection, box);
    return entry.el.isConnected && (query.images || drawn(entry.el) !== 'image') && (showing.W < box.W - 2 || showing.H < box.H - 2);
  })).length;
};

/** Scrolls the next unseen part to the upper part of the screen, clear of a sticky header. */
export const visit = () => {
  const entry = memory().unseen?.shift();
  if (!entry) return;
  // Only this scrolls the frames around the document too.
  entry.el.scrollIntoView({ block: 'center', inline: 'nearest', behavior: 'instant' });
  for (const scroller of [...clippers(entry.el).filter(e => /auto|scroll/.test(getComputedStyle(e).overflow)), window]) {
    const view = scroller instanceof Element ? boxOf(scroller) : viewport, box = boxOfPart(entry);
    const left = box.X < view.X || box.X + box.W > view.X + view.W ? box.X - view.X : 0;
    scroller.scrollBy({ left, top: box.Y - view.Y - Math.max(Math.min(view.H / 5, view.H - box.H), 0), behavior: 'instant' });
  }
};
