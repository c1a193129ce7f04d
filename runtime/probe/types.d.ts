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
  activations: ({ call: number; words: string } | undefined)[];
  changes: number;
  observer?: MutationObserver;
  scrollers?: { el: Element; top: number; wrapped: boolean; done: boolean }[];
  outline?: Element;
}

/** What the probe's scripts share. */
interface ProbeCore {
  facts: ProbeFacts;
  ops: ProbeOps;
  memory(): ProbeMemory;
  parent(el: Element): Element | null;
  visible(el: Element): boolean;
  /** Notes that the test has reached an element. */
  reach(el: Element, args: ProbeArgs): void;
}
