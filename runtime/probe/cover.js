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

  /** @type {(root: Element | ShadowRoot) => Element[]} */
  const within = root => [...root.querySelectorAll('*')].flatMap(el => [el, ...(el.shadowRoot ? within(el.shadowRoot) : [])]);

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
    if (!target || !visible(target)) return {};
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
    const shown = parts.flatMap(part => [part, ...within(part)]).filter(visible);
    const backdrop = [[4, 4], [innerWidth - 24, innerHeight - 4]].find(([x, y]) => {
      const el = topAt(x, y);
      return el && holds(layer, el) && fillsScreen(el) && !el.closest('a, button, form, iframe');
    });
    const mind = memory();
    const box = target.getBoundingClientRect();
    return {
      ref: facts.ref(layer),
      text: parts.map(part => /** @type {HTMLElement} */ (part).innerText ?? '').join(' ').slice(0, 1000),
      markup: shown.slice(0, 200).map(el => `${el.id} ${el.getAttribute('class') ?? ''} ${el.getAttribute('aria-label') ?? ''}`).join(' '),
      alert: shown.some(el => el.matches('[role=alertdialog], [role=alert], [aria-live=assertive], [aria-invalid=true]')),
      busy: shown.some(el => el.matches('[aria-busy=true], progress, [role=progressbar]')),
      password: shown.some(el => el.matches('input[type=password]')),
      known: parts.some(part => mind.known.has(part)),
      activated: mind.activations.find(earlier => earlier?.call !== args.activation)?.words,
      loadedAt: performance.timeOrigin,
      targetInDialog: !!target.closest(`${dialogs}, [role=menu], [role=listbox], [popover]`),
      controls: shown.filter(el => el.matches('button, a, [role=button], input[type=button], [onclick], [class*=close i], [aria-label*=close i]')).slice(0, 30).map(control),
      backdrop: backdrop && { x: backdrop[0], y: backdrop[1] },
      target: { x: box.x, y: box.y },
    };
  };
}
