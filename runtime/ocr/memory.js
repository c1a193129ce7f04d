// What one operation leaves for the next.

/** @typedef {import('./layout.js').Box} Box */

/**
 * @typedef {object} Memory
 * @property {{target: Element, box: Box, focused: Element | null, heard: Set<string>, listening: AbortController}} [watch]
 * @property {Element[]} [probed] the elements that were hit, each named by its index
 * @property {{el: Element, part: Box}[]} [unseen] the parts of surfaces that a tour has yet to show, relative to their elements
 * @property {[Element, number, number][][]} [stops] how everything was scrolled at each stop of a tour
 */

export const memory = () => {
  const key = Symbol.for('healfix.ocr');
  if (!(key in window)) Object.defineProperty(window, key, { value: {} });
  return /** @type {Memory} */ (Reflect.get(window, key));
};
