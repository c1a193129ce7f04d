// The queue. Only the rows in view exist, so that its length costs nothing.

/** @import { Row } from "./types.js" */
import { byId, fill, h } from "./dom.js";
import { badge } from "./labels.js";

const rowHeight = 68;
const spareRows = 6;

export class List {
  #element = byId("list");
  /** @type {Row[]} */
  #rows = [];
  #selected = -1;

  /** @param {(row: Row) => void} select */
  constructor(select) {
    this.select = select;
    this.#element.style.setProperty("--row-height", `${rowHeight}px`);
    this.#element.addEventListener("scroll", () => this.#draw());
    new ResizeObserver(() => this.#draw()).observe(this.#element);
  }

  /**
   * @param {Row[]} rows
   * @param {string | undefined} selectedId
   */
  show(rows, selectedId) {
    this.#rows = rows;
    this.#selected = rows.findIndex((row) => row.id === selectedId);
    this.#element.hidden = rows.length === 0;
    this.#draw();
    const top = this.#selected * rowHeight;
    this.#element.scrollTop = Math.min(top, Math.max(this.#element.scrollTop, top + rowHeight - this.#element.clientHeight));
    this.#draw();
  }

  #draw() {
    const { scrollTop, clientHeight } = this.#element;
    const first = Math.max(0, Math.floor(scrollTop / rowHeight) - spareRows);
    const end = Math.min(this.#rows.length, Math.ceil((scrollTop + clientHeight) / rowHeight) + spareRows);
    const shown = Array.from({ length: Math.max(0, end - first) }, (_, i) => first + i);
    // A screen reader follows the selected row, so it stays even when out of view.
    if (this.#selected >= 0 && !shown.includes(this.#selected)) shown.push(this.#selected);
    const sheet = h("div", { role: "presentation" }, shown.map((index) => this.#option(index)));
    sheet.style.height = `${this.#rows.length * rowHeight}px`;
    fill(this.#element, sheet);
    if (this.#selected >= 0) this.#element.setAttribute("aria-activedescendant", `row-${this.#selected}`);
    else this.#element.removeAttribute("aria-activedescendant");
  }

  /** @param {number} index */
  #option(index) {
    const row = this.#rows[index];
    const option = h("div", {
      id: `row-${index}`, role: "option", class: row.state, mousedown: () => this.select(row),
      "aria-selected": String(index === this.#selected), "aria-posinset": index + 1, "aria-setsize": this.#rows.length,
    },
    h("span", { class: "first-line" }, h("span", { class: "test" }, row.tests[0] || "outside any test", row.tests.length > 1 && ` +${row.tests.length - 1}`), badge(row)),
    h("code", {}, row.locator),
    h("span", { class: "where" }, row.where));
    option.style.top = `${index * rowHeight}px`;
    return option;
  }
}
