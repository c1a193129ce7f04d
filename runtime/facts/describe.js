// One element as strategies.Element has it. Lists are strings here, which is how a snapshot sends them.

import {isDisabled, labelElements, labelOf, nameOf, statesOf, typeOf} from './aria.js';
import {headingOf, recordAround, recordOf, withinOf} from './context.js';
import {captionOf, clean, hasWords, isGroup, SNIPPET_LIMIT, textBeside, textOf} from './text.js';
import {displayOf, noteOf, pathOf, styleOf} from './tree.js';
/** @import {Note} from './tree.js' */

/** @typedef {Record<string, string | boolean>} Facts */

const MOST_CLASSES = 12;
const MOST_DATA = 4;
// Frameworks' bookkeeping, and attributes that may echo what was typed.
const IGNORED_DATA = /^data-(v-|react|ng-|svelte|astro-|emotion|styled|gtm|headlessui|radix|focus|hover)|value|token|secret|password|csrf|nonce/;

/** Whether a segment of a URL's path is a key that differs from run to run. @param {string} segment */
export function isRandom(segment) {
  return /\d{6}|^[\da-f]{8}-[\da-f]{4}-/i.test(segment) || /^(?=.*\d)[\da-f]{8,}$/i.test(segment) ||
    /[A-Z\d]{16}/.test(segment) || /(?=[a-z]*\d[a-z]+\d)[a-z\d]{10}/i.test(segment);
}

