// The operations that frame.run asks of one frame.

import {elements} from './layout.js';
import {memory} from './memory.js';
import {probe} from './probe.js';
import {survey} from './surface.js';
import {countUnseen, visit} from './tour.js';
import {outcome} from './watch.js';

/** @typedef {import('./layout.js').Box} Box */
/** @typedef {{op: string, box: Box, text: string, watch: boolean, images: boolean, stop: number}} Query */

/**
 * @param {Element[]} rootAndFrames the root, then the frame's own iframes in the order in which Playwright counts them
 * @param {Query} query
 */
export const operate = (rootAndFrames, query) => {
  const frames = rootAndFrames.slice(1);
  // For a chain that matches nothing, Playwright calls this in the main frame.
  if (!rootAndFrames.length) throw new Error('the frame has no document');

  switch (query.op) {
    case 'survey': return survey(frames);
    case 'probe': return probe(query, frames);
    case 'outcome': return outcome();
    case 'count unseen': return countUnseen(query);
    case 'visit': return visit();
    case 'note stop':
      (memory().stops ??= [])[query.stop] = elements()
        .filter(el => el.scrollHeight > el.clientHeight || el.scrollWidth > el.clientWidth).map(el => [el, el.scrollLeft, el.scrollTop]);
      return;
    case 'go to stop':
      for (const [el, left, top] of memory().stops?.[query.stop] ?? []) el.scrollTo({ left, top, behavior: 'instant' });
      return;
    case 'forget':
      memory().watch?.listening.abort();
      for (const key of Object.keys(memory())) Reflect.deleteProperty(memory(), key);
  }
};
