// The few elements that could later be taken for a given one.

import {labelOf, nameOf} from './aria.js';
import {captionOf, textOf} from './text.js';
import {findDeep, isInside, noteOf} from './tree.js';
/** @import {Note} from './tree.js' */

const MOST_TWINS = 3;
const MOST_LOOK_ALIKES = 6;
// Only this many peers on each side are read in full; the rest are compared by their markup.
const CLOSE_PEERS = 40;

/** The selector for elements that could stand in for this one. @param {Note} note */
function peerSelector(note) {
  if (note.role === 'button' || note.role === 'link') return 'a,button,[role=button],[role=link],input[type=submit],input[type=button]';
  if (note.tag === 'input' || note.tag === 'textarea' || note.tag === 'select') return 'input:not([type=hidden]),textarea,select';
  if (note.role === 'heading') return 'h1,h2,h3,h4,h5,h6,[role=heading]';
  const tag = /^[\w-]+$/.test(note.tag) ? note.tag : '*';
  return /^(span|b|strong|em|i)$/.test(tag) ? 'span,b,strong,em,i' : tag;
}

/** @param {Note} note */
export function wordingOf(note) {
  return (nameOf(note, labelOf(note)) || textOf(note)).toLowerCase();
}

/** A field that has no name goes by the text before it. @param {Note} note */
function calledOf(note) {
  const isField = note.tag === 'input' || note.tag === 'textarea' || note.tag === 'select';
  return isField && !nameOf(note, labelOf(note)) ? captionOf(note).toLowerCase() : wordingOf(note);
}

/** The text with which an element's markup begins: a cheap hint of its wording. @param {Element} el */
function leadingText(el) {
  for (let node = /** @type {Node | null} */ (el), steps = 0; node && steps < 6; steps++) {
    if (node.nodeType === 3 && /** @type {Text} */ (node).data.trim()) return /** @type {Text} */ (node).data.trim();
    if (node.nodeType === 1 && (node.nodeName === 'TEXTAREA' || /** @type {Element} */ (node).hasAttribute('contenteditable'))) break;
    node = node.firstChild ?? (node === el ? null : node.nextSibling);
  }
  return '';
}

/** The peers in the element's own tree or, in a component, in the whole document. @param {Note} note @returns {ArrayLike<Element>} */
function peersOf(note) {
  const selector = peerSelector(note);
  if (note.el.getRootNode() === document) return document.querySelectorAll(selector);
  /** @type {Element[]} */
  const peers = [];
  findDeep(document, el => {
    if (el.matches(selector)) peers[peers.length] = el;
    return false;
  });
  return peers;
}

/**
 * @param {Note} note @param {ArrayLike<Element>} except the other members of the element's list
 * @returns {{lookAlikes: Note[], sole: boolean}} sole is set when no peer is worded like the element
 */
export function lookAlikesOf(note, except) {
  const members = new WeakMap();
  for (let i = 0; i < except.length; i++) members.set(except[i], true);
  const peers = peersOf(note), wording = calledOf(note), words = wording.split(' '), lead = note.editable ? '' : leadingText(note.el);
  const {href, name} = note.attrs, label = note.attrs['aria-label'];
  let own = 0;
  while (own < peers.length && peers[own] !== note.el) own++;

  /** @type {{peer: Note, twin: boolean, likeness: number}[]} */
  const found = [];
  let distant = 0;
  for (let i = 0; i < peers.length; i++) {
    const el = peers[i], distance = Math.abs(i - own);
    if (members.has(el)) continue;
    if (distance > CLOSE_PEERS && (distant >= CLOSE_PEERS || !(lead && leadingText(el) === lead || href && el.getAttribute('href') === href ||
      name && el.getAttribute('name') === name || label && el.getAttribute('aria-label') === label))) continue;
    if (distance > CLOSE_PEERS) distant++;
    const peer = noteOf(note.reading, el);
    if (isInside(peer, note) || isInside(note, peer) || peer.parent?.editable) continue;
    const theirs = calledOf(peer), twin = theirs === wording;
    let shared = 0;
    if (wording) for (const word of words) if (theirs.includes(word)) shared++;
    const likeness = 3 * shared / words.length + 2 / distance + (peer.parent === note.parent ? 0.5 : 0) +
      (peer.tag === note.tag ? 0.5 : 0) + (note.attrs.class && peer.attrs.class === note.attrs.class ? 1 : 0) +
      (href && href !== '#' && peer.attrs.href === href || name && peer.attrs.name === name ? 3 : 0);
    if (likeness > 1) found[found.length] = {peer, twin, likeness};
  }
  found.sort((a, b) => b.likeness - a.likeness);

  /** @type {Note[]} */
  const chosen = [];
  let twins = 0;
  for (const {peer, twin} of found) {
    if ((!twin || twins++ < MOST_TWINS) && chosen.length < MOST_LOOK_ALIKES) chosen[chosen.length] = peer;
  }
  return {lookAlikes: chosen, sole: wording !== '' && twins === 0};
}
