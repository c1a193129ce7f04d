// Wires the views, the address and the keys together.

import { byId } from "./dom.js";
import { Heals } from "./heals.js";
import { showInsights } from "./insights.js";
import { bindKeys } from "./keys.js";
import { attempt } from "./status.js";

const heals = new Heals(showView);
const onInsights = () => location.hash === "#insights";

function showView() {
  const view = onInsights() ? "insights" : heals.size === undefined ? "loading" : heals.size === 0 ? "nothing" : "heals";
  for (const id of ["insights", "loading", "nothing", "heals"]) byId(id).hidden = id !== view;
  document.body.dataset.view = view;
  byId("to-heals").ariaCurrent = onInsights() ? null : "page";
  byId("to-insights").ariaCurrent = onInsights() ? "page" : null;
  if (!onInsights()) return;
  attempt(() => showInsights((text) => {
    location.hash = "heals";
    heals.search(text);
  }));
}

function leaveField() {
  heals.cardView.stopEditing();
  byId("list").focus();
}

bindKeys([
  { keys: ["j", "ArrowDown"], caps: ["j"], does: "Next locator (or ↓)", brief: "next", repeats: true, run: () => heals.move(1) },
  { keys: ["k", "ArrowUp"], caps: ["k"], does: "Previous locator (or ↑)", brief: "previous", repeats: true, run: () => heals.move(-1) },
  { keys: ["Home", "End"], does: "First or last locator", run: (key) => heals.move(key === "Home" ? -Infinity : Infinity) },
  { keys: ["a"], does: "Approve: write the fix, with a backup", brief: "approve", run: () => heals.approve() },
  { keys: ["r"], does: "Reject the candidate", brief: "reject", run: () => heals.reject() },
  { keys: [..."12345"], caps: ["1–5"], does: "Pick another candidate", brief: "candidate", run: (key) => heals.cardView.pick(Number(key) - 1) },
  { keys: ["e"], does: "Edit the locator by hand", brief: "edit", run: () => heals.cardView.edit() },
  { keys: ["u"], does: "Undo this card's decision, or else the latest", brief: "undo", run: () => heals.undo() },
  { keys: ["A"], does: "Approve all sure heals in the list", run: () => heals.approveSure() },
  { keys: ["z"], does: "Whole screenshots or close-ups", run: () => heals.cardView.toggleZoom() },
  { keys: ["f"], does: "Show only healed, needs review or failed", run: () => heals.nextGroup() },
  { keys: ["/"], does: "Filter by text", run: () => byId("search").focus() },
  { keys: ["Escape"], caps: ["Esc"], does: "Leave a field, back to the list", run: leaveField },
  { keys: ["v"], does: "Switch between heals and insights", brief: "view", anywhere: true, run: () => (location.hash = onInsights() ? "heals" : "insights") },
  { keys: ["?"], does: "Show this guide", brief: "all keys", anywhere: true, run: () => /** @type {HTMLDialogElement} */ (byId("guide")).showModal() },
]);

byId("search").addEventListener("keydown", (event) => event.key === "Enter" && leaveField());
addEventListener("hashchange", showView);
// Tests and editors run in other windows, so coming back is when there may be news.
addEventListener("focus", () => attempt(() => heals.refresh()));
showView();
attempt(() => heals.refresh());
