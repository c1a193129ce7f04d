// The operations of a green run. This much is sent once to each document, so it stays small.
(/** @type {ProbeFacts} */ facts) => {
  /** @type {WeakMap<Element, ProbeMemory>} */
  const memories = new WeakMap();

  // Keyed by the root element, because SetContent replaces that and keeps the window.
  const memory = () => {
    let found = memories.get(document.documentElement);
    if (!found) {
      found = { id: `${performance.timeOrigin}/${facts.ref(document.documentElement)}`, known: new WeakSet(), activations: [], changes: 0 };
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

  /** @type {ProbeCore['reach']} */
  const reach = (el, { activation }) => {
    const mind = memory();
    for (let /** @type {Element | null} */ up = el; up && !mind.known.has(up); up = parent(up)) mind.known.add(up);
    if (activation && activation !== mind.activations[0]?.call) {
      mind.activations = [{ call: activation, words: `${el.id} ${el.getAttribute('aria-label') ?? ''} ${el.textContent?.slice(0, 80)}` }, mind.activations[0]];
    }
  };

  /** @type {ProbeOps} */
  const ops = {
    look(args, matches) {
      const el = matches[0];
      const mind = memory();
      const pictures = document.images.length + document.getElementsByTagName('canvas').length;
      const seen = { doc: mind.id, count: matches.length, page: facts.page(), pictures };
      if (!el) return seen;
      reach(el, args);
      const { top, bottom } = el.getBoundingClientRect();
      const first = { ...seen, ref: facts.ref(el), hidden: !visible(el), onScreen: bottom > 0 && top < innerHeight, peers: document.getElementsByTagName(el.localName).length };
      if (!args.full) return { ...first, element: facts.brief(el, args) };
      return { ...first, fingerprint: facts.fingerprint(el, { ...args, except: args.list ? matches : [] }), anchors: anchors(el, args) };
    },
  };
  return { facts, ops, memory, parent, visible, reach };
}
