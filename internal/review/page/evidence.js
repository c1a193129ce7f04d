// The panels that explain a heal or a refusal.

/** @import { Candidate, Card } from "./types.js" */
import { markDifference } from "./diff.js";
import { bar, h, panel, plural, table } from "./dom.js";
import { duration, facts } from "./labels.js";

/** @param {Candidate} candidate */
export function scorePanel(candidate) {
  const shares = candidate.shares ?? [];
  const inTable = new Set(shares.map((share) => `${share.strategy}: ${share.reason}`));
  return panel(`Why it scores ${candidate.score}`,
    h("ul", { class: "reasons" }, candidate.reasons?.filter((reason) => !inTable.has(reason)).map((reason, i) =>
      h("li", {}, i === 0 && candidate.doubt && h("b", { class: "doubt" }, `Held down (${candidate.doubt}): `), reason))),
    shares.length > 0 && table(["Strategy", "Likeness", "Share", "Reason"], shares.map((share) =>
      [share.strategy, bar(share.score, String(share.score)), `${Math.round(share.weight * 100)}%`, share.reason])));
}

/**
 * @param {Card} card
 * @param {Candidate} candidate
 */
export function changePanel(card, candidate) {
  const [then, now] = [facts(card.recorded), facts(candidate.element)];
  const names = [...new Set([...then.keys(), ...now.keys()])];
  const same = names.filter((name) => then.get(name) === now.get(name));
  const changed = names.filter((name) => !same.includes(name));
  return panel("What changed in the element",
    changed.length > 0 && table(["Fact", "Recorded", "Now"], changed.map((name) =>
      [name, ...markDifference(then.get(name) ?? "", now.get(name) ?? "").map((marked) => h("code", {}, marked))])),
    same.length > 0 && h("p", { class: "quiet" }, `Unchanged: ${same.join(", ")}.`));
}

/**
 * @param {Card} card
 * @param {number} picked
 * @param {(index: number) => void} pick
 */
export function candidatesPanel(card, picked, pick) {
  return panel("Candidates", h("ol", { class: "candidates" }, card.candidates.map((candidate, i) =>
    h("li", {}, h("button", { type: "button", id: `candidate-${i}`, "aria-pressed": String(i === picked), "aria-keyshortcuts": i + 1, click: () => pick(i) },
      h("kbd", { "aria-hidden": "true" }, i + 1),
      h("span", { class: "what" }, candidate.summary, h("code", {}, candidate.locator || "no verified locator")),
      (candidate.rejected || candidate.doubt) && h("span", { class: "badge" }, candidate.rejected ? "rejected" : candidate.doubt),
      h("b", {}, candidate.score))))));
}

/** @param {Card} card */
export function ladderPanel(card) {
  const summary = Object.entries({
    cause: card.cause, outcome: card.reason, "old locator": card.failure, page: card.page, method: card.method, gate: card.gate,
    took: card.duration ? duration(card.duration) : "",
  });
  return panel("Cause and ladder",
    h("dl", {}, summary.flatMap(([name, value]) => (value ? [h("dt", {}, name), h("dd", {}, value)] : []))),
    card.steps && h("div", { class: "ladder" }, table(["Step", "Round", "Result", "Time"], card.steps.map((step) =>
      [step.name, step.round, [step.detail, step.error && h("span", { class: "error" }, ` ${step.error}`)], duration(step.duration)]))));
}

/** @param {Card} card */
export function callsPanel(card) {
  return panel(`Met in ${plural(card.calls, "call")}`,
    table(["Test", "Call", "Where", "Test result"], card.someCalls.map((call) => [call.test, call.method, call.where, call.verdict || "unknown"])),
    card.calls > card.someCalls.length && h("p", { class: "quiet" }, `The first ${card.someCalls.length} are listed.`));
}
