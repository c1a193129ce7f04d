// What holds an element: its record (row, list item or card), its section and its landmarks.

import {labelOf, nameOf} from './aria.js';
import {clean, hasWords, rawText, SNIPPET_LIMIT, TEXT_LIMIT} from './text.js';
import {eachPart, isInside, noteOf, showsText, wordSet} from './tree.js';
/** @import {Note, Cell} from './tree.js' */

const RECORD_ROLES = wordSet('row listitem article option treeitem');
const NEVER_RECORDS = wordSet('html body main td th thead tbody tfoot label button svg g');
const RECORD_CLASS = /(^|[\s_-])(card|tile|item|entry|record|result)(\s|$|__[\w-]{5}(\s|$))/i;
const LAYOUT_CLASS = /(form|nav|menu|grid|flex|field|tab|toolbar)[_-]*item/i;
const RECORD_KEY = /^data-(.+-)?(id|key|sku|uuid)$/;
// A container with more runs of text than this is a part of the layout.
const MOST_CELLS = 24;
const STORED_CELLS = 6;

/** Whether the markup itself says that the element is one record. @param {Note} note */
function isDeclaredRecord(note) {
  if (RECORD_ROLES[note.role]) return true;
  const classes = note.attrs.class;
  if (classes && RECORD_CLASS.test(classes) && !LAYOUT_CLASS.test(classes)) return true;
  for (const name in note.attrs) if (RECORD_KEY.test(name) && !name.includes('test')) return true;
  return false;
}

/** @param {Element | null} el */
function shapeOf(el) {
  return el ? el.localName + '.' + (el.getAttribute('class') ?? '').trim().split(/\s/, 1)[0] : '';
}

/** Whether a sibling close by is built the same way. @param {Note} note */
function isRepeated(note) {
  const el = note.el, size = el.childElementCount;
  if (!size) return false;
  for (const side of /** @type {const} */ (['previousElementSibling', 'nextElementSibling'])) {
    for (let other = el[side], steps = 0; other && steps < 2; other = other[side], steps++) {
      if (other.localName === note.tag && other.childElementCount && Math.abs(other.childElementCount - size) <= 1 &&
        shapeOf(other) === shapeOf(el) &&
        (shapeOf(other.firstElementChild) === shapeOf(el.firstElementChild) || shapeOf(other.lastElementChild) === shapeOf(el.lastElementChild))) return true;
    }
  }
  return false;
}

/** The runs of text in a container, without those of its buttons, which every record shares. @param {Note} container */
function cellsOf(container) {
  if (container.cells) return container.cells;
  /** @type {Cell[]} */
  const cells = [];
  /** @param {Note} owner */
  const collect = owner => {
    let run = owner.tag === 'img' ? owner.attrs.alt ?? '' : '';
    const flush = () => {
      if (hasWords(run)) cells[cells.length] = {text: clean(run, 2 * SNIPPET_LIMIT), owner};
      run = '';
    };
    eachPart(owner, part => {
      if (typeof part === 'string') run += part;
      else {
        flush();
        if (part.role !== 'button' && showsText(part)) collect(part);
      }
      return cells.length > MOST_CELLS;
    });
    flush();
  };
  collect(container);
  return container.cells = cells;
}

/** A lone form may be styled as a card, but its labels name no record. @param {Note} note */
function isForm(note) {
  return note.el.getElementsByTagName('label').length > 1;
}

/** @param {Note} note */
function isHeaderRow(note) {
  return note.tag === 'tr' && (note.parent?.tag === 'thead' || note.el.firstElementChild?.localName === 'th' && note.el.lastElementChild?.localName === 'th');
}

/** The element if it is a record, or else the nearest record around it. @param {Note | null} note @returns {Note | null} */
export function recordAround(note) {
  if (!note) return null;
  if (note.record !== undefined) return note.record;
  const isRecord = !NEVER_RECORDS[note.tag] && note.role !== 'cell' && note.role !== 'gridcell' && !isHeaderRow(note) &&
    (RECORD_ROLES[note.role] || (isDeclaredRecord(note) && !isForm(note) || isRepeated(note)) && cellsOf(note).length <= MOST_CELLS);
  return note.record = isRecord ? note : recordAround(note.parent);
}

