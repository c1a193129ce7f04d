// What comes of a click or a key.

import {boxOf, drawn, focused, inside, overlap, shown, textFields, viewport} from './layout.js';
import {memory} from './memory.js';

/** @typedef {import('./operate.js').Query} Query */

/**
 * Starts listening to the input that follows.
 * @param {Element} target
 * @param {Query} query
 */
export const watch = (target, query) => {
  memory().watch?.listening.abort();
  const heard = new Set(), listening = new AbortController();
  for (const type of ['mousedown', 'click', 'keydown']) {
    addEventListener(type, () => heard.add(type), { capture: true, signal: listening.signal });
  }
  const observer = new MutationObserver(() => heard.add('change'));
  observer.observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
  listening.signal.addEventListener('abort', () => observer.disconnect());
  memory().watch = { target, box: query.box, focused: focused(), heard, listening };
  // A caret that was left in another field of the same closed root would pass for one that the click placed.
  if (!query.text) getSelection()?.removeAllRanges();
};

/** What came of the input since watch. */
export const outcome = () => {
  const watched = memory().watch;
  if (!watched) return { Gone: true };
  const { target, box, heard } = watched, el = document.hasFocus() ? focused() : null;
  // A canvas often takes its keys through a field that is invisible, or that it lays over the one it drew.
  const standIn = drawn(target) && el?.matches(textFields) &&
    (!shown(el) || boxOf(el).W * boxOf(el).H < 64 || !overlap(boxOf(el), viewport) ? el !== watched.focused || el.parentNode === target.parentNode : overlap(boxOf(el), box));
  const own = el === target || (el !== document.body && el?.matches(textFields) && inside(target, e => e === el));
  // Or it listens on the window, and leaves the focus with nothing.
  const unfocused = drawn(target) === 'canvas' && el === document.body;
  return {
    // Within a closed root only a control takes the focus. A canvas takes it wherever it is clicked.
    Responded: heard.has('change') || (el === target && !drawn(target)) || getComputedStyle(target).cursor === 'pointer',
    Clicked: heard.has('mousedown') || heard.has('click'), HeardKey: heard.has('keydown'),
    Focused: !!(own || standIn || unfocused), Caret: !!own && !drawn(target) && document.queryCommandEnabled('insertText'),
  };
};
