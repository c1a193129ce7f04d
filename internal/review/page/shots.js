// The page before and after, with the element outlined.

/** @import { Box, Candidate, Card, Element } from "./types.js" */
import { h, svg } from "./dom.js";
import { facts } from "./labels.js";

// A close-up is at least this wide, in the picture's pixels, so that the element's surroundings show.
const closeUpWidth = 560;
const closeUpRatio = 2.4;
// A row's name mostly stands well to the left of its controls.
const rowReach = 500;

/**
 * @param {Card} card
 * @param {Candidate | undefined} candidate the one to outline
 * @param {boolean} whole whether to show the whole screenshots
 */
export function shotsView(card, candidate, whole) {
  // With nothing to outline, the question is what now stands where the element was.
  const place = candidate?.outline ?? card.before?.box;
  /** @param {Box | undefined} box */
  const focus = (box) => {
    if (whole || !box) return undefined;
    const reach = card.recorded?.record ? Math.min(rowReach, box.x) : 0;
    return { ...box, x: box.x - reach, w: box.w + reach };
  };
  const before = card.before
    ? picture(card.before.file, card.before.box, focus(card.before.box), "before", "The page in a passing run")
    : noPicture(card.recorded ? "No “before” picture. The recorded fingerprint:" : "No “before” picture and no fingerprint: no passing run has recorded this locator.", card.recorded);
  const after = card.after
    ? picture(card.after.file, candidate?.outline, focus(place), "after", "The page when the locator broke")
    : noPicture(candidate ? "No “after” picture. The candidate’s fingerprint:" : "No “after” picture.", candidate?.element);
  return h("div", { class: "shots" },
    h("figure", {}, h("figcaption", {}, h("b", {}, "Before"), card.before && " in a passing run"), before),
    h("figure", {}, h("figcaption", {}, h("b", {}, "After"), card.after && (candidate?.outline ? ` ${candidate.summary}` : " when the locator broke")), after));
}

/**
 * @param {string} why
 * @param {Element} [element] what to describe instead
 */
function noPicture(why, element) {
  const telling = [...facts(element)].filter(([name]) => name !== "path");
  return h("div", { class: "no-picture" }, h("p", {}, why),
    element && h("dl", {}, telling.flatMap(([name, value]) => [h("dt", {}, name), h("dd", {}, h("code", {}, value))])));
}

/**
 * @param {string} file
 * @param {Box | undefined} box what to outline
 * @param {Box | undefined} focus what to show in close-up
 * @param {string} tone
 * @param {string} description
 */
function picture(file, box, focus, tone, description) {
  const frame = svg("svg", { class: `picture ${tone}`, role: "img", "aria-label": description + (box ? ", with the element outlined" : "") });
  frame.style.aspectRatio = String(closeUpRatio);
  const image = new Image();
  image.src = "shots/" + file.split("/").map(encodeURIComponent).join("/");
  image.decode().then(() => {
    const all = { x: 0, y: 0, w: image.naturalWidth, h: image.naturalHeight };
    const view = focus ? closeUp(focus, all) : all;
    frame.setAttribute("viewBox", `${view.x} ${view.y} ${view.w} ${view.h}`);
    if (!focus) frame.style.aspectRatio = String(all.w / all.h);
    frame.append(svg("image", { href: image.src, width: all.w, height: all.h }));
    // The halo keeps the outline visible on a page of any colour.
    for (const part of box ? ["halo", "outline"] : []) {
      frame.append(svg("rect", box ? { class: part, x: box.x - 4, y: box.y - 4, width: box.w + 8, height: box.h + 8, rx: 5 } : {}));
    }
  }, () => frame.replaceWith(noPicture("The picture is no longer in the sidecar.")));
  return frame;
}

/**
 * @param {Box} box
 * @param {Box} all
 * @returns {Box}
 */
function closeUp(box, all) {
  const w = Math.min(all.w, Math.max(closeUpWidth, box.w * 1.2, box.h * 1.2 * closeUpRatio));
  const h = Math.min(all.h, Math.max(w / closeUpRatio, box.h * 1.2));
  const x = Math.max(0, Math.min(all.w - w, box.x + (box.w - w) / 2));
  const y = Math.max(0, Math.min(all.h - h, box.y + (box.h - h) / 2));
  return { x, y, w, h };
}
