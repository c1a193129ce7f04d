// Builds the page from nodes. No string is ever parsed as markup.

/** @typedef {Node | string | number | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | undefined | ((event: Event) => void)>} Attributes */

/**
 * Makes an HTML element. A function among the attributes listens to the event of that name.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {...(Child | Child[])} children
 */
export function h(tag, attributes = {}, ...children) {
  return fill(assign(document.createElement(tag), attributes), ...children);
}

/**
 * @param {string} tag
 * @param {Attributes} attributes
 */
export function svg(tag, attributes) {
  return assign(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes);
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 */
function assign(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== undefined && value !== false) element.setAttribute(name, value === true ? "" : String(value));
  }
  return element;
}

/**
 * Replaces an element's children. Direction controls are spelt out, since they can make code read as other code.
 * @template {Element} E
 * @param {E} element
 * @param {...(Child | Child[])} children
 */
export function fill(element, ...children) {
  element.replaceChildren();
  for (const child of children.flat()) {
    if (child instanceof Node) element.append(child);
    else if (child || child === 0) element.append(String(child).replace(/\p{Bidi_Control}/gu, spellOut));
  }
  return element;
}

/** @param {string} control */
function spellOut(control) {
  return "\\u" + control.charCodeAt(0).toString(16).padStart(4, "0");
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function plural(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * @param {string} title
 * @param {...(Child | Child[])} children
 */
export function panel(title, ...children) {
  return h("section", { class: "panel" }, h("h3", {}, title), ...children);
}

/**
 * Makes a table whose rows each start with their heading.
 * @param {string[]} headings
 * @param {(Child | Child[])[][]} rows
 */
export function table(headings, rows) {
  return h("table", {},
    h("thead", {}, h("tr", {}, headings.map((text) => h("th", { scope: "col" }, text)))),
    h("tbody", {}, rows.map(([first, ...rest]) =>
      h("tr", {}, h("th", { scope: "row" }, first), rest.map((cell) => h("td", {}, cell))))));
}

/**
 * Makes a bar with its figure beside it.
 * @param {number} percent
 * @param {string} figure
 * @param {string} tone
 */
export function bar(percent, figure, tone = "") {
  const level = h("span");
  level.style.width = `${percent}%`;
  return h("span", { class: `bar ${tone}` }, h("span", { class: "track" }, level), h("span", { class: "figure" }, figure));
}

/**
 * Makes a button that shows its key.
 * @param {string} label
 * @param {string} key
 * @param {Attributes} attributes
 */
export function button(label, key, attributes) {
  return h("button", { type: "button", "aria-keyshortcuts": key, ...attributes }, label, h("kbd", { "aria-hidden": "true" }, key));
}
