// One card: its evidence, the choice that is being considered, and that choice's diff.

/** @import { Card, Choice } from "./types.js" */
import { get, post } from "./api.js";
import { diffView, markDifference } from "./diff.js";
import { button, byId, fill, h, panel } from "./dom.js";
import { callsPanel, candidatesPanel, changePanel, ladderPanel, scorePanel } from "./evidence.js";
import { badge } from "./labels.js";
import { shotsView } from "./shots.js";

// Previews wait for a pause in typing or in moving through the queue, since each one type-checks a package.
const previewDelay = 120;

export class CardView {
  #element = byId("card");
  /** @type {Card | undefined} */
  #card;
  #wanted = "";
  #picked = 0;
  #whole = false;
  /** The locator typed so far, while editing by hand. @type {string | undefined} */
  #typed;
  #preview = h("div", { id: "preview" });
  #previewTimer = 0;
  #previewRequest = new AbortController();

  /** @param {{approve(): void, reject(): void, undo(): void}} actions */
  constructor(actions) {
    this.actions = actions;
  }

  /** The card on the screen; none while another is loading, so that no key acts on a card unseen. */
  get card() {
    return this.#card?.id === this.#wanted ? this.#card : undefined;
  }

  /** @returns {Choice | undefined} */
  get choice() {
    return this.card && { card: this.card.id, candidate: this.#picked, typed: this.#typed };
  }

  get canApprove() {
    return this.#changeable && (this.#typed !== undefined || (Boolean(this.#candidate?.locator) && !this.#candidate?.rejected));
  }

  get canReject() {
    return this.#changeable && this.#typed === undefined && this.#candidate?.rejected === false;
  }

  get #changeable() {
    return this.card?.state === "open" || this.card?.state === "rejected";
  }

