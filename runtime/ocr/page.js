// The facts that OCR needs about one frame. Boxes are in that frame's viewport, in CSS pixels.

/** @typedef {{X: number, Y: number, W: number, H: number}} Box */
/** @typedef {'canvas' | 'image' | 'shadow'} SurfaceKind */

/**
 * What the page keeps from one call to the next.
 * @typedef {object} Memory
 * @property {{target: Element, box: Box, focused: Element | null, heard: Set<string>, listening: AbortController}} [watch]
 * @property {Element[]} [probed] the elements that were hit, each named by its index
 * @property {{el: Element, part: Box}[]} [unseen] the parts of surfaces that a tour has yet to show, relative to their elements
 * @property {[Element, number, number][][]} [stops] how everything was scrolled at each stop of a tour
 */

/**
 * @param {Element[]} rootAndFrames the root, then the frame's own iframes in the order in which Playwright counts them
 * @param {{op: string, box: Box, text: string, watch: boolean, images: boolean, stop: number}} query
 */
(rootAndFrames, query) => {
  const frames = rootAndFrames.slice(1);
  // For a chain that matches nothing, Playwright calls this in the main frame.
  if (!rootAndFrames.length) throw new Error('the frame has no document');

  const memory = () => {
    const key = Symbol.for('healfix.ocr');
    if (!(key in window)) Object.defineProperty(window, key, { value: {} });
    return /** @type {Memory} */ (Reflect.get(window, key));
  };

  const controls = `a[href], button, input, select, textarea, summary, label, [contenteditable=""], [contenteditable=true], ${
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
    if (el instanceof HTMLAreaElement) return document.elementsFromPoint(x, y).find(below => below instanceof HTMLImageElement) ?? el;
    const drawing = el?.closest('svg');
    return drawing && drawn(drawing) ? drawing : el;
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
  /**
   * @param {Box} a
   * @param {Box} b
   */
  const intersection = (a, b) => {
    const X = Math.max(a.X, b.X), Y = Math.max(a.Y, b.Y);
    return { X, Y, W: Math.min(a.X + a.W, b.X + b.W) - X, H: Math.min(a.Y + a.H, b.Y + b.H) - Y };
  };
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
  const drawn = el => {
    if (el.localName === 'canvas') return 'canvas';
    if (/^(img|image|object|embed)$/.test(el.localName)) return 'image';
    // The text of an SVG is in the DOM, unless it is drawn as outlines.
    if (el.localName === 'svg') return el.querySelector('text, foreignObject') ? undefined : 'image';
    return el instanceof HTMLElement && hollow(el) && getComputedStyle(el).backgroundImage.includes('url(') ? 'image' : undefined;
  };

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
    const surface = drawn(el);
    if (!surface && (el.shadowRoot || !(custom(el) || (plainHosts.test(el.localName) && hollow(el))))) return false;
    const box = boxOf(el);
    // Icons are square, and pages are full of them.
    if (box.W < 16 || box.H < 8 || (surface === 'image' && box.W <= 32 && box.H > 0.8 * box.W)) return false;
    return shown(el) && !inside(el, e => e.matches(controls)) && (surface || closedHost(el, box));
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
    const points = [X - margin, X + 1, X + W - 1, X + W + margin].map(x => [x, Y + H / 2]);
    if (query.text) points.push([X + W / 2, Y - 2], [X + W / 2, Y + H + 2]);
    const unclipped = [viewport, ...clippers(el).map(boxOf)].reduce(intersection);
    return points.every(([x, y]) => {
      if (x < own.X + 1 || x > own.X + own.W - 1 || y < own.Y + 1 || y > own.Y + own.H - 1) return true;
      // An inline host does not fill its box, so its ancestors show through.
      const top = elementAt(x, y);
      return overlap(unclipped, { X: x, Y: y, W: 0, H: 0 }) && inside(el, e => e === top);
    });
  };

  /**
   * The kind of surface that el shows at a point.
   * @param {Element} el the element at x, y
   * @param {number} x
   * @param {number} y
   * @returns {SurfaceKind | undefined}
   */
  const surfaceAt = (el, x, y) => {
    if (drawn(el)) return drawn(el);
    // Near slotted text the caret snaps to that, so the host may give itself away only elsewhere.
    if (!closedAt(el, x, y) && !(custom(el) && closedHost(el, boxOf(el)))) return;
    // A host that fills the screen in front of another surface is likely a backdrop, with the text behind it.
    const fillsScreen = [2, viewport.W - 20].every(edge => [2, viewport.H - 20].every(y => elementAt(edge, y) === el));
    const beneath = (/** @type {Element} */ other) => !other.contains(el) && (drawn(other) || custom(other) || hollow(other));
    return fillsScreen && document.elementsFromPoint(x, y).some(beneath) ? undefined : 'shadow';
  };

  /** What a click in the middle of the query's box would hit. */
  const probe = () => {
    const x = query.box.X + query.box.W / 2, y = query.box.Y + query.box.H / 2, el = elementAt(x, y);
    if (!el) return { Kind: 'covered' };
    const probed = memory().probed ??= [], surface = surfaceAt(el, x, y), written = writers();
    if (!probed.includes(el)) probed.push(el);
    const Spot = { Element: probed.indexOf(el) + 1, X: x - boxOf(el).X, Y: y - boxOf(el).Y };
    if ((surface || frames.includes(el)) && !written.length && !whole(el)) return { Kind: 'covered', Spot };
    if (frames.includes(el)) return { Kind: 'frame', Frame: placeOf(el) };
    if (query.watch) watch(el);
    const control = inside(el, e => e.matches(controls));
    const shows = written.some(writer => inside(writer, e => e === el) || inside(el, e => e === writer));
    return {
      Kind: surface && !control && !written.length ? surface : shows || (control && !written.length) ? 'ordinary' : written.length ? 'hidden' : 'covered',
      Spot,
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
    const observer = new MutationObserver(() => heard.add('change'));
    observer.observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
    listening.signal.addEventListener('abort', () => observer.disconnect());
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
    // Or it listens on the window, and leaves the focus with nothing.
    const unfocused = drawn(target) === 'canvas' && el === document.body;
    return {
      // Within a closed root only a control takes the focus. A canvas takes it wherever it is clicked.
      Responded: heard.has('change') || (el === target && !drawn(target)) || getComputedStyle(target).cursor === 'pointer',
      Clicked: heard.has('mousedown') || heard.has('click'), HeardKey: heard.has('keydown'),
      Focused: !!(own || standIn || unfocused), Caret: !!own && !drawn(target) && document.queryCommandEnabled('insertText'),
    };
  };

  /**
   * The ancestors that clip an element, innermost first.
   * @param {Element} el
   */
  const clippers = el => {
    /** @type {Element[]} */
    const found = [];
    inside(el, e => {
      if (e !== el && e !== document.documentElement && e.clientHeight && getComputedStyle(e).overflow !== 'visible') found.push(e);
      return false;
    });
    // The body's overflow is the viewport's, unless the root has its own.
    return found.filter(e => e !== document.body || getComputedStyle(document.documentElement).overflow !== 'visible');
  };

  /**
   * Cuts a surface into parts that overlap by more than a label's size.
   * @param {Element} el
   */
  const partsOf = el => {
    const { W, H } = boxOf(el), parts = [];
    for (let Y = 0; !Y || Y + 60 < H; Y += 120) {
      for (let X = 0; !X || X + 160 < W; X += 160) parts.push({ el, part: { X, Y, W: Math.min(320, W - X), H: Math.min(180, H - Y) } });
    }
    return parts;
  };

  /** @param {{el: Element, part: Box}} unseen */
  const boxOfPart = ({ el, part }) => ({ ...part, X: boxOf(el).X + part.X, Y: boxOf(el).Y + part.Y });

  /** Strikes off what shows within the query's box, and returns how many parts are left. */
  const countUnseen = () => {
    // Most images are no controls, so they come last.
    const unseen = memory().unseen ?? surfaces().sort((a, b) => +(drawn(a) === 'image') - +(drawn(b) === 'image')).flatMap(partsOf);
    return (memory().unseen = unseen.filter(entry => {
      const box = boxOfPart(entry), showing = [viewport, query.box, ...clippers(entry.el).map(boxOf)].reduce(intersection, box);
      return entry.el.isConnected && (query.images || drawn(entry.el) !== 'image') && (showing.W < box.W - 2 || showing.H < box.H - 2);
    })).length;
  };

  /** Scrolls the next unseen part to the upper part of the screen, clear of a sticky header. */
  const visit = () => {
    const entry = memory().unseen?.shift();
    if (!entry) return;
    // Only this scrolls the frames around the document too.
    entry.el.scrollIntoView({ block: 'center', inline: 'nearest', behavior: 'instant' });
    for (const scroller of [...clippers(entry.el).filter(e => /auto|scroll/.test(getComputedStyle(e).overflow)), window]) {
      const view = scroller instanceof Element ? boxOf(scroller) : viewport, box = boxOfPart(entry);
      const left = box.X < view.X || box.X + box.W > view.X + view.W ? box.X - view.X : 0;
      scroller.scrollBy({ left, top: box.Y - view.Y - Math.max(Math.min(view.H / 5, view.H - box.H), 0), behavior: 'instant' });
    }
  };

  switch (query.op) {
    case 'survey': return survey();
    case 'probe': return probe();
    case 'outcome': return outcome();
    case 'count unseen': return countUnseen();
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
}
