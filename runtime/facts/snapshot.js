// Every element of the document in one string, which crosses to Go many times faster than objects do.
// Lines hold tab-separated values, which contain no white space but single spaces between words.

import {COLUMNS, factsOf} from './describe.js';
import {pageOf} from './page.js';
import {NOT_CONTENT, noteOf, stepOf} from './tree.js';
/** @import {Facts} from './describe.js' */
/** @import {Reading} from './tree.js' */

const MOST_ELEMENTS = 100000;
const MOST_DEPTH = 600;
// Stands for the value in the line above.
const DITTO = ' ';

/** @param {Reading} reading @param {(el: Element) => number} ref */
export function snapshotOf(reading, ref) {
  const tooMany = `refused\tit has more than ${MOST_ELEMENTS} elements`;
  if (document.getElementsByTagName('*').length > MOST_ELEMENTS) return tooMany;
  const page = pageOf(reading), scroll = {x: scrollX, y: scrollY};
  let out = `page\t${page.path}\t${page.title}\t${page.password ? 1 : ''}\n${page.headings.join('\t')}\n${page.controls.join('\t')}`;
  let count = 0, refusal = '';
  /** @type {Facts} */
  let above = {};

  /** @param {Document | Element | ShadowRoot} root @param {number} parent @param {number} depth */
  const list = (root, parent, depth) => {
    /** @type {Record<string, number | undefined>} */
    const seen = Object.create(null);
    for (let el = root.firstElementChild; el && !refusal; el = el.nextElementSibling) {
      const tag = el.localName, index = seen[tag] = (seen[tag] ?? 0) + 1;
      if (NOT_CONTENT[tag] || tag === 'br') continue;
      if (++count > MOST_ELEMENTS) refusal = tooMany;
      if (depth > MOST_DEPTH) refusal = `refused\tits elements are nested more than ${MOST_DEPTH} deep`;
      const note = noteOf(reading, el), facts = factsOf(note, scroll), own = ref(el);
      let line = `\n${own}\t${parent}\t${stepOf(el, index)}`;
      for (const name of COLUMNS) {
        const value = facts[name];
        line += !value ? '\t' : value === true ? '\t1' : '\t' + (value === above[name] ? DITTO : value);
      }
      out += line;
      above = facts;
      if (el.shadowRoot) list(el.shadowRoot, own, depth + 1);
      if (!note.editable) list(el, own, depth + 1);
    }
  };
  list(document, 0, 0);
  return refusal || out;
}