  get #candidate() {
    return this.#typed === undefined ? this.#card?.candidates[this.#picked] : undefined;
  }

  /** @param {string} id */
  async show(id) {
    this.#wanted = id;
    const card = await get("card", id);
    if (this.#wanted !== id || JSON.stringify(card) === JSON.stringify(this.#card)) return;
    if (id !== this.#card?.id) this.#element.scrollTop = 0;
    [this.#card, this.#picked, this.#typed] = [card, card.picked, undefined];
    this.#choose();
  }

  /** @param {string} message */
  clear(message) {
    [this.#card, this.#wanted] = [undefined, ""];
    fill(this.#element, h("p", { class: "empty" }, message));
  }

  /** @param {number} index */
  pick(index) {
    if (!this.#changeable || !this.card?.candidates[index]) return;
    [this.#picked, this.#typed] = [index, undefined];
    this.#choose();
  }

  edit() {
    if (!this.#changeable) return;
    this.#typed ??= this.#candidate?.locator || this.card?.locator;
    this.#choose();
    /** @type {HTMLInputElement} */ (byId("typed")).select();
    byId("typed").focus();
  }

  stopEditing() {
    if (this.#typed === undefined) return;
    this.#typed = undefined;
    this.#choose();
  }

  toggleZoom() {
    this.#whole = !this.#whole;
    this.#draw();
  }

  #choose() {
    this.#draw();
    this.#requestPreview();
  }

  #requestPreview() {
    clearTimeout(this.#previewTimer);
    this.#previewRequest.abort();
    this.#previewRequest = new AbortController();
    const { card, choice } = this;
    // An answer that comes late lands in a node that is no longer on the page.
    const target = h("div", { "aria-busy": "true" }, h("p", { class: "quiet" }, "Working out the change…"));
    fill(this.#preview, target);
    /** @param {Node[]} parts */
    const settle = (...parts) => fill(target, parts).removeAttribute("aria-busy");
    if (!choice || !this.canApprove) {
      settle(card?.written ? diffView(card.written) : h("p", { class: "quiet" }, this.#whyNoChange()));
      return;
    }
    this.#previewTimer = setTimeout(() => post("preview", choice, this.#previewRequest.signal).then(
      ({ diff, leftOut = [] }) => settle(diffView(diff), ...leftOut.map((why) => h("p", { class: "notice review" }, `Left as it is: ${why}`))),
      (error) => settle(h("p", { class: "notice review" }, error.message))), previewDelay);
  }

  #whyNoChange() {
    if (this.card?.state === "noted") return "The locator is not at fault.";
    if (!this.#changeable) return "The source no longer has the old locator.";
    if (this.#candidate?.rejected) return "This candidate is rejected, so nothing will be written.";
    if (this.#candidate) return "The run verified no locator for this candidate. If it is the element, edit the locator by hand.";
    if (this.card?.candidates.length) return "Nothing is proposed. If one of the candidates is the element after all, pick it.";
    return "There is no replacement to write. If the element only changed, edit the locator by hand.";
  }

  #draw() {
    const card = this.#card;
    if (!card) return;
    const candidate = this.#candidate;
    const focused = this.#element.querySelector(":focus")?.id;
    fill(this.#element,
      this.#head(card),
      this.#locators(card),
      card.notes?.map((note) => h("p", { class: `notice ${card.state === "open" ? card.group : ""}` }, note)),
      shotsView(card, candidate, this.#whole),
      panel(card.written ? "Written to the source" : "Change to the source", this.#preview),
      h("div", { class: "columns" },
        h("div", {}, candidate && scorePanel(candidate), candidate && card.recorded && changePanel(card, candidate), candidate && callsPanel(card)),
        h("div", {}, card.candidates.length > 0 && candidatesPanel(card, candidate ? this.#picked : -1, (i) => this.pick(i)), ladderPanel(card), !candidate && callsPanel(card))));
    const again = focused && this.#element.querySelector(`#${focused}:enabled`);
    if (focused) (again instanceof HTMLElement ? again : byId("list")).focus({ preventScroll: true });
  }

  /** @param {Card} card */
  #head(card) {
    return h("div", { class: "head" },
      h("div", { class: "title" },
        h("h2", {}, card.tests[0] || "Outside any test", card.tests.length > 1 && h("span", { class: "quiet" }, ` and ${card.tests.length - 1} more`)),
        h("p", {}, badge(card), h("code", {}, card.where))),
      h("div", { class: "buttons" },
        (card.before || card.after) && button(this.#whole ? "Close-up" : "Whole page", "z", { id: "zoom", click: () => this.toggleZoom() }),
        card.canUndo && button("Undo", "u", { id: "undo", click: this.actions.undo }),
        this.#changeable && [
          button("Edit", "e", { id: "edit", click: () => this.edit() }),
          button("Reject", "r", { id: "reject", disabled: !this.canReject, click: this.actions.reject }),
          button("Approve", "a", { id: "approve", class: "primary", disabled: !this.canApprove, click: this.actions.approve }),
        ]));
  }

  /** @param {Card} card */
  #locators(card) {
    const replacement = card.approved || this.#candidate?.locator;
    const [before, after] = replacement ? markDifference(card.locator, replacement) : [card.locator, h("span", { class: "quiet" }, "none")];
    return h("dl", { class: "locators" },
      h("dt", {}, "Old"), h("dd", {}, h("code", {}, before)),
      h("dt", {}, "New"), h("dd", {}, this.#typed === undefined ? h("code", {}, after) : this.#editor(this.#typed)),
      card.change && [h("dt", {}, "Why"), h("dd", {}, card.change)]);
  }

  /** @param {string} typed */
  #editor(typed) {
    const input = h("input", { id: "typed", value: typed, "aria-label": "New locator", "aria-describedby": "typed-hint", autocomplete: "off", spellcheck: "false" });
    input.addEventListener("input", () => {
      this.#typed = input.value;
      this.#requestPreview();
    });
    const form = h("form", {}, input, h("p", { id: "typed-hint" },
      h("b", {}, "Not verified in the live page:"), " run the test afterwards. Type a selector or Go calls. ",
      h("kbd", {}, "Enter"), " writes it, ", h("kbd", {}, "Esc"), " cancels."));
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.actions.approve();
    });
    return form;
  }
}
