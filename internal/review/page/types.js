// What the server sends; view.go, insights.go and decide.go hold the other side.

/** @typedef {"healed" | "review" | "failed" | "other"} Group */
/** @typedef {{x: number, y: number, w: number, h: number}} Box */
/** @typedef {{file: string, box?: Box}} Shot */
/** @typedef {{module: string, problem?: string, rows: Row[]}} Overview */
/** @typedef {{card: string, candidate: number, typed?: string}} Choice */
/** @typedef {{diff: string, leftOut?: string[]}} Preview */
/** @typedef {{message: string, card: string, overview: Overview}} Result */

/**
 * @typedef {object} Row
 * @property {string} id
 * @property {Group} group
 * @property {"open" | "approved" | "rejected" | "applied" | "outdated" | "noted"} state
 * @property {boolean} [sure]
 * @property {string} outcome
 * @property {number} score
 * @property {string} where
 * @property {string} locator
 * @property {string} [new] the best candidate's locator
 * @property {string[]} tests
 * @property {string[]} changes
 */

/**
 * @typedef {object} CardDetails
 * @property {string} [change] what happened in the UI
 * @property {string[]} [notes]
 * @property {Candidate[]} candidates
 * @property {number} picked -1 for none
 * @property {boolean} canUndo
 * @property {string} [approved]
 * @property {string} [written]
 * @property {Element} [recorded]
 * @property {Shot} [before]
 * @property {Shot} [after]
 * @property {string} [page]
 * @property {string} [reason]
 * @property {string} [cause]
 * @property {string} [failure]
 * @property {string} [method]
 * @property {string} [gate]
 * @property {number} [duration] in nanoseconds
 * @property {{round: number, name: string, detail?: string, error?: string, duration: number}[]} [steps]
 * @property {number} calls
 * @property {{test: string, method: string, where: string, verdict: string}[]} someCalls
 */
/** @typedef {Row & CardDetails} Card */

/**
 * @typedef {object} Candidate
 * @property {Element} element
 * @property {string} summary
 * @property {string} [locator]
 * @property {number} score
 * @property {string} [doubt]
 * @property {string[]} [reasons]
 * @property {{strategy: string, score: number, weight: number, reason?: string}[]} [shares]
 * @property {boolean} rejected
 * @property {Box} [outline]
 */

/**
 * @typedef {"tag" | "role" | "name" | "label" | "text" | "placeholder" | "title" | "alt" | "id" | "testId" |
 *   "field" | "type" | "href" | "src" | "icon" | "caption" | "path" | "record" | "heading"} TextFact
 * @typedef {Partial<Record<TextFact, string>> &
 *   {classes?: string[], within?: string[], states?: string[], data?: Record<string, string>, hidden?: boolean, disabled?: boolean}} Element
 */

/** @typedef {{name: string, total: number, healed: number, recovered: number, suggested: number, refused: number, meanScore: number}} Tally */

/**
 * @typedef {object} Insights
 * @property {string} tests
 * @property {Tally & {success: number}} calls
 * @property {(Tally & {success: number})[]} strategies
 * @property {(Tally & {changes: Tally[], moreChanges: number})[]} causes
 * @property {number} executions
 * @property {{locator: string, runs: number, troubled: number, where: string, cause: string}[]} locators
 * @property {number} moreLocators
 */

export {};
