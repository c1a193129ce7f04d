// The text in and around an element, always bounded.

import {BUTTON_TYPES, NAMED_BY_CONTENT, typeOf} from './aria.js';
import {displayOf, eachPart, holdsInput, isBlock, NOT_CONTENT, noteOf, showsText, wordSet} from './tree.js';
/** @import {Note} from './tree.js' */

export const TEXT_LIMIT = 120;
export const SNIPPET_LIMIT = 40;

/** Collapses white space, and ends text that is too long with an ellipsis. @param {string | undefined | null} text */
export function clean(text, limit = TEXT_LIMIT) {
  if (!text) return '';
  text = text.replace(/[\u200b\u00ad]/g, '').replace(/\s+/g, ' ').trim();
  if (text.length <= limit) return text;
  // Cut between words where there are any: half of a secret could no longer be recognised and masked.
  const space = text.lastIndexOf(' ', limit);
  return text.slice(0, space > 0 ? space : limit).replace(/[\ud800-\udbff]$/, '') + '…';
}

/**
 * Joins the parts of an element, a little past the limit so that clean can tell that there is more.
 * @param {Note} note @param {(child: Note) => string} textOfChild
 */
export function joinParts(note, textOfChild) {
  let text = '';
  eachPart(note, part => {
    if (typeof part === 'string') text += part.replace(/\s+/g, ' ');
    else if (!NOT_CONTENT[part.tag] && displayOf(part) !== 'none') text += isBlock(part) ? ` ${textOfChild(part)} ` : textOfChild(part);
    return text.length > 2 * TEXT_LIMIT && (text = text.replace(/ +/g, ' ')).length > 2 * TEXT_LIMIT;
  });
  return text.length > 3 * TEXT_LIMIT ? text.slice(0, 3 * TEXT_LIMIT) : text;
}

/** @param {Note} note @returns {string} */
export function rawText(note) {
  return note.text ??= joinParts(note, child => holdsInput(child) ? '' : rawText(child));
}

/** What the element shows. The value of a button is its caption, not something typed. @param {Note} note */
export function textOf(note) {
  if (note.tag === 'input') return BUTTON_TYPES[typeOf(note)] ? clean(note.el.getAttribute('value')) : '';
  return note.tag === 'iframe' ? '' : clean(rawText(note));
}

/** The first or last run of text inside an element. @param {Note} note @param {'first' | 'last'} end @returns {string} */
function edgeText(note, end) {
  let text = note[end];
  if (text !== undefined) return text;
  text = '';
  if (showsText(note)) {
    eachPart(note, part => !!(text = typeof part === 'string' ? clean(part, SNIPPET_LIMIT) : edgeText(part, end)), end === 'last');
  }
  return note[end] = text;
}

/** The nearest text among the few siblings on one side. @param {Note} note @param {'before' | 'after'} side */
function siblingText(note, side) {
  const next = side === 'before' ? 'previousSibling' : 'nextSibling';
  let node = note.el[next];
  for (let steps = 0; node && steps < 12; node = node[next], steps++) {
    const text = node.nodeType === 3 ? clean(/** @type {Text} */ (node).data, SNIPPET_LIMIT)
      : node.nodeType === 1 ? edgeText(noteOf(note.reading, /** @type {Element} */ (node)), side === 'before' ? 'last' : 'first') : '';
    if (hasWords(text)) return text;
  }
  return '';
}

/** @param {string} text */
export function hasWords(text) {
  return text !== '' && /[\p{L}\p{N}]/u.test(text);
}

/** The nearest text on one side, in reading order. @param {Note} note @param {'before' | 'after'} side @returns {string} */
export function textBeside(note, side) {
  if (!note.parent) return '';
  return note[side] ??= (note.parent.editable ? '' : siblingText(note, side)) || textBeside(note.parent, side);
}

const CAPTION_TAGS = wordSet('label dt th td span b strong small em div p');

/**
 * The short text that introduces a field or a value without being tied to it: "Total" in "Total <b>€42</b>".
 * @param {Note} note
 */
export function captionOf(note) {
  // A line such as "Total <b>€42</b>" brings its own caption.
  if (note.parent?.editable || note.el.firstElementChild && !NAMED_BY_CONTENT[note.role] && edgeText(note, 'first') !== edgeText(note, 'last') && isBlock(note)) return '';
  const side = note.role === 'checkbox' || note.role === 'radio' ? 'nextSibling' : 'previousSibling';
  /** @type {Note | null} */
  let at = note;
  let pastField = false;
  for (let level = 0; at && level < 3; at = at.parent, level++) {
    for (let node = at.el[side]; node; node = node[side]) {
      if (node.nodeType === 3) {
        const text = clean(/** @type {Text} */ (node).data, SNIPPET_LIMIT);
        if (hasWords(text)) return text;
      } else if (node.nodeType === 1) {
        const sibling = noteOf(note.reading, /** @type {Element} */ (node));
        if (sibling.tag === 'br') continue;
        // What introduces a field also introduces the button after it, unless it is the field's label.
        if (sibling.tag === 'input' && note.role === 'button' && sibling.role !== 'button') {
          pastField = true;
          continue;
        }
        if (pastField && sibling.tag === 'label') return '';
        const plain = CAPTION_TAGS[sibling.tag] && showsText(sibling) && !isGroup(sibling) && !sibling.el.querySelector(CONTROLS);
        const text = plain ? textOf(sibling) : '';
        return text.length <= SNIPPET_LIMIT && hasWords(text) ? text : '';
      }
    }
  }
  return '';
}

const CONTROLS = 'a[href],button,input,select,textarea,[role=button]';

/** Whether the element holds several separate things, so that its text is content and not a name. @param {Note} note @returns {boolean} */
export function isGroup(note) {
  if (NAMED_BY_CONTENT[note.role] && note.role !== 'row' || note.tag === 'label' || !note.el.firstElementChild && !note.el.shadowRoot) return false;
  let blocks = 0, loose = 0;
  /** @type {Note | undefined} */
  let only;
  eachPart(note, part => {
    if (typeof part === 'string') {
      if (hasWords(part)) loose = 1;
    } else if (part.tag === 'input' || holdsInput(part) || showsText(part) && hasWords(rawText(part))) {
      if (isBlock(part) || part.role === 'link') blocks++;
      else loose = 1;
      only = part;
    }
    return blocks + loose > 1;
  });
  return blocks + loose > 1 || !!only && isGroup(only);
}
