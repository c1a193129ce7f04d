// Talks to healfix review. Addresses are relative, since the page's own one holds the token.

/** @import { Card, Choice, Insights, Overview, Preview, Result } from "./types.js" */

/** @typedef {{overview: Overview, card: Card, insights: Insights}} Reads */
/**
 * @typedef {object} Posts what each is sent, and what it answers
 * @property {[Choice, Preview]} preview
 * @property {[Choice, Result]} approve
 * @property {[Choice, Result]} reject
 * @property {[{cards: string[]}, Result]} approve-sure
 * @property {[{card: string}, Result]} undo
 */

/**
 * @template {keyof Reads} Name
 * @param {Name} name
 * @param {string} [id]
 * @returns {Promise<Reads[Name]>}
 */
export function get(name, id) {
  return send(id ? `${name}/${encodeURIComponent(id)}` : name, {});
}

/**
 * @template {keyof Posts} Name
 * @param {Name} name
 * @param {Posts[Name][0]} body
 * @param {AbortSignal} [signal]
 * @returns {Promise<Posts[Name][1]>}
 */
export function post(name, body, signal) {
  return send(name, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body), signal });
}

/**
 * @param {string} path
 * @param {RequestInit} request
 */
async function send(path, request) {
  const response = await fetch(`api/${path}`, request).catch(() => {
    throw new Error("healfix review has stopped; start it again and open its new address");
  });
  if (!response.ok) throw new Error((await response.text()).trim());
  return response.json();
}
