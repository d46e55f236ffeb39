/** What the host and the parser's process say to each other. Replies come in the order of the requests. */
import type { Grammar } from "./grammars.ts"

export interface Definition {
  /** Qualified by what encloses it: `Class.method`. */
  readonly name: string
  readonly kind: string
  /** Lines count from 1. `start` takes in the comments and decorators directly above; `line` has the name. */
  readonly start: number
  readonly line: number
  readonly end: number
}

export interface SyntaxFault {
  readonly line: number
  readonly message: string
}

export interface Answers {
  readonly definitions: ReadonlyArray<Definition>
  readonly overview: ReadonlyArray<Definition>
  readonly faults: ReadonlyArray<SyntaxFault>
}

export type Question = keyof Answers

/** Replaces the characters from `start` up to `end` with `text`. */
export interface Splice {
  readonly start: number
  readonly end: number
  readonly text: string
}

export interface Request {
  readonly question: Question
  readonly grammar: Grammar
  readonly path: string
  /** The whole text, or how it differs from the one that the process keeps for this path. */
  readonly source: string | Splice
  /** Paths whose texts and trees the process may drop. */
  readonly forget: ReadonlyArray<string>
  readonly timeoutMs: number
}

export interface Reply {
  readonly answer?: Answers[Question] | undefined
  /** WebAssembly memory never shrinks, so a process that has grown large asks to be replaced. */
  readonly spent: boolean
}
