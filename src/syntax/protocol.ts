/** What the host and the parser's process say to each other. One request is in flight at a time. */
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

/** How many characters match, given a test of whole runs: comparing slices is far faster than a loop over each. */
const matchingLength = (limit: number, same: (from: number, to: number) => boolean): number => {
  let length = 0
  for (let step = 1 << 14; step > 0; step >>= 2) {
    while (length + step <= limit && same(length, length + step)) length += step
  }
  return length
}

export const spliceBetween = (before: string, after: string): Splice => {
  const shorter = Math.min(before.length, after.length)
  const start = matchingLength(shorter, (from, to) => before.slice(from, to) === after.slice(from, to))
  const tail = matchingLength(
    shorter - start,
    (from, to) =>
      before.slice(before.length - to, before.length - from) === after.slice(after.length - to, after.length - from),
  )
  return { start, end: before.length - tail, text: after.slice(start, after.length - tail) }
}
