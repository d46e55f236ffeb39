/** What is counted, and the names that the counts are stored under. A released name never changes. */

/** Where tokens are spared or added. */
export const SOURCES = ["rereads", "arguments", "folding", "anchors", "changeRows", "standing", "recalls"] as const

export type Source = (typeof SOURCES)[number]

/** Estimated tokens that Belay kept out of the context. What it put in is negative. */
export type Spared = Readonly<Partial<Record<Source, number>>>

/** How a provider bills a token: as the model types it, in the first request that has it, and in each later one. */
export type Billing = "typed" | "fresh" | "cached"

export const REQUESTS = "requests"
export const EDITS_TRIED = "edits.tried."
export const EDITS_PASSED = "edits.passed."
export const REFUSALS = "refusals."

export const tokensName = (source: Source, billing: Billing): string => `tokens.${source}.${billing}`

/** Real tokenizers differ from each other by more than a finer rule would gain, and this one costs a call nothing. */
export const BYTES_PER_TOKEN = 4

export const tokensIn = (text: string): number => Buffer.byteLength(text) / BYTES_PER_TOKEN

/** What a tool's definition adds to each request. */
export const tokensOfTool = (name: string, description: string, parameters: object): number =>
  tokensIn(JSON.stringify({ name, description, parameters }))