/**
 * The text of the element's record apart from its own text and label, led by the first text of a record around that.
 * @param {Note} note @param {string} label @returns {{text: string, declared: boolean}}
 */
export function recordOf(note, label) {
  let text = '', declared = false, count = 0;
  for (let record = recordAround(note.parent); record; record = recordAround(record.parent)) {
    const inner = text !== '';
    for (const cell of cellsOf(record)) {
      if (cell.text === label || isInside(cell.owner, note)) continue;
      if (inner) return {text: text.includes(cell.text) ? text : `${cell.text} | ${text}`, declared};
      if (count++ < STORED_CELLS && text.length < TEXT_LIMIT) text += (text && ' | ') + cell.text;
    }
    declared = isDeclaredRecord(record);
    // A table's row stands for itself; other small repeats, such as a card's fields, need what holds them.
    if (text && record.role === 'row') break;
  }
  return {text, declared: declared && text !== ''};
}

const LANDMARKS = wordSet('banner contentinfo navigation complementary main dialog alertdialog search menu tablist toolbar');
const NAMED_HOLDERS = wordSet('form region group radiogroup table grid tabpanel list article');

const NEVER_HEADINGS = wordSet('tr td li option article section input br');

/** The text of an element that is a heading, or only wraps one. @param {Note} note @returns {string} */
function headingText(note) {
  if (NEVER_HEADINGS[note.tag]) return '';
  if (note.role === 'heading' || note.tag === 'legend' || note.tag === 'summary') return showsText(note) ? clean(rawText(note), 2 * SNIPPET_LIMIT) : '';
  const first = note.el.firstElementChild;
  const wraps = first && (note.tag === 'hgroup' || note.tag === 'header' && !note.role ||
    note.tag === 'div' && (note.el.childElementCount === 1 || /head|title/i.test(note.attrs.class ?? '')));
  return wraps && showsText(note) ? headingText(noteOf(note.reading, first)) : '';
}

/** The nearest heading before the element, or the name of what holds it. @param {Note} note @returns {string} */
export function headingOf(note) {
  if (note.heading !== undefined) return note.heading;
  let heading = '';
  for (let el = note.el.previousElementSibling; el; el = el.previousElementSibling) {
    // A row may have thousands of others before it, so most are passed over unread.
    if (NEVER_HEADINGS[el.localName] && !note.reading.notes.has(el)) continue;
    const sibling = noteOf(note.reading, el);
    heading = headingText(sibling);
    if (heading) return note.heading = heading;
    if (sibling.heading !== undefined) return note.heading = sibling.heading;
  }
  const holder = note.parent;
  if (holder) {
    if (LANDMARKS[holder.role] || NAMED_HOLDERS[holder.role]) heading = nameOf(holder, labelOf(holder));
    if (!heading && !LANDMARKS[holder.role]) heading = headingOf(holder);
  }
  return note.heading = heading;
}

/** The nearest landmarks and ids from the element outwards, such as "#login form main". @param {Note | null} note @returns {string} */
export function withinOf(note) {
  if (!note) return '';
  if (note.within !== undefined) return note.within;
  const id = note.attrs.id || note.attrs[note.reading.testIdAttribute];
  const own = (id && id.length <= SNIPPET_LIMIT && !/\s/.test(id) ? `#${id} ` : '') +
    (LANDMARKS[note.role] ? note.role + ' ' : note.tag === 'form' ? 'form ' : '');
  const outer = withinOf(note.parent);
  if (!own) return note.within = outer;
  let ids = 0;
  return note.within = (own + outer).replace(/#\S+ ?/g, word => ++ids > 2 ? '' : word).trim();
}
