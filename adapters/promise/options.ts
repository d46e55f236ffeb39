/** Checks the options that a host passes, since plain JavaScript has no compiler to do it. */
import * as Predicate from "effect/Predicate"
import * as Schema from "effect/Schema"
import { resolve } from "node:path"
import { LEAST_RESULT_BYTES } from "../../src/ports/Caller.ts"
import { describeCause } from "../../src/ports/Refusal.ts"
import { isFolder } from "../../src/platform/node/files/isFolder.ts"
import { BelayError } from "./BelayError.ts"

const CREATE_EXAMPLE = 'createBelay({ root: "path/to/project" })'

const badArguments = (problem: string, example: string): BelayError =>
  new BelayError({ code: "E_BAD_ARGUMENTS", message: `${problem}\nCall it like this: ${example}` })

export const checker = (schema: Schema.Decoder<unknown>, example: string): ((given: unknown) => void) => {
  const decode = Schema.decodeUnknownSync(schema, { onExcessProperty: "error" })
  return (given) => {
    try {
      decode(given)
    } catch (cause) {
      throw badArguments(describeCause(cause), example)
    }
  }
}

export const checkBelayOptions = checker(
  Schema.Struct({
    root: Schema.String,
    otherRoots: Schema.optional(Schema.Array(Schema.String)),
    unconfined: Schema.optional(Schema.Boolean),
    home: Schema.optional(Schema.String),
    // `Settings` checks each value.
    config: Schema.optional(Schema.Unknown),
    reportsCompaction: Schema.optional(Schema.Boolean),
  }),
  CREATE_EXAMPLE,
)

const checkAgentOptions = checker(
  Schema.Struct({
    parent: Schema.optional(Schema.String),
    worksFor: Schema.optional(Schema.String),
    family: Schema.optional(Schema.String),
    model: Schema.optional(Schema.String),
    maxResultBytes: Schema.optional(Schema.Int.check(Schema.isGreaterThanOrEqualTo(LEAST_RESULT_BYTES))),
    context: Schema.optional(Schema.declare(Predicate.isFunction, { expected: "a function" })),
    transcript: Schema.optional(Schema.declare(Predicate.isFunction, { expected: "a function" })),
  }),
  'belay.agent("fork", { parent: "main", transcript: () => texts })',
)

export const checkStashOptions = checker(
  Schema.Struct({ title: Schema.optional(Schema.NullOr(Schema.String)), skipFaults: Schema.optional(Schema.Boolean) }),
  'agent.stash(events, { title: "Parser done" })',
)

const isBlocks = (content: unknown): boolean => Array.isArray(content) && content.every(Predicate.isObject)
const isEvent = (event: unknown): event is object =>
  Predicate.isObject(event) &&
  Predicate.isString(event.type) &&
  (!("content" in event) || Predicate.isString(event.content) || isBlocks(event.content))

export const checkFoldArguments = checker(
  Schema.Struct({
    events: Schema.Array(
      Schema.declare(isEvent, { expected: "an event whose content is a string or a list of blocks" }),
    ),
    options: Schema.Struct({
      keepsStubs: Schema.optional(Schema.Boolean),
      cold: Schema.optional(Schema.Boolean),
      now: Schema.optional(Schema.Finite),
      earlierRequests: Schema.optional(Schema.Int),
    }),
  }),
  'agent.fold([{ type: "user", content: "Fix the parser" }])',
)

export const checkAgent = (id: unknown, options: unknown): void => {
  if (typeof id !== "string" || id === "") {
    throw badArguments("An agent needs an id that names its conversation.", 'belay.agent("main")')
  }
  checkAgentOptions(options)
}

export const absoluteRoot = (path: string): string => {
  if (isFolder(path)) return resolve(path)
  throw badArguments(`The root ${JSON.stringify(path)} is not a folder.`, CREATE_EXAMPLE)
}
