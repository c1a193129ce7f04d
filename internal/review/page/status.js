// The line that says what has just happened.

import { byId, fill } from "./dom.js";

/**
 * @param {string} message
 * @param {string} tone
 */
export function say(message, tone = "") {
  fill(byId("status"), message).className = tone;
}

/**
 * Runs work that talks to the server, and shows its error.
 * @param {() => Promise<unknown>} work
 */
export async function attempt(work) {
  try {
    await work();
  } catch (error) {
    say(error instanceof Error ? error.message : String(error), "failed");
  }
}
