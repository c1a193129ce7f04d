// Facts on whatever covers an element. Package reveal decides what may be done about it.
(/** @type {ProbeCore} */ { facts, ops, memory, parent, visible }) => {
  const dialogs = 'dialog[open], [role=dialog], [role=alertdialog], [aria-modal=true]';

  /** @type {(x: number, y: number) => Element | null} */
  const topAt = (x, y) => {
    let el = document.elementFromPoint(x, y);
    for (let inner; (inner = el?.shadowRoot?.elementFromPoint(x, y)) && inner !== el;) el = inner;
    return el;
  };

  /** @type {(outer: Element, el: Element | null) => boolean} */
  const holds = (outer, el) => !!el && (el === outer || holds(outer, parent(el)));

  /**
   * What is rendered directly inside an element, through shadow roots and slots.
   * @type {(el: Element) => Node[]}
   */
  const contents = el => el instanceof HTMLSlotElement ? el.assignedNodes({ flatten: true }) : [...(el.shadowRoot ?? el).childNodes];

  /** @type {(el: Element) => Element[]} */
  const andWithin = el => [el, ...contents(el).flatMap(node => node instanceof Element ? andWithin(node) : [])];

  /** @param {Element} el */
  const ownText = el => contents(el).map(node => node instanceof Text ? node.data : '').join(' ');

  /**
   * The outermost positioned layer around el that leaves the target out.
   * @type {(el: Element | null, target: Element) => Element | null}
   */
  const layerOf = (el, target) => {
    let layer = null;
    for (; el && !holds(el, target); el = parent(el)) {
      if (/fixed|absolute|sticky/.test(getComputedStyle(el).position)) layer = el;
    }
    return layer;
  };

  /** @param {Element} el */
  const middle = el => {
    const box = el.getBoundingClientRect();
    return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  };

  /** @param {Element} el */
  const fillsScreen = el => {
    const box = el.getBoundingClientRect();
    return el.matches(':modal') || (box.width >= innerWidth * 0.9 && box.height >= innerHeight * 0.9);
  };

  /** @param {Element} el */
  const control = el => {
    const { form, type, value } = /** @type {HTMLInputElement} */ (el);
    const point = middle(el);
    return {
      ...point,
      name: (el.getAttribute('aria-label') || el.textContent?.trim() || el.getAttribute('title') || el.querySelector('img')?.alt || (el.matches('input') ? value : '')).slice(0, 80),
      markup: `${el.id} ${el.getAttribute('class') ?? ''}`,
      leaves: (!!form && type === 'submit' && form.method !== 'dialog') || el.matches('a[href]:not([href=""], [href^="#"], [href^="javascript:"])'),
      reachable: holds(el, topAt(point.x, point.y)),
    };
  };

  ops.cover = (args, matches) => {
    const target = matches[0];
    const mind = memory();
    // Once the call's own click has landed, what covers the target may be its result.
    if (!target || !visible(target) || mind.activations[0]?.call === args.activation && mind.activations[0].landed) return {};
    const point = middle(target);
    const onScreen = point.x >= 0 && point.y >= 0 && point.x < innerWidth && point.y < innerHeight;
    const centre = topAt(innerWidth / 2, innerHeight / 2);
    const top = onScreen ? topAt(point.x, point.y) : centre;
    const layer = holds(target, top) ? null : layerOf(top, target);
    if (!layer || (!onScreen && !fillsScreen(layer))) return {};

    // A backdrop and its dialog are often siblings.
    const beside = fillsScreen(layer) ? [layerOf(centre, target), ...document.querySelectorAll(dialogs)] : [];
    const parts = [layer];
    for (const el of beside) {
      if (el && visible(el) && !holds(el, target) && !parts.some(part => holds(part, el))) parts.push(el);
    }
    const shown = parts.flatMap(andWithin).filter(el => el instanceof HTMLSlotElement || visible(el));
    const backdrop = [[4, 4], [innerWidth - 24, innerHeight - 4]].find(([x, y]) => {
      const el = topAt(x, y);
      return el && holds(layer, el) && fillsScreen(el) && !el.closest('a, button, form, iframe');
    });
    const box = target.getBoundingClientRect();
    return {
      ref: facts.ref(layer),
      text: shown.map(ownText).join(' ').replace(/\s+/g, ' ').slice(0, 1000),
      markup: shown.slice(0, 200).map(el => `${el.id} ${el.getAttribute('class') ?? ''} ${el.getAttribute('aria-label') ?? ''}`).join(' '),
      alert: shown.some(el => el.matches('[role=alertdialog], [role=alert], [aria-live=assertive], [aria-invalid=true]')),
      busy: shown.some(el => el.matches('[aria-busy=true], progress, [role=progressbar]')),
      password: shown.some(el => el.matches('input[type=password]')),
      known: parts.some(part => mind.known.has(part)),
      activated: parts.some(part => holds(part, mind.firstOnTop ?? null)) ? null : mind.activations.find(earlier => earlier?.call !== args.activation)?.words,
      loadedAt: performance.timeOrigin,
      targetInDialog: !!target.closest(`${dialogs}, [role=menu], [role=listbox], [popover]`),
      controls: shown.filter(el => el.matches('button, a, [role=button], input[type=button], [onclick], [class*=close i], [aria-label*=close i]')).slice(0, 30).map(control),
      backdrop: backdrop && { x: backdrop[0], y: backdrop[1] },
      target: { x: box.x, y: box.y },
    };
  };
}
