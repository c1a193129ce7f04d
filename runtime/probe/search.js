// The operations that a broken locator needs. Time is kept in Go, because a test may fake the page's clock.
(/** @type {ProbeCore} */ { facts, ops, memory, parent, visible, changes, reach }) => {
  ops.refs = (_, matches) => ({ doc: memory().id, refs: matches.map(el => facts.ref(el)) });

  ops.snapshot = args => `${memory().id}\n${facts.snapshot(args)}`;

  ops.lineage = args => {
    const nodes = [];
    for (let el = facts.element(args.ref ?? 0); el; el = parent(el)) {
      /** @type {{[name: string]: string}} */
      const attributes = {};
      for (const { name, value } of el.attributes) {
        // Frameworks mirror what was typed into the value attribute.
        if (name !== 'value' || !el.matches(':read-write')) attributes[name] = value.slice(0, 300);
      }
      nodes.push({ ref: facts.ref(el), tag: el.localName, attributes });
    }
    return nodes;
  };

  /** @type {(root: Document | ShadowRoot) => ShadowRoot[]} */
  const shadowRoots = root => {
    const found = [];
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_ELEMENT);
    for (let el; (el = /** @type {Element | null} */ (walker.nextNode()));) if (el.shadowRoot) found.push(el.shadowRoot, ...shadowRoots(el.shadowRoot));
    return found;
  };

  ops.activity = () => {
    const mind = memory();
    return {
      doc: mind.id,
      changes: changes(shadowRoots(document)),
      loading: document.readyState !== 'complete',
      busy: [...document.querySelectorAll('[aria-busy=true], progress:not([value]), [role=progressbar]:not([aria-valuenow])')].some(visible),
      animating: document.getAnimations().some(a => a.playState === 'running' && a.effect?.getComputedTiming().endTime !== Infinity),
      background: document.visibilityState === 'hidden',
    };
  };

  ops.state = (args, matches) => {
    const el = matches[0];
    if (!el) return { count: 0 };
    reach(el, args);
    const { x, y } = el.getBoundingClientRect();
    const enabled = !el.matches(':disabled') && !el.closest('[aria-disabled=true]');
    return { doc: memory().id, count: matches.length, ref: facts.ref(el), visible: visible(el), enabled, x, y };
  };

  ops.connected = args => !!facts.element(args.ref ?? 0)?.isConnected;

  ops.outline = args => {
    const mind = memory();
    mind.outline?.remove();
    const el = facts.element(args.ref ?? 0);
    if (!el) return false;
    el.scrollIntoView({ block: 'center', behavior: 'instant' });
    const box = el.getBoundingClientRect();
    const outline = document.createElement('div');
    outline.style.cssText = `position:fixed;z-index:2147483647;pointer-events:none;outline:3px solid #e11d48;background:#e11d4822;
      left:${box.x}px;top:${box.y}px;width:${box.width}px;height:${box.height}px`;
    mind.outline = document.documentElement.appendChild(outline);
    return true;
  };
}