/** @param {string} path @param {(segment: string) => boolean} isID */
export function withoutIDs(path, isID) {
  return path.replace(/[?;].*/, '').replace(/[^/#]+/g, segment => isID(segment) ? '*' : segment);
}

const urlParser = document.createElementNS('http://www.w3.org/1999/xhtml', 'a');

/** An address without its query, and without its host unless that is another site's. @param {string | undefined} raw */
function addressOf(raw) {
  raw = raw?.trim();
  if (!raw || /^(#?$|\?|javascript:|data:|blob:|about:)/i.test(raw)) return '';
  const url = /** @type {HTMLAnchorElement} */ (urlParser);
  url.href = raw;
  const hash = url.hash.includes('=') ? url.hash.replace(/[?&].*|^[^?]*=.*/, '') : url.hash;
  if (raw[0] === '#') return clean(withoutIDs(hash, isRandom));
  if (!url.hostname) return clean(raw.replace(/\?.*/, ''));
  const own = url.hostname === location.hostname || /^(localhost|127\.[\d.]+|\[::1])$/.test(url.hostname);
  return clean((own ? '' : '//' + url.hostname) + withoutIDs(url.pathname, isRandom) + withoutIDs(hash, isRandom));
}

/** What names the picture in a control that has no text: its classes, symbol or file. @param {Note} note */
function iconOf(note) {
  const icon = note.el.childElementCount <= 2 && note.el.querySelector('svg,img,i,span[class]');
  if (!icon) return '';
  const {attrs} = noteOf(note.reading, icon);
  const use = icon.querySelector('use');
  const source = addressOf(use?.getAttribute('href') ?? use?.getAttribute('xlink:href') ?? attrs.src).replace(/.*[/#]/, '');
  return clean(`${attrs['data-icon'] ?? attrs[note.reading.testIdAttribute] ?? ''} ${source} ${attrs.class ?? ''}`, 2 * SNIPPET_LIMIT);
}

/** The data attributes, as name=value with a unit separator between them. @param {Note} note */
function dataOf(note) {
  let data = '', count = 0;
  for (const name in note.attrs) {
    if (!name.startsWith('data-') || name === note.reading.testIdAttribute || IGNORED_DATA.test(name)) continue;
    const value = note.attrs[name];
    if (typeof value !== 'string' || value.length > SNIPPET_LIMIT || /[?\x1f]|:\/\//.test(value) || isRandom(value)) continue;
    data += `${data && '\x1f'}${name}=${clean(value)}`;
    if (++count === MOST_DATA) break;
  }
  return data;
}

/** The text on one side, passing over the element's own label. @param {Note} note @param {'before' | 'after'} side */
function neighbourOf(note, side) {
  const text = textBeside(note, side), label = labelElements(note)[0];
  const own = label && noteOf(note.reading, label);
  return own && textOf(own).includes(text.replace('…', '')) ? textBeside(own, side) : text;
}

/** The address of the link whose whole content is the element, such as a logo. @param {Note} note */
function linkAround({parent}) {
  return parent?.tag === 'a' && parent.el.childNodes.length === 1 ? parent.attrs.href : undefined;
}

/** The facts that bear on identity. They need no layout. @param {Note} note @returns {Facts} */
export function identityOf(note) {
  const {attrs} = note;
  const label = labelOf(note), record = recordOf(note, label);
  return {
    tag: note.tag, role: note.role, name: nameOf(note, label), label, text: textOf(note),
    placeholder: clean(attrs.placeholder), title: clean(attrs.title), alt: clean(attrs.alt),
    id: clean(attrs.id), testId: clean(attrs[note.reading.testIdAttribute]), field: clean(attrs.name), type: clean(typeOf(note)),
    href: addressOf(attrs.href ?? linkAround(note)), src: addressOf(attrs.src),
    classes: attrs.class ? clean(attrs.class, 400).split(' ', MOST_CLASSES).join(' ') : '',
    record: record.text, listed: record.declared, heading: headingOf(note), group: isGroup(note),
  };
}

/** Everything but the path. @param {Note} note @param {{x: number, y: number}} scroll @returns {Facts} */
export function factsOf(note, scroll) {
  const facts = identityOf(note), {attrs} = note, style = styleOf(note);
  const box = note.el.getBoundingClientRect(), drawn = box.width > 0 && box.height > 0;
  const before = neighbourOf(note, 'before'), after = neighbourOf(note, 'after');
  facts.data = dataOf(note);
  facts.icon = facts.group || hasWords(String(facts.text)) ? '' : iconOf(note);
  facts.caption = facts.label || facts.group ? '' : captionOf(note);
  facts.near = before || after ? `${before} | ${after}`.trim() : '';
  facts.within = withinOf(note.parent);
  facts.states = statesOf(note);
  facts.box = drawn ? `${Math.round(box.left + scroll.x)} ${Math.round(box.top + scroll.y)} ${Math.round(box.width)} ${Math.round(box.height)}` : '';
  // Styles are slow to read, and say little about a container.
  const styled = drawn && !facts.group;
  facts.color = styled ? style.color : '';
  facts.background = styled ? style.backgroundColor.replace('rgba(0, 0, 0, 0)', '') : '';
  facts.font = styled ? `${style.fontSize} ${style.fontWeight}` : '';
  facts.item = recordAround(note) === note;
  facts.editable = note.editable;
  facts.clickable = attrs.onclick !== undefined || attrs.tabindex !== undefined && attrs.tabindex !== '-1' || styled && style.cursor === 'pointer';
  facts.hidden = drawn ? style.visibility !== 'visible' : displayOf(note) !== 'contents';
  facts.disabled = isDisabled(note);
  return facts;
}

/** Turns facts into the JSON form of strategies.Element. @param {Facts} facts */
export function toElement(facts) {
  /** @type {Record<string, unknown>} */
  const element = {};
  for (const name of COLUMNS) {
    const value = facts[name];
    if (!value) continue;
    if (value === true) element[name] = true;
    else if (name === 'classes' || name === 'states' || name === 'within') element[name] = value.split(' ');
    else if (name === 'box') {
      const sides = value.split(' ');
      element.box = {x: +sides[0], y: +sides[1], w: +sides[2], h: +sides[3]};
    } else if (name === 'data') {
      /** @type {Record<string, string>} */
      const data = element.data = {};
      for (const pair of value.split('\x1f')) data[pair.slice(0, pair.indexOf('='))] = pair.slice(pair.indexOf('=') + 1);
    } else element[name] = value;
  }
  return element;
}

// The order of a snapshot's columns, which decode.go relies on.
export const COLUMNS = ('tag role name label text placeholder title alt id testId field type href src classes data icon caption near ' +
  'record heading within states box color background font listed group item editable clickable hidden disabled').split(' ');

/** @param {Note} note */
export function describe(note) {
  const element = toElement(factsOf(note, {x: scrollX, y: scrollY}));
  element.path = pathOf(note);
  return element;
}
