// The words and colours for what the server reports.

/** @import { Element, Group, Row } from "./types.js" */
import { h } from "./dom.js";

/** @type {Record<Group, string>} */
export const groupNames = { healed: "healed", review: "needs review", failed: "failed", other: "other" };

/** @param {Row} row */
export function badge(row) {
  if (row.state !== "open") {
    const words = { approved: "✓ approved", applied: "✓ applied", rejected: "✕ rejected", outdated: "outdated", noted: row.outcome };
    return h("span", { class: "badge" }, words[row.state]);
  }
  const scored = row.outcome === "healed" || row.outcome === "review";
  const name = scored || row.outcome === "refused" ? { ...groupNames, review: "review" }[row.group] : row.outcome;
  return h("span", { class: `badge ${row.group}` }, name, scored && ` · ${row.score}`);
}

/** @param {number} nanoseconds */
export function duration(nanoseconds) {
  return nanoseconds < 1e9 ? `${Math.round(nanoseconds / 1e6)}\u00a0ms` : `${(nanoseconds / 1e9).toFixed(1)}\u00a0s`;
}

/**
 * Lists what is known of an element, most telling first.
 * @param {Element | undefined} e
 * @returns {Map<string, string>}
 */
export function facts(e) {
  const all = e ? {
    tag: e.tag, role: e.role, name: e.name, label: e.label === e.name ? "" : e.label, text: e.text === e.name ? "" : e.text, placeholder: e.placeholder,
    title: e.title, alt: e.alt, "test id": e.testId, id: e.id, "field name": e.field, type: e.type, link: e.href, source: e.src, icon: e.icon,
    classes: e.classes?.join(" "), ...e.data, caption: e.caption, "row or card": e.record, section: e.heading, within: e.within?.join(" "),
    state: [...e.states ?? [], e.hidden && "hidden", e.disabled && "disabled"].filter(Boolean).join(", "), path: e.path,
  } : {};
  return new Map(Object.entries(all).flatMap(([name, value]) => (value ? [[name, value]] : [])));
}
