/** What the host and the parser's process say to each other. Replies come in the order of the requests. */
import type { Format, Grammar } from "../text/languages.ts"
import type { Answers, Question, SyntaxFault } from "../ports/Parser.ts"

/** An answer has no more than this many. */
export const MAX_FAULTS = 50

/** In the order of the text. Some parsers stop at the first. */
export type FindFaults = (text: string, path: string) => ReadonlyArray<SyntaxFault>

/** Replaces the characters from `start` up to `end` with `text`. */
export interface Splice {
  readonly start: number
  readonly end: number
  readonly text: string
}

export interface GrammarRequest {
  readonly question: Question
  readonly grammar: Grammar
  readonly path: string
  /** The whole text, or how it differs from the one that the process keeps for this path. */
  readonly source: string | Splice
  /** Paths whose texts and trees the process may drop. */
  readonly forget: ReadonlyArray<string>
  readonly timeoutMs: number
}

/** Asks a format's own parser for the faults of a text. Nothing is kept. */
export interface FormatRequest {
  readonly format: Format
  readonly path: string
  readonly text: string
  readonly timeoutMs: number
}

export type Request = GrammarRequest | FormatRequest

export interface Reply {
  readonly answer?: Answers[Question] | undefined
  /** WebAssembly memory never shrinks, so a process that has grown large asks to be replaced. */
  readonly needsRestart: boolean
}
