// The document as strategies.Page has it.

import {typeOf} from './aria.js';
import {withinOf} from './context.js';
import {isRandom, withoutIDs} from './describe.js';
import {wordingOf} from './lookalikes.js';
import {clean, SNIPPET_LIMIT, textOf} from './text.js';
import {noteOf, wordSet} from './tree.js';
/** @import {Note, Reading} from './tree.js' */

const MOST_HEADINGS = 4;
const MOST_CONTROLS = 8;
// What an app repeats on every page, and what comes and goes above one, says nothing about which page this is.
const FURNITURE = /(^| )(banner|contentinfo|navigation|complementary|dialog|alertdialog|menu)( |$)/;

/**
 * The distinct texts of the first few shown elements of the page's own content.
 * @param {Reading} reading @param {string} selector @param {number} most @param {(note: Note) => string} read
 */
function sampleOf(reading, selector, most, read) {
  /** @type {string[]} */
  const texts = [];
  const seen = wordSet('');
  const all = (document.querySelector('main,[role=main]') ?? document).querySelectorAll(selector);
  for (let i = 0; i < all.length && i < 100 && texts.length < most; i++) {
    const note = noteOf(reading, all[i]);
    if (FURNITURE.test(withinOf(note)) || !(note.el.checkVisibility?.() ?? true)) continue;
    const text = clean(read(note), 2 * SNIPPET_LIMIT);
    if (!seen[text]) texts[texts.length] = text;
    seen[text] = true;
  }
  return texts;
}

/** @param {Reading} reading */
export function pageOf(reading) {
  const route = /^#!?\//.test(location.hash) ? location.hash : '';
  /** @param {string} segment */
  const isID = segment => isRandom(segment) || /^\d+$|\d{3}/.test(segment);
  return {
    path: /^(https?|file):$/.test(location.protocol) ? clean(withoutIDs(location.pathname, isID) + withoutIDs(route, isID)) : '',
    title: clean(document.querySelector('head > title')?.textContent),
    headings: sampleOf(reading, 'h1,h2,h3,[role=heading]', MOST_HEADINGS, textOf),
    controls: sampleOf(reading, 'button,input:not([type=hidden]),select,textarea', MOST_CONTROLS, note => wordingOf(note) || (note.attrs.name ?? '')),
    password: sampleOf(reading, 'input[type=password]', 1, typeOf).length > 0,
  };
}
