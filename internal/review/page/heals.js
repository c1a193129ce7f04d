// The first view: totals, the queue, and what a decision does to them.

/** @import { Card, Group, Overview, Result, Row } from "./types.js" */
import { get, post } from "./api.js";
import { CardView } from "./card.js";
import { markDifference } from "./diff.js";
import { byId, fill, h, plural } from "./dom.js";
import { groupNames } from "./labels.js";
import { List } from "./list.js";
import { attempt, say } from "./status.js";

const listedInConfirmation = 6;

export class Heals {
  /** @type {Overview | undefined} */
  #overview;
  /** @type {Row[]} */
  #shown = [];
  /** @type {Group | undefined} */
  #group;
  /** @type {string | undefined} */
  #selected;
  #writing = false;
  #search = /** @type {HTMLInputElement} */ (byId("search"));
  #list = new List((row) => this.#select(row.id));
  cardView = new CardView({ approve: () => this.approve(), reject: () => this.reject(), undo: () => this.undo(this.cardView.card) });

  /** @param {() => void} changed called after the overview is replaced */
  constructor(changed) {
    this.changed = changed;
    this.#search.addEventListener("input", () => this.#filter());
    byId("approve-sure").addEventListener("click", () => this.approveSure());
  }

  /** The number of cards; unknown until the first answer. */
  get size() {
    return this.#overview?.rows.length;
  }

  async refresh() {
    if (!this.#writing) this.#take(await get("overview"));
  }

  /** @param {number} steps */
  move(steps) {
    const index = Math.max(0, Math.min(this.#shown.length - 1, this.#index + steps));
    this.#select(this.#shown[index]?.id);
  }

  /** @param {string} text */
  search(text) {
    [this.#search.value, this.#group] = [text, undefined];
    this.#filter();
  }

  nextGroup() {
    const groups = this.#groups;
    this.#showGroup(groups[this.#group ? groups.indexOf(this.#group) + 1 : 0]);
  }

  approve() {
    const { choice, canApprove } = this.cardView;
    if (choice && canApprove) this.#write(() => post("approve", choice), true);
  }

  reject() {
    const { choice, canReject } = this.cardView;
    if (choice && canReject) this.#write(() => post("reject", choice), true);
  }

  /** @param {Card | undefined} card by default the selected one if it is settled; otherwise the latest decision is undone */
  undo(card = this.cardView.card?.state === "open" ? undefined : this.cardView.card) {
    this.#write(() => post("undo", { card: card?.canUndo ? card.id : "" }), false);
  }

  approveSure() {
    const sure = this.#sure;
    if (sure.length === 0) return say("No sure heal is waiting.");
    const dialog = /** @type {HTMLDialogElement} */ (byId("confirm"));
    fill(byId("confirm-title"), `Approve ${plural(sure.length, "sure heal")}?`);
    fill(byId("confirm-list"),
      sure.slice(0, listedInConfirmation).map((row) => h("li", {},
        h("span", { class: "quiet" }, row.where), markDifference(row.locator, row.new ?? "").map((marked) => h("code", {}, marked)))),
      sure.length > listedInConfirmation && h("li", {}, `and ${sure.length - listedInConfirmation} more`));
    dialog.returnValue = "";
    dialog.onclose = () => {
      if (dialog.returnValue === "approve") this.#write(() => post("approve-sure", { cards: sure.map((row) => row.id) }), true);
    };
    dialog.showModal();
  }

  get #rows() {
    return this.#overview?.rows ?? [];
  }

  get #index() {
    return this.#shown.findIndex((row) => row.id === this.#selected);
  }

  get #sure() {
    return this.#shown.filter((row) => row.sure);
  }

  /** @returns {Group[]} */
  get #groups() {
    return this.#rows.some((row) => row.group === "other") ? ["healed", "review", "failed", "other"] : ["healed", "review", "failed"];
  }

  /**
   * @param {() => Promise<Result>} send
   * @param {boolean} advance whether to go on to the next open card, rather than to the one that changed
   */
  async #write(send, advance) {
    if (this.#writing) return;
    this.#writing = true;
    const from = this.#selected;
    say("Working…");
    await attempt(async () => {
      const result = await send();
      if (this.#selected === from) this.#selected = advance ? this.#nextOpen(result.overview) : result.card;
      say(result.message);
      await this.#take(result.overview);
    });
    this.#writing = false;
  }

  /** @param {Overview} overview */
  #nextOpen(overview) {
    const open = new Set(overview.rows.filter((row) => row.state === "open").map((row) => row.id));
    const onward = [...this.#shown.slice(this.#index), ...this.#shown.slice(0, this.#index)];
    return onward.find((row) => open.has(row.id))?.id ?? this.#selected;
  }

  /** @param {Overview} overview */
  #take(overview) {
    this.#overview = overview;
    document.title = `healfix review · ${overview.module}`;
    fill(byId("problem"), overview.problem).hidden = !overview.problem;
    this.changed();
    return this.#filter();
  }

  /** @param {Group | undefined} group */
  #showGroup(group) {
    this.#group = group;
    location.hash = "heals";
    this.#filter();
  }

  #filter() {
    const text = this.#search.value.trim().toLowerCase();
    this.#shown = this.#rows.filter((row) => (!this.#group || row.group === this.#group) &&
      (!text || [row.where, row.locator, ...row.changes, ...row.tests].some((field) => field.toLowerCase().includes(text))));
    this.#drawTotals();
    const start = this.#shown.find((row) => row.state === "open") ?? this.#shown[0];
    return this.#select(this.#index >= 0 ? this.#selected : start?.id);
  }

  #drawTotals() {
    const focused = byId("totals").contains(document.activeElement) && document.activeElement?.id;
    fill(byId("totals"), this.#groups.map((group) => h("button", {
      type: "button", id: `total-${group}`, class: `total ${group}`, "aria-pressed": String(group === this.#group),
      click: () => this.#showGroup(group === this.#group ? undefined : group),
    }, h("b", {}, this.#rows.filter((row) => row.group === group).length.toLocaleString("en")), ` ${groupNames[group]}`)));
    if (focused) document.getElementById(focused)?.focus();

    const sure = this.#sure.length;
    fill(byId("approve-sure"), `Approve ${sure.toLocaleString("en")} sure`, h("kbd", { "aria-hidden": "true" }, "A")).hidden = sure === 0;
    const open = this.#shown.filter((row) => row.state === "open").length;
    fill(byId("progress"), `${plural(this.#shown.length, "locator")}, ${open.toLocaleString("en")} open`);
  }

  /** @param {string | undefined} id */
  async #select(id) {
    this.#selected = id;
    this.#list.show(this.#shown, id);
    if (id) await attempt(() => this.cardView.show(id));
    else this.cardView.clear("No locator matches the filter.");
  }
}
