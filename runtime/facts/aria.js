// Roles and accessible names. They follow Playwright's GetByRole and GetByLabel, but leave out
// generated CSS content and the values of embedded fields.

import {clean, joinParts, rawText, textOf} from './text.js';
import {holdsInput, noteOf, wordSet} from './tree.js';
/** @import {Note} from './tree.js' */

/** @type {Record<string, string | undefined>} */
const TAG_ROLES = Object.create(null);
for (const pair of ('article:article aside:complementary blockquote:blockquote button:button caption:caption code:code dd:definition ' +
  'del:deletion details:group dfn:term dialog:dialog dt:term em:emphasis fieldset:group figure:figure h1:heading h2:heading ' +
  'h3:heading h4:heading h5:heading h6:heading hr:separator ins:insertion li:listitem main:main mark:mark math:math menu:list ' +
  'meter:meter nav:navigation ol:list optgroup:group option:option output:status p:paragraph progress:progressbar search:search ' +
  'strong:strong sub:subscript sup:superscript svg:img table:table tbody:rowgroup td:cell textarea:textbox tfoot:rowgroup ' +
  'thead:rowgroup time:time tr:row ul:list').split(' ')) TAG_ROLES[pair.split(':')[0]] = pair.split(':')[1];

export const BUTTON_TYPES = wordSet('button submit reset');
const SECTIONS = wordSet('article aside main nav section');
const LABELABLE = wordSet('input select textarea button meter output progress');
export const NAMED_BY_CONTENT = wordSet('button cell checkbox columnheader gridcell heading link menuitem menuitemcheckbox ' +
  'menuitemradio option radio row rowheader switch tab tooltip treeitem');

/** @param {Note} note */
export function typeOf(note) {
  return note.attrs.type?.toLowerCase() ?? (note.tag === 'input' ? 'text' : '');
}

/** @param {Note} note @returns {string} */
export function roleOf(note) {
  const {tag, attrs} = note;
  const explicit = attrs.role?.trim().split(/\s/)[0];
  if (explicit) return explicit === 'none' || explicit === 'presentation' ? '' : explicit;
  switch (tag) {
    case 'a': case 'area':
      return attrs.href === undefined ? '' : 'link';
    case 'input':
      return inputRole(note);
    case 'select':
      return attrs.multiple !== undefined || Number(attrs.size) > 1 ? 'listbox' : 'combobox';
    case 'img':
      return attrs.alt === '' && !attrs.title ? '' : 'img';
    case 'th':
      return attrs.scope === 'row' || attrs.scope !== 'col' && note.parent?.el.querySelector(':scope > td') ? 'rowheader' : 'columnheader';
    case 'form': case 'section':
      return attrs['aria-label'] || attrs['aria-labelledby'] ? (tag === 'form' ? 'form' : 'region') : '';
    case 'header': case 'footer':
      for (let at = note.parent; at; at = at.parent) if (SECTIONS[at.tag]) return '';
      return tag === 'header' ? 'banner' : 'contentinfo';
  }
  return TAG_ROLES[tag] ?? '';
}

/** @param {Note} note */
function inputRole(note) {
  const type = typeOf(note);
  switch (type) {
    case 'hidden': return '';
    case 'checkbox': case 'radio': return type;
    case 'number': return 'spinbutton';
    case 'range': return 'slider';
    case 'image': case 'file': return 'button';
  }
  if (BUTTON_TYPES[type]) return 'button';
  if (note.attrs.list !== undefined) return 'combobox';
  return type === 'search' ? 'searchbox' : 'textbox';
}

/** @param {Note} note @returns {Element[]} */
export function labelElements(note) {
  if (!LABELABLE[note.tag]) return [];
  const root = /** @type {Document} */ (note.el.getRootNode());
  let byControl = note.reading.labels.get(root);
  if (!byControl) {
    // One pass for all: el.labels searches the whole document for each control.
    note.reading.labels.set(root, byControl = new WeakMap());
    const labels = root.querySelectorAll('label');
    for (let i = 0; i < labels.length; i++) {
      const control = labels[i].control;
      if (control) byControl.set(control, [...byControl.get(control) ?? [], labels[i]]);
    }
  }
  return byControl.get(note.el) ?? [];
}

/** The text of the elements that aria-labelledby names. @param {Note} note */
function labelledBy(note) {
  const ids = note.attrs['aria-labelledby'];
  if (!ids) return '';
  const root = /** @type {Document} */ (note.el.getRootNode());
  let text = '';
  for (const id of ids.split(/\s+/)) {
    const el = root.getElementById?.(id);
    if (el) text += ' ' + spokenText(noteOf(note.reading, el));
  }
  return clean(text);
}

/** What GetByLabel finds the element by. @param {Note} note */
export function labelOf(note) {
  let text = labelledBy(note) || clean(note.attrs['aria-label']);
  if (text) return text;
  for (const label of labelElements(note)) text += ' ' + spokenText(noteOf(note.reading, label));
  return clean(text);
}

/** What an element adds to the name of one around it. @param {Note} note @returns {string} */
function spokenText(note) {
  if (holdsInput(note)) return '';
  if (note.tag === 'input') return textOf(note);
  return note.spoken ??= note.attrs['aria-label']?.trim() || nativeName(note) || spokenContent(note) || note.attrs.title || '';
}

/** @param {Note} note */
function spokenContent(note) {
  const text = joinParts(note, child => child.attrs['aria-hidden'] === 'true' ? '' : spokenText(child));
  return text.trim() ? text : '';
}

/** @type {Record<string, string | undefined>} */
const NAMING_CHILD = {fieldset: 'legend', table: 'caption', figure: 'figcaption', svg: 'title'};

/** The name that HTML itself gives to some elements. @param {Note} note */
function nativeName(note) {
  const {tag, attrs} = note;
  if (tag === 'img' || tag === 'area') return attrs.alt ?? '';
  if (tag === 'input') {
    const type = typeOf(note);
    return type === 'image' ? attrs.alt ?? '' : textOf(note) || (type === 'submit' ? 'Submit' : type === 'reset' ? 'Reset' : '');
  }
  const child = NAMING_CHILD[tag] && note.el.querySelector(':scope > ' + NAMING_CHILD[tag]);
  return child ? rawText(noteOf(note.reading, child)) : '';
}

/** The accessible name. @param {Note} note @param {string} label */
export function nameOf(note, label) {
  if (label) return label;
  const name = clean(nativeName(note)) || (NAMED_BY_CONTENT[note.role] ? clean(spokenContent(note)) : '');
  return name || clean(note.attrs.title) || (LABELABLE[note.tag] ? clean(note.attrs.placeholder) : '');
}

const ARIA_STATES = ['busy', 'current', 'expanded', 'invalid', 'pressed', 'selected'];

/** The ARIA states that are on. Whether a box is ticked is a value, and is not read. @param {Note} note */
export function statesOf(note) {
  let states = '';
  for (const state of ARIA_STATES) {
    const value = note.attrs['aria-' + state];
    if (value && value !== 'false') states += ' ' + state;
  }
  return states.trim();
}

/** @param {Note} note */
export function isDisabled(note) {
  return note.attrs['aria-disabled'] === 'true' || (LABELABLE[note.tag] || note.attrs.disabled !== undefined) && note.el.matches(':disabled');
}
