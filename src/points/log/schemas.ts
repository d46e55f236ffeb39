/** Checks on events and Points that come from outside. They only check: what is stored is the value as it was given. */
import * as Result from "effect/Result"
import * as Schema from "effect/Schema"
import type { Point } from "../../ports/Point.ts"
import { COMMIT_ID } from "../../ports/Git.ts"

const Content = Schema.Union([Schema.String, Schema.Array(Schema.Struct({ type: Schema.String }))])

const VisibleShape = Schema.Struct({
  type: Schema.Literals(["user", "context", "assistant", "tool-result"]),
  content: Content,
  seq: Schema.optional(Schema.Natural),
  id: Schema.optional(Schema.String),
  call: Schema.optional(Schema.Struct({ name: Schema.String })),
  ending: Schema.optional(Schema.Literals(["stopped", "failed", "cut"])),
  changedPaths: Schema.optional(Schema.Array(Schema.String)),
  inner: Schema.optional(Schema.Array(Schema.Struct({ name: Schema.String, content: Content }))),
})

const PointShape: Schema.Codec<Point> = Schema.Struct({
  id: Schema.String,
  title: Schema.String,
  parents: Schema.Array(Schema.String).check(Schema.isMaxLength(1)),
  session: Schema.String,
  createdAt: Schema.String.check(Schema.isPattern(/^\d{4}-\d\d-\d\dT[\d:.]+Z$/)),
  commit: Schema.NullOr(Schema.String.check(Schema.isPattern(COMMIT_ID))),
  host: Schema.Record(Schema.String, Schema.String),
  eventCount: Schema.Natural,
  eventsHash: Schema.String,
  cursor: Schema.Struct({ at: Schema.Natural, mark: Schema.String }),
  requests: Schema.Array(Schema.String),
  answer: Schema.String,
  files: Schema.Array(
    Schema.Struct({
      path: Schema.String,
      changed: Schema.Boolean,
      version: Schema.NullOr(Schema.String),
      hash: Schema.NullOr(Schema.String),
    }),
  ),
  gaps: Schema.Array(Schema.Struct({ seq: Schema.Finite, code: Schema.String, problem: Schema.String })),
})

const PROBLEM_CHARS = 200

const problemFinder = (schema: Schema.Decoder<unknown>): ((value: unknown) => string | undefined) => {
  const decode = Schema.decodeUnknownResult(schema)
  return (value) => {
    const result = decode(value)
    return Result.isFailure(result) ? result.failure.message.replace(/\s+/g, " ").slice(0, PROBLEM_CHARS) : undefined
  }
}

export const problemWithEvent = problemFinder(VisibleShape)
export const problemWithPoint = problemFinder(PointShape)
