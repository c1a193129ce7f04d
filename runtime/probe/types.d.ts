/** The part of package facts' script that the probe uses. */
interface ProbeFacts {
  ref(el: Element): number;
  element(ref: number): Element | null | undefined;
  describe(el: Element, options: ProbeArgs): object;
  brief(el: Element, options: ProbeArgs): object;
  fingerprint(el: Element, options: ProbeArgs & { except: Element[] }): object;
  page(): object;
  snapshot(options: ProbeArgs): string;
}

/** What Go sends. Each operation reads its own few fields. */
interface ProbeArgs {
  op: string;
  testIdAttribute: string;
  css?: string;
  full?: boolean;
  list?: boolean;
  activation: number;
  names?: string[];
  ref?: number;
}

type ProbeOps = { [op: string]: (args: ProbeArgs, matches: Element[]) => unknown };

/** What the probe remembers of one document. */
interface ProbeMemory {
  id: string;
  /** The elements that the test has reached, and their ancestors. */
  known: WeakSet<Element>;
  /** The last two calls that click or press a key, latest first, with their elements' words. */
  activations: ({ call: number; el: Element; words: string; landed?: boolean } | undefined)[];
  /** What lay in the middle of the screen before the first of them, and so was not opened by the test. */
  firstOnTop?: Element | null;
  changes: number;
  observer?: MutationObserver;
  observed: WeakSet<Node>;
  page?: { state: string; facts: object };
  scrollers?: { el: Element; top: number; wrapped: boolean; done: boolean }[];
  outline?: Element;
}

/** What the probe's scripts share. */
interface ProbeCore {
  facts: ProbeFacts;
  ops: ProbeOps;
  /** Returns an operation's answer as JSON, or as it is if it is text; null if the operation is not installed. */
  run(args: ProbeArgs, matches: Element[]): string | null;
  memory(): ProbeMemory;
  parent(el: Element): Element | null;
  visible(el: Element): boolean;
  /** Whether the element is a scroll container with more than it shows. */
  scrolls(el: Element): boolean;
  /** Counts the changes of the document, and of any shadow root that was ever passed. */
  changes(shadowRoots: ShadowRoot[]): number;
  /** Notes that the test has reached an element. */
  reach(el: Element, args: ProbeArgs): void;
}
