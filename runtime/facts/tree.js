// The document as a tree of lazily filled notes. A reading lasts for one call, so nothing goes stale.
//
// These files run among the page's own scripts, which may have replaced JSON, Map, Set, Array.from and
// the like, and whose forms shadow properties such as id and children. They use none of those.

import {roleOf} from './aria.js';

/**
 * @typedef {object} Reading
 * @property {WeakMap<Element, Note>} notes
 * @property {WeakMap<Node, WeakMap<Element, Element[]>>} labels for each root, its labels by control
 * @property {string} testIdAttribute
 */

/**
 * @typedef {object} Note
 * @property {Reading} reading
 * @property {Element} el
 * @property {string} tag
 * @property {Record<string, string | undefined>} attrs
 * @property {Note | null} parent
 * @property {boolean} editable
 * @property {string} role
 * @property {CSSStyleDeclaration} [style]
 * @property {string} [display]
 * @property {string} [text]
 * @property {string} [spoken]
 * @property {string} [first]
 * @property {string} [last]
 * @property {string} [before]
 * @property {string} [after]
 * @property {string} [heading]
 * @property {string} [within]
 * @property {Note | null} [record]
 * @property {Cell[]} [cells]
 */

/** @typedef {{text: string, owner: Note}} Cell */

/** @param {string} words */
export function wordSet(words) {
  /** @type {Record<string, boolean | undefined>} */
  const set = Object.create(null);
  for (const word of words.split(' ')) set[word] = true;
  return set;
}

export const NOT_CONTENT = wordSet('head script style template noscript link meta title desc defs wbr source track datalist');

/** @param {{testIdAttribute?: string} | undefined} options @returns {Reading} */
export function startReading(options) {
  return {notes: new WeakMap(), labels: new WeakMap(), testIdAttribute: options?.testIdAttribute || 'data-testid'};
}

/** @param {Reading} reading @param {Element} el @returns {Note} */
export function noteOf(reading, el) {
  let note = reading.notes.get(el);
  if (note) return note;
  // A form's field named parentNode would otherwise lead round in a circle.
  const above = el.localName === 'form' ? Reflect.get(Object.getPrototypeOf(el), 'parentNode', el) : el.parentNode;
  const outer = above?.nodeType === 11 ? above.host : above?.nodeType === 1 ? above : null;
  const parent = outer ? noteOf(reading, outer) : null;
  /** @type {Record<string, string | undefined>} */
  const attrs = {};
  const tag = el.localName;
  for (const name of el.getAttributeNames()) {
    if (name !== 'value' && name !== 'style') attrs[name] = el.getAttribute(name) ?? '';
  }
  const editable = attrs.contenteditable === undefined
    ? (parent ? parent.editable : document.designMode === 'on')
    : attrs.contenteditable !== 'false';
  // Every property is there from the start, so that all notes share one shape and stay fast.
  note = {
    reading, el, tag, attrs, parent, editable, role: '', style: undefined, display: undefined,
    text: undefined, spoken: undefined, first: undefined, last: undefined, before: undefined, after: undefined,
    heading: undefined, within: undefined, record: undefined, cells: undefined,
  };
  note.role = roleOf(note);
  reading.notes.set(el, note);
  return note;
}

/** @param {Note} note */
export function styleOf(note) {
  return note.style ??= getComputedStyle(note.el);
}

/** @param {Note} note */
export function displayOf(note) {
  return note.display ??= styleOf(note).display;
}

/** Whether the element's text stands apart from the text around it. @param {Note} note */
export function isBlock(note) {
  const display = displayOf(note);
  return (display !== 'inline' && display !== 'contents') || note.tag === 'br';
}

/** Whether the element holds what a user typed or chose, which is never read. @param {Note} note */
export function holdsInput(note) {
  return note.editable || note.tag === 'textarea' || note.tag === 'select' || note.tag === 'iframe';
}

/** Whether the element adds to the text of those around it. @param {Note} note */
export function showsText(note) {
  return !NOT_CONTENT[note.tag] && !holdsInput(note) && displayOf(note) !== 'none';
}

/**
 * Calls visit with what is rendered inside an element, through shadow roots and slots, until it returns true.
 * @param {Note} note @param {(part: Note | string) => boolean | void} visit @param {boolean} [backwards]
 */
export function eachPart(note, visit, backwards) {
  if (note.editable || note.tag === 'textarea') return;
  /** @param {Node} node */
  const offer = node => node.nodeType === 3 ? visit(/** @type {Text} */ (node).data)
    : node.nodeType === 1 && visit(noteOf(note.reading, /** @type {Element} */ (node)));
  const slotted = note.tag === 'slot' ? /** @type {HTMLSlotElement} */ (note.el).assignedNodes?.() : undefined;
  if (slotted?.length) {
    for (let i = 0; i < slotted.length; i++) if (offer(slotted[backwards ? slotted.length - 1 - i : i])) return;
    return;
  }
  const root = note.el.shadowRoot ?? note.el;
  for (let node = backwards ? root.lastChild : root.firstChild; node; node = backwards ? node.previousSibling : node.nextSibling) {
    if (offer(node)) return;
  }
}

/** @param {Note} note @param {Note} outer */
export function isInside(note, outer) {
  for (let at = /** @type {Note | null} */ (note); at; at = at.parent) if (at === outer) return true;
  return false;
}

/** The element's step in an XPath. @param {Element} el @param {number} index among siblings of its tag, from 1 */
export function stepOf(el, index) {
  const name = el.namespaceURI === 'http://www.w3.org/1999/xhtml' ? el.localName : `*[local-name() = '${el.localName}']`;
  return `${el.parentNode?.nodeType === 11 ? '/#shadow-root' : ''}/${name}[${index}]`;
}

/** @param {Note} note @returns {string} */
export function pathOf(note) {
  let index = 1;
  for (let el = note.el.previousElementSibling; el; el = el.previousElementSibling) if (el.localName === note.tag) index++;
  return (note.parent ? pathOf(note.parent) : '') + stepOf(note.el, index);
}

/**
 * The first element, open shadow roots included, that passes the test.
 * @param {Document | ShadowRoot} root @param {(el: Element) => boolean} test @returns {Element | null}
 */
export function findDeep(root, test) {
  const all = root.querySelectorAll('*');
  for (let i = 0; i < all.length; i++) {
    const el = all[i];
    const found = test(el) ? el : el.shadowRoot && findDeep(el.shadowRoot, test);
    if (found) return found;
  }
  return null;
}
