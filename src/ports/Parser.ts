/** The port to the parsers, which must run where a crash or a hang cannot hurt the host. */
import * as Context from "effect/Context"
import type * as Effect from "effect/Effect"
import type { Format, Grammar } from "../text/languages.ts"

/** No longer text is given to a parser. */
export const MAX_CHARS = 8 * 1024 * 1024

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

export type Job<Q extends Question> = { readonly question: Q; readonly path: string; readonly text: string } & (
  | { readonly grammar: Grammar }
  | { readonly format: Format }
)

export class Parser extends Context.Service<
  Parser,
  {
    /** `undefined` if the parser crashed or ran out of time. */
    readonly ask: <Q extends Question>(job: Job<Q>) => Effect.Effect<Answers[Q] | undefined>
  }
>()("dsh-belay/ports/Parser") {}
