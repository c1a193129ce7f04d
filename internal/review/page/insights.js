// The second view: what the runs say as a whole.

/** @import { Insights, Tally } from "./types.js" */
import { get } from "./api.js";
import { bar, byId, fill, h, panel, plural, table } from "./dom.js";

/** @param {(text: string) => void} showHeals shows the cards that match a text */
export async function showInsights(showHeals) {
  const insights = await get("insights");
  const { calls } = insights;
  if (calls.total === 0 && insights.locators.length === 0) {
    fill(byId("insights"), h("div", { class: "empty" }, h("h2", {}, "Nothing to count yet"), h("p", {}, "No call has needed help in any run that the sidecar holds.")));
    return;
  }
  fill(byId("insights"), h("div", { class: "sheet" },
    h("div", { class: "lead" },
      h("h2", {}, calls.total ? `${plural(calls.total, "call")} needed help, and ${calls.success}% went on` : "No call needed help in the latest run"),
      h("p", { class: "quiet" }, `${insights.tests}.`)),
    calls.total > 0 && [causesPanel(insights, showHeals), strategiesPanel(insights)],
    locatorsPanel(insights)));
}

/** @param {Insights} insights */
function strategiesPanel({ strategies }) {
  return panel("Success by strategy",
    h("p", { class: "quiet" }, "Of the calls whose best candidate a strategy rated, how many went on, and its own mean score in the heals."),
    strategies.length > 0 && table(["Strategy", "Calls", "Went on", "Mean score"], strategies.map((row) =>
      [row.name, row.total, bar(row.success, `${row.success}%`, "healed"), row.healed ? row.meanScore.toFixed(0) : "–"])));
}

/**
 * @param {Insights} insights
 * @param {(text: string) => void} showHeals
 */
function causesPanel({ causes }, showHeals) {
  return panel("Failures by cause and UI change", causes.map((cause) => h("div", { class: "cause" },
    h("h4", {}, cause.name, h("span", { class: "quiet" }, plural(cause.total, "call"))),
    h("ul", {}, cause.changes.map((change) => h("li", {},
      h("button", { type: "button", class: "link", click: () => showHeals(change.name) }, change.name), outcomes(change)))),
    cause.moreChanges > 0 && h("p", { class: "quiet" }, `and ${plural(cause.moreChanges, "smaller change")}`))));
}

/** @param {Tally} tally */
function outcomes(tally) {
  /** @type {[number, string, string][]} */
  const counts = [[tally.healed, "healed", "healed"], [tally.recovered, "recovered", ""], [tally.suggested, "for review", "review"], [tally.refused, "failed", "failed"]];
  return h("span", { class: "outcomes" }, counts.map(([count, name, tone]) => count > 0 && h("span", { class: `badge ${tone}` }, `${count} ${name}`)));
}

/** @param {Insights} insights */
function locatorsPanel({ locators, moreLocators, executions }) {
  const section = panel("Least reliable locators",
    h("p", { class: "quiet" }, `Of the test runs that used a locator, in how many it needed help. The sidecar holds ${plural(executions, "test run")}.`),
    table(["Locator", "Needed help", "Last cause"], locators.map((row) => [
      [h("code", {}, row.locator), h("div", { class: "where" }, row.where)],
      bar(100 * row.troubled / row.runs, `${row.troubled} of ${row.runs}`, "review"), row.cause])),
    moreLocators > 0 && h("p", { class: "quiet" }, `and ${plural(moreLocators, "more locator")}`));
  section.classList.add("wide");
  return section;
}
