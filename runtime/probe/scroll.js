// Scrolling for content that renders only once it is near the screen.
(/** @type {ProbeCore} */ { ops, memory, parent, visible, scrolls }) => {
  /** @type {(root: Document | ShadowRoot) => Element[]} */
  const innerScrollers = root => [...root.querySelectorAll('*')].flatMap(el => {
    const scroller = scrolls(el) && !el.matches('textarea, select') && visible(el);
    return [...(scroller ? [el] : []), ...(el.shadowRoot ? innerScrollers(el.shadowRoot) : [])];
  });

  /** @type {(el: Element, top: number) => void} */
  const scroll = (el, top) => el.scrollTo({ top, behavior: 'instant' });

  // Each scroller goes down to its end, then from its top to where it began. The result is false once all have.
  // One that began at its top stays at its end, and goes on if more is loaded there.
  ops.scrollStep = () => {
    const mind = memory();
    mind.scrollers ??= [...innerScrollers(document), document.scrollingElement ?? document.documentElement]
      .map(el => ({ el, top: el.scrollTop, wrapped: false, done: false }));
    for (const scroller of mind.scrollers.filter(s => !s.done)) {
      const { el } = scroller;
      const before = el.scrollTop;
      scroll(el, before + el.clientHeight * 0.9);
      if (el.scrollTop > before) {
        scroller.done = scroller.wrapped && el.scrollTop >= scroller.top;
        return true;
      }
      scroller.done = scroller.wrapped;
      if (!scroller.wrapped && scroller.top > 0) {
        scroller.wrapped = true;
        scroll(el, 0);
        return true;
      }
    }
    return false;
  };

  ops.scrollBack = () => {
    const mind = memory();
    for (const { el, top } of mind.scrollers ?? []) scroll(el, top);
    delete mind.scrollers;
    return true;
  };

  ops.scrollKeep = () => delete memory().scrollers;

  // An element with no box of its own is brought near by its closest ancestor that has one.
  ops.scrollTo = (_, matches) => {
    /** @type {Element | null} */
    let el = matches[0] ?? null;
    while (el && !el.getClientRects().length) el = parent(el);
    if (!el) return false;
    const { top, bottom } = el.getBoundingClientRect();
    if (bottom >= 0 && top <= innerHeight) return false;
    el.scrollIntoView({ block: 'center', behavior: 'instant' });
    return true;
  };
}
