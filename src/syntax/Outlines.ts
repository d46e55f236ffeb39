import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"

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

/** Each answer is `undefined` where there is no grammar for the path, or the parser crashed or ran out of time. */
export class Outlines extends Context.Service<
  Outlines,
  {
    readonly definitions: (path: string, text: string) => Effect.Effect<ReadonlyArray<Definition> | undefined>
    readonly faults: (path: string, text: string) => Effect.Effect<ReadonlyArray<SyntaxFault> | undefined>
  }
>()("dsh-belay/syntax/Outlines") {
  static readonly layer: Layer.Layer<Outlines> = Layer.succeed(Outlines, {
    definitions: () => Effect.undefined,
    faults: () => Effect.undefined,
  })
}
