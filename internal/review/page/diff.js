// Shows what changes between two locators, or in the source.

import { h } from "./dom.js";

/**
 * Returns both texts with the words in which they differ marked.
 * @param {string} before
 * @param {string} after
 */
export function markDifference(before, after) {
  const [a, b] = [before, after].map((text) => text.match(/[\p{L}\p{N}_]+|[^]/gu) ?? []);
  const shared = Math.min(a.length, b.length);
  let head = 0;
  let tail = 0;
  while (head < shared && a[head] === b[head]) head++;
  while (head + tail < shared && a.at(-1 - tail) === b.at(-1 - tail)) tail++;
  return [a, b].map((words, i) => [
    words.slice(0, head).join(""),
    h(i === 0 ? "del" : "ins", {}, words.slice(head, words.length - tail).join("")),
    words.slice(words.length - tail).join(""),
  ]);
}

/**
 * Shows a unified diff with one line of context, which leaves room on the screen for the reasons.
 * @param {string} diff
 */
export function diffView(diff) {
  const lines = diff.replace(/\n$/, "").split(/\r?\n/);
  const view = h("div", { class: "diff" });
  let number = 0;
  let inHunk = false;
  /** The number that would follow the last line shown of this file. @type {number | undefined} */
  let next;
  /** @param {number} i */
  const changed = (i) => /^[-+]/.test(lines[i] ?? "") && !isHeader(lines, i);
  for (const [i, line] of lines.entries()) {
    const hunk = /^@@ -\S+ \+(\d+)/.exec(line);
    if (hunk) {
      [number, inHunk] = [Number(hunk[1]), true];
    } else if (isHeader(lines, i)) {
      if (line[0] === "+") view.append(h("div", { class: "file" }, line.replace(/^\+\+\+ (b\/)?/, "")));
      [next, inHunk] = [undefined, false];
    } else if (inHunk && /^[-+ ]/.test(line)) {
      const own = line[0] === "-" ? number : number++;
      if (![i - 1, i, i + 1].some(changed)) continue;
      if (next !== undefined && next !== own) view.append(h("div", { class: "gap" }));
      next = number;
      view.append(h("div", { class: { "-": "line removed", "+": "line added" }[line[0]] ?? "line" },
        h("span", { class: "number" }, line[0] !== "-" && own),
        h("span", { class: "sign" }, line[0]),
        h("code", {}, lineText(lines, i))));
    }
  }
  return view;
}

/**
 * Tells the two lines that name a file from changed lines.
 * @param {string[]} lines
 * @param {number} i
 */
function isHeader(lines, i) {
  const start = lines[i].startsWith("--- ") ? i : i - 1;
  return ["--- ", "+++ ", "@@"].every((prefix, offset) => lines[start + offset]?.startsWith(prefix));
}

/**
 * Marks the difference where a removed line and an added one stand together.
 * @param {string[]} lines
 * @param {number} i
 */
function lineText(lines, i) {
  const text = lines[i].slice(1);
  if (lines[i][0] === "-" && lines[i + 1]?.[0] === "+" && lines[i - 1][0] !== "-") return markDifference(text, lines[i + 1].slice(1))[0];
  if (lines[i][0] === "+" && lines[i - 1][0] === "-" && lines[i - 2][0] !== "-") return markDifference(lines[i - 1].slice(1), text)[1];
  return text;
}
