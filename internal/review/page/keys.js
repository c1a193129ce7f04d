// Keyboard shortcuts, and the guide that is drawn from the same list.

import { byId, fill, h } from "./dom.js";

/**
 * @typedef {object} Binding
 * @property {string[]} keys values of KeyboardEvent.key
 * @property {string[]} [caps] how the guide shows the keys, if not as they are
 * @property {string} does
 * @property {string} [brief] its name in the footer; without one it is only in the full guide
 * @property {boolean} [repeats] whether holding the key acts again
 * @property {boolean} [anywhere] whether it also works outside the first view
 * @property {(key: string) => void} run
 */

/** @param {Binding[]} bindings */
export function bindKeys(bindings) {
  /** @param {Binding} binding */
  const caps = (binding) => (binding.caps ?? binding.keys).map((cap) => h("kbd", {}, cap));
  fill(byId("key-strip"), bindings.map((binding) =>
    binding.brief && h("li", { class: binding.anywhere ? "anywhere" : undefined }, caps(binding), binding.brief)));
  fill(byId("key-list"), bindings.flatMap((binding) => [h("dt", {}, caps(binding)), h("dd", {}, binding.does)]));

  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
    if (event.target instanceof HTMLInputElement && event.key !== "Escape") return;
    // Within the card these keys scroll it.
    if (/^(Arrow|Home|End)/.test(event.key) && byId("card").contains(document.activeElement)) return;
    const binding = bindings.find(({ keys }) => keys.includes(event.key));
    if (!binding || (event.repeat && !binding.repeats) || (byId("heals").hidden && !binding.anywhere)) return;
    event.preventDefault();
    binding.run(event.key);
  });
}
