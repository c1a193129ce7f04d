// The facts that OCR needs about one frame. Boxes are in that frame's viewport, in CSS pixels.

/** @typedef {{X: number, Y: number, W: number, H: number}} Box */
/** @typedef {'canvas' | 'image' | 'shadow'} SurfaceKind */

/**
 * What the page keeps from one call to the next.
 * @typedef {object} Memory
 * @property {{target: Element, box: Box, focused: Element | null, heard: Set<string>, listening: AbortController}} [watch]
 * @property {{stops: [Element, ScrollLogicalPosition][], positions: [Element, number, number][]}} [tour]
 */

/**
 * @param {Element[]} frames the frame's own iframes, in the order in which Playwright counts them
 * @param {{op: string, box: Box, text: string, watch: boolean, stop: number}} query
 */
(frames, query) => {
  const memory = () => {
    const key = Symbol.for('healfix.ocr');
    if (!(key in window)) Object.defineProperty(window, key, { value: {} });
    return /** @type {Memory} */ (Reflect.get(window, key));
  };

  const controls = `a[href], area, button, input, select, textarea, summary, label, [contenteditable=""], [contenteditable=true], ${
    'button link menuitem menuitemcheckbox menuitemradio tab option checkbox radio switch'.split(' ').map(role => `[role~=${role}]`)}`;
  const textFields = 'textarea, [contenteditable=""], [contenteditable=true], [contenteditable=plaintext-only], ' +
    'input:not([type=button], [type=submit], [type=reset], [type=image], [type=checkbox], [type=radio], [type=file], [type=range], [type=color])';
  const plainHosts = /^(article|aside|blockquote|body|div|footer|h[1-6]|header|main|nav|p|section|span)$/;

  /**
   * @param {Document | ShadowRoot} root
   * @param {Element[]} found
   */
  const elements = (root = document, found = []) => {
    for (const el of root.querySelectorAll('*')) {
      found.push(el);
      if (el.shadowRoot) elements(el.shadowRoot, found);
    }
    return found;
  };

  /**
   * Like closest, through open shadow roots and slots.
   * @param {Element | null} el
   * @param {(el: Element) => boolean} accept
   */
  const inside = (el, accept) => {
    for (; el; el = el.assignedSlot ?? el.parentElement ?? /** @type {ShadowRoot} */ (el.getRootNode()).host ?? null) {
      if (accept(el)) return true;
    }
    return false;
  };

  /**
   * @param {number} x
   * @param {number} y
   */
  const elementAt = (x, y) => {
    let el = document.elementFromPoint(x, y);
    for (let inner; (inner = el?.shadowRoot?.elementFromPoint(x, y)) && inner !== el;) el = inner;
    return el;
  };

  const focused = () => {
    let el = document.activeElement;
    while (el?.shadowRoot?.activeElement) el = el.shadowRoot.activeElement;
    return el;
  };

  /** @param {Element} el */
  const boxOf = el => {
    const { x, y, width, height } = el.getBoundingClientRect();
    return { X: x, Y: y, W: width, H: height };
  };

  /**
   * @param {Box} a
   * @param {Box} b
   */
  const overlap = (a, b) => a.X < b.X + b.W && b.X < a.X + a.W && a.Y < b.Y + b.H && b.Y < a.Y + a.H;
  const viewport = { X: 0, Y: 0, W: innerWidth, H: innerHeight };

  /** @param {Element} el */
  const shown = el => el.checkVisibility?.({ visibilityProperty: true, opacityProperty: true }) ?? true;
  /** @param {Element} el */
  const custom = el => el.localName.includes('-');
  /** @param {Element} el */
  const hollow = el => !el.firstElementChild && !el.textContent?.trim();

  /**
   * No property tells of a closed shadow root. But a caret cannot be put inside one, so the browser
   * answers with the place of the host in its parent.
   * @param {Element} el the element at x, y
   * @param {number} x
   * @param {number} y
   */
  const closedAt = (el, x, y) => {
    if (el.shadowRoot || !(custom(el) || plainHosts.test(el.localName))) return false;
    const root = el.getRootNode();
    const caret = document.caretPositionFromPoint?.(x, y, { shadowRoots: root instanceof ShadowRoot ? [root] : [] });
    if (!caret) return custom(el) && hollow(el);
    return caret.offsetNode === el.parentNode && caret.offsetNode.childNodes[caret.offset] === el;
  };

  /**
   * @param {Element} el
   * @returns {SurfaceKind | undefined}
   */
  const drawn = el => el.localName === 'canvas' ? 'canvas' : el.localName === 'img' || el.localName === 'image' ? 'image' : undefined;

  /**
   * Calls visit with the top element at points all over a box, until it returns true.
   * @param {Box} box
   * @param {number} step
   * @param {(el: Element, x: number, y: number) => boolean} visit
   */
  const sample = (box, step, visit) => {
    const left = Math.max(box.X, 0), top = Math.max(box.Y, 0);
    const right = Math.min(box.X + box.W, viewport.W), bottom = Math.min(box.Y + box.H, viewport.H);
    for (let y = top + Math.min(step, bottom - top) / 2; y < bottom; y += step) {
      for (let x = left + Math.min(step, right - left) / 2; x < right; x += step) {
        const el = elementAt(x, y);
        if (el && visit(el, x, y)) return true;
      }
    }
    return false;
  };

  /**
   * Hit tests do not reach outside the viewport. There, an empty element that takes up room of its own accord passes for a host.
   * @param {Element} el
   * @param {Box} box
   */
  const closedHost = (el, box) => {
    if (overlap(box, viewport)) return sample(box, Math.max(12, Math.sqrt(box.W * box.H / 48)), (top, x, y) => top === el && closedAt(el, x, y));
    return hollow(el) && (custom(el) || (`${el.computedStyleMap?.().get('height')}` === 'auto' && getComputedStyle(el).position === 'static'));
  };

  /** The surfaces that are large enough for a word, and are no part of an ordinary control. */
  const surfaces = () => elements().filter(el => {
    if (!drawn(el) && (el.shadowRoot || !(custom(el) || (plainHosts.test(el.localName) && hollow(el))))) return false;
    const box = boxOf(el);
    return box.W >= 16 && box.H >= 8 && shown(el) && !inside(el, e => e.matches(controls)) && (drawn(el) || closedHost(el, box));
  });

  /** @param {Element} frame */
  const placeOf = frame => {
    const box = boxOf(frame), style = getComputedStyle(frame), scale = box.W / /** @type {HTMLElement} */ (frame).offsetWidth;
    return {
      Index: frames.indexOf(frame), Scale: scale,
      X: box.X + scale * (frame.clientLeft + parseFloat(style.paddingLeft)),
      Y: box.Y + scale * (frame.clientTop + parseFloat(style.paddingTop)),
    };
  };

  const survey = () => {
    const found = surfaces(), boxes = found.map(boxOf);
    // What a closed root draws outside its host, such as a dialog, shows only to hit tests.
    const step = 48;
    sample(viewport, step, (el, x, y) => {
      const cell = { X: x - step, Y: y - step, W: 2 * step, H: 2 * step };
      if (!(found.includes(el) && overlap(boxOf(el), { X: x, Y: y, W: 1, H: 1 })) && closedAt(el, x, y)) boxes.push(cell);
      return false;
    });
    return { Viewport: viewport, Surfaces: boxes, Frames: frames.filter(frame => boxOf(frame).W >= 16 && shown(frame)).map(placeOf) };
  };

  /** The elements whose own text is drawn in the query's box, if together they hold the query's text. */
  const writers = () => {
    const letters = (/** @type {string} */ text) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
    const wanted = letters(query.text), range = document.createRange(), found = [];
    let written = '';
    for (const el of wanted ? elements() : []) {
      for (const node of [...el.childNodes, ...el.shadowRoot?.childNodes ?? []]) {
        const text = node instanceof Text ? letters(node.data) : '';
        if (!text || !(text.includes(wanted) || wanted.includes(text))) continue;
        range.selectNodeContents(node);
        if (shown(el) && [...range.getClientRects()].some(r => overlap({ X: r.x, Y: r.y, W: r.width, H: r.height }, query.box))) {
          written += text;
          found.push(el);
        }
      }
    }
    return written.includes(wanted) ? found : [];
  };

  /**
   * Text that a cover or an edge cuts off may go on, so the element must show a little beyond both its ends.
   * @param {Element} el
   */
  const whole = el => {
    const { X, Y, W, H } = query.box, own = boxOf(el), margin = query.text ? H : 0;
    return [X - margin, X + 1, X + W - 1, X + W + margin].every(x =>
      !overlap(own, { X: x - 1, Y: Y + H / 2, W: 2, H: 0 }) || x < own.X + 1 || x > own.X + own.W - 1 || elementAt(x, Y + H / 2) === el);
  };

  /** What a click in the middle of the query's box would hit. */
  const probe = () => {
    const x = query.box.X + query.box.W / 2, y = query.box.Y + query.box.H / 2, el = elementAt(x, y);
    if (!el) return { Kind: 'covered' };
    const surface = drawn(el) ?? (closedAt(el, x, y) ? 'shadow' : undefined), written = writers();
    if ((surface || frames.includes(el)) && !written.length && !whole(el)) return { Kind: 'covered' };
    if (frames.includes(el)) return { Kind: 'frame', Frame: placeOf(el) };
    if (query.watch) watch(el);
    const control = inside(el, e => e.matches(controls));
    const shows = written.some(writer => inside(writer, e => e === el) || inside(el, e => e === writer));
    return {
      Kind: surface && !control && !written.length ? surface : shows || (control && !written.length) ? 'ordinary' : written.length ? 'hidden' : 'covered',
      Disabled: inside(el, e => e.matches(':disabled:not(fieldset), [aria-disabled=true]') || (custom(e) && e.hasAttribute('disabled'))),
      Field: inside(el, e => e.matches(`select, [role=combobox], [aria-haspopup], ${textFields}`)),
    };
  };

  /**
   * Starts listening to the input that follows.
   * @param {Element} target
   */
  const watch = target => {
    memory().watch?.listening.abort();
    const heard = new Set(), listening = new AbortController();
    for (const type of ['mousedown', 'click', 'keydown']) {
      addEventListener(type, () => heard.add(type), { capture: true, signal: listening.signal });
    }
    memory().watch = { target, box: query.box, focused: focused(), heard, listening };
    // A caret that was left in another field of the same closed root would pass for one that the click placed.
    if (!query.text) getSelection()?.removeAllRanges();
  };

  /** What came of the input since watch. */
  const outcome = () => {
    const watched = memory().watch;
    if (!watched) return { Gone: true };
    const { target, box, heard } = watched, el = document.hasFocus() ? focused() : null;
    // A canvas often takes its keys through a field that is invisible, or that it lays over the one it drew.
    const standIn = drawn(target) && el?.matches(textFields) &&
      (!shown(el) || boxOf(el).W * boxOf(el).H < 64 || !overlap(boxOf(el), viewport) ? el !== watched.focused || el.parentNode === target.parentNode : overlap(boxOf(el), box));
    const own = el === target || (el !== document.body && el?.matches(textFields) && inside(target, e => e === el));
    return {
      Clicked: heard.has('mousedown') || heard.has('click'), HeardKey: heard.has('keydown'),
      Focused: !!(own || standIn), Caret: !!own && !drawn(target) && document.queryCommandEnabled('insertText'),
    };
  };

  /** Notes how everything is scrolled, and where to scroll to see each surface. Returns the number of such stops. */
  const planTour = () => {
    /** @type {[Element, ScrollLogicalPosition][]} */
    const stops = [];
    // Most images are no controls, so they come last.
    for (const el of surfaces().sort((a, b) => +(drawn(a) === 'image') - +(drawn(b) === 'image'))) {
      const { X, Y, W, H } = boxOf(el);
      if (H > viewport.H) stops.push([el, 'start'], [el, 'center'], [el, 'end']);
      else if (window !== top || [Y + 2, Y + H - 2].some(y => elementAt(X + W / 2, y) !== el)) stops.push([el, 'center']);
    }
    const scrollers = elements().filter(el => el.scrollHeight > el.clientHeight || el.scrollWidth > el.clientWidth);
    memory().tour = { stops, positions: scrollers.map(el => [el, el.scrollLeft, el.scrollTop]) };
    return stops.length;
  };

  switch (query.op) {
    case 'survey': return survey();
    case 'probe': return probe();
    case 'outcome': return outcome();
    case 'plan tour': return planTour();
    case 'visit': {
      const [el, block] = memory().tour?.stops[query.stop] ?? [];
      return el?.scrollIntoView({ block, inline: 'nearest', behavior: 'instant' });
    }
    case 'go back':
      for (const [el, left, top] of memory().tour?.positions ?? []) el.scrollTo({ left, top, behavior: 'instant' });
      return;
    case 'forget':
      memory().watch?.listening.abort();
      memory().watch = memory().tour = undefined;
  }
}
