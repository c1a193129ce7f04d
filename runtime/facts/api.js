// What facts.Script evaluates to.

import {describe, identityOf, toElement} from './describe.js';
import {lookAlikesOf} from './lookalikes.js';
import {pageOf} from './page.js';
import {snapshotOf} from './snapshot.js';
import {findDeep, noteOf, startReading} from './tree.js';

/** @typedef {{testIdAttribute?: string, except?: ArrayLike<Element>}} FactsOptions */

export function factsAPI() {
  // Numbers are found again by searching, so that a long test keeps no removed element alive.
  /** @type {WeakMap<Element, number>} */
  const refs = new WeakMap();
  let lastRef = 0;
  /** @param {Element} el */
  const ref = el => {
    let number = refs.get(el);
    if (!number) refs.set(el, number = ++lastRef);
    return number;
  };
  return {
    ref,
    /** @param {number} number */
    element: number => findDeep(document, el => refs.get(el) === number),
    /** @param {Element} el @param {FactsOptions} [options] */
    describe: (el, options) => describe(noteOf(startReading(options), el)),
    /** @param {Element} el @param {FactsOptions} [options] */
    brief: (el, options) => toElement(identityOf(noteOf(startReading(options), el))),
    /** @param {Element} el @param {FactsOptions} [options] */
    fingerprint: (el, options) => {
      const note = noteOf(startReading(options), el);
      const {lookAlikes, sole} = lookAlikesOf(note, options?.except ?? []);
      const described = [];
      for (const peer of lookAlikes) described[described.length] = describe(peer);
      return {page: pageOf(note.reading), element: describe(note), lookAlikes: described, sole};
    },
    page: () => pageOf(startReading(undefined)),
    /** @param {FactsOptions} [options] */
    snapshot: options => snapshotOf(startReading(options), ref),
  };
}
