// The operations of a green run. This much is sent once to each document, so it stays small.
(/** @type {ProbeFacts} */ facts) => {
  /** @type {WeakMap<Element, ProbeMemory>} */
  const memories = new WeakMap();

  // Keyed by the root element, because SetContent replaces that and keeps the window.
  const memory = () => {
    let found = memories.get(document.documentElement);
    if (!found) {
      found = { id: `${performance.timeOrigin}/${facts.ref(document.documentElement)}`, known: new WeakSet(), observed: new WeakSet(), activations: [], changes: 0 };
      memories.set(document.documentElement, found);
    }
    return found;
  };

  /** @param {Element} el */
  const parent = el => el.parentElement ?? /** @type {ShadowRoot | null} */ (el.parentNode)?.host ?? null;

  /** @type {(el: Element) => boolean} */
  const visible = el => {
    const style = getComputedStyle(el);
    if (style.display === 'contents') return !!el.textContent?.trim() || [...el.children].some(visible);
    const box = el.getBoundingClientRect();
    return box.width > 0 && box.height > 0 && style.visibility === 'visible' && el.checkVisibility();
  };

  /** @type {(el: Element, args: ProbeArgs) => object[]} */
  const anchors = (el, args) => {
    const names = args.names ?? [];
    const found = [];
    for (let up = parent(el); up && names.length && found.length < 3; up = parent(up)) {
      const values = [...up.classList, ...[...up.attributes].map(attribute => attribute.value)];
      if (values.some(value => names.includes(value))) found.push(facts.describe(up, args));
    }
    return found;
  };

  /** @type {ProbeCore['scrolls']} */
  const scrolls = el => el !== document.documentElement && el.scrollHeight > el.clientHeight + 1 && /auto|scroll/.test(getComputedStyle(el).overflowY);

  /** @type {(el: Element | null) => boolean} */
  const inScroller = el => !!el && (scrolls(el) || inScroller(parent(el)));

  /** @type {ProbeCore['reach']} */
  const reach = (el, { activation }) => {
    const mind = memory();
    for (let /** @type {Element | null} */ up = el; up && !mind.known.has(up); up = parent(up)) mind.known.add(up);
    if (activation && activation !== mind.activations[0]?.call) {
      if (!mind.activations[0]) {
        mind.firstOnTop = document.elementFromPoint(innerWidth / 2, innerHeight / 2);
        addEventListener('pointerdown', event => {
          const [latest] = mind.activations;
          if (latest && event.composedPath().includes(latest.el)) latest.landed = true;
        }, { capture: true, passive: true });
      }
      mind.activations = [{ call: activation, el, words: `${el.id} ${el.getAttribute('aria-label') ?? ''} ${el.textContent?.slice(0, 80)}` }, mind.activations[0]];
    }
  };

  /** @type {ProbeCore['changes']} */
  const changes = shadowRoots => {
    const mind = memory();
    if (!mind.observer) {
      /** @param {MutationRecord[]} records */
      const count = records => {
        // Playwright paints its masks on a layer of its own.
        if (records.some(record => ![...record.addedNodes, ...record.removedNodes].some(node => node.nodeName === 'X-PW-GLASS'))) mind.changes++;
      };
      mind.observer = new MutationObserver(count);
    }
    for (const root of [document, ...shadowRoots]) {
      if (mind.observed.has(root)) continue;
      mind.observed.add(root);
      mind.observer.observe(root, { childList: true, subtree: true, attributes: true, characterData: true });
      mind.changes++;
    }
    return mind.changes;
  };

  // Most calls leave the markup as it is, and the page's facts with it.
  const page = () => {
    const mind = memory();
    const state = `${changes([])} ${location.href}`;
    if (mind.page?.state !== state) mind.page = { state, facts: facts.page() };
    return mind.page.facts;
  };

  /** @type {ProbeOps} */
  const ops = {
    look(args, matches) {
      const el = matches[0];
      const mind = memory();
      const pictures = { canvases: document.getElementsByTagName('canvas').length, images: document.getElementsByTagName('img').length };
      const seen = { doc: mind.id, count: matches.length, page: page(), ...pictures };
      if (!el) return seen;
      reach(el, args);
      const { top, bottom } = el.getBoundingClientRect();
      const first = { ...seen, ref: facts.ref(el), hidden: !visible(el), onScreen: bottom > 0 && top < innerHeight, peers: document.getElementsByTagName(el.localName).length };
      if (!args.full) return { ...first, element: facts.brief(el, args) };
      const distant = top + scrollY > innerHeight || inScroller(parent(el));
      return { ...first, distant, fingerprint: facts.fingerprint(el, { ...args, except: args.list ? matches : [] }), anchors: anchors(el, args) };
    },
  };

  /**
   * One string crosses to Go several times faster than an object. The page may have replaced JSON.stringify.
   * @type {(value: any) => string}
   */
  const json = value => {
    if (typeof value === 'string') return `"${value.replace(/["\\\x00-\x1f]/g, c => `\\u${c.charCodeAt(0).toString(16).padStart(4, '0')}`)}"`;
    if (!value || typeof value !== 'object') return value === undefined || value !== value ? 'null' : `${value}`;
    const list = Array.isArray(value);
    let text = '';
    for (const key of Object.keys(value)) text += `,${list ? '' : `${json(key)}:`}${json(value[key])}`;
    return list ? `[${text.slice(1)}]` : `{${text.slice(1)}}`;
  };

  /** @type {ProbeCore['run']} */
  const run = (args, matches) => {
    const answer = ops[args.op]?.(args, matches);
    return answer === undefined ? null : typeof answer === 'string' ? answer : json(answer);
  };
  return { run, facts, ops, memory, parent, visible, scrolls, changes, reach };
}
