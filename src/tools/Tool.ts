/** What a tool is, whichever adapter serves it. A call never fails: a refusal or a defect becomes an error outcome. */
import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Schema from "effect/Schema"
import { describeCause, type Refusal } from "../ports/Refusal.ts"
import { type Arguments, argumentsIn, PATH_FIELDS } from "../text/callArguments.ts"
import { FileError, Files } from "../ports/Files.ts"
import { describeNearMisses } from "../hashline/read/nearMisses.ts"
import { respelling, type Spellings } from "./arguments/fileArguments.ts"

export class BadArguments extends Schema.TaggedError<BadArguments>()("BadArguments", {
  tool: Schema.String,
  problem: Schema.String,
  example: Schema.String,
}) {
  readonly code = "E_BAD_ARGUMENTS"
  override get message(): string {
    return `${this.problem}\nCall ${this.tool} like this: ${this.example}`
  }
}

export interface InputSchema {
  readonly type: "object"
  readonly properties: Readonly<Record<string, object>>
  readonly required?: ReadonlyArray<string>
}

export type Outcome<Value = unknown> =
  | { readonly isError: false; readonly text: string; readonly value: Value }
  | { readonly isError: true; readonly text: string; readonly value: Refusal }

export interface Tool<Value = unknown, Services = never> {
  readonly name: string
  readonly description: string
  readonly inputSchema: InputSchema
  /** Whether the tool leaves the workspace as it is. */
  readonly readOnly: boolean
  readonly call: (args: unknown) => Effect.Effect<Outcome<Value>, never, Services>
}

/** An argument that is neither advertised nor among `otherNames` is refused, unless it is empty. */
export interface ToolDefinition<Input, Value, Services> extends Spellings {
  readonly name: string
  readonly description: string
  readonly readOnly: boolean
  readonly input: Schema.Decoder<Input>
  /** What the model is told, where that is less than `input` accepts. */
  readonly advertised?: Schema.Top
  /** Arguments that work, shown when others do not. */
  readonly example: object
  /** Turns arguments, under their usual names, into what `input` accepts, or throws the reason why it cannot. */
  readonly repair?: (args: Arguments) => Arguments
  /** The value must be plain JSON, with no `undefined` in it. */
  readonly handle: (input: Input) => Effect.Effect<Value, Refusal, Services>
  readonly render: (value: Value, input: Input) => string
}

export const refused = ({ code, message }: Refusal): Outcome<never> => ({
  isError: true,
  text: `[${code}] ${message}`,
  value: { code, message },
})

const toInputSchema = (schema: Schema.Top): InputSchema => {
  // Every integer comes with the safe range as its bounds, which costs tokens in each request and says nothing.
  const json = JSON.stringify(Schema.toJsonSchemaDocument(schema).schema, (_, value) =>
    typeof value === "number" && Math.abs(value) === Number.MAX_SAFE_INTEGER ? undefined : value,
  )
  const { properties = {}, required } = JSON.parse(json) as Partial<InputSchema>
  return { type: "object", properties, ...(required && { required }) }
}

/** Whichever tool met a missing path, its refusal names what was probably meant. */
const withNearMisses = Effect.fnUntraced(function* (refusal: Refusal) {
  const files = yield* Effect.serviceOption(Files)
  if (!(refusal instanceof FileError) || refusal.reason !== "NotFound" || Option.isNone(files)) return refusal
  const hint = yield* describeNearMisses(files.value, refusal.path)
  return hint === "" ? refusal : { code: refusal.code, message: `${refusal.message} ${hint}` }
})

const PROBLEM_CHARS = 400

export const defineTool = <Input, Value, Services>(
  definition: ToolDefinition<Input, Value, Services>,
): Tool<Value, Services> => {
  const { name, description, readOnly, input, repair = (args) => args, handle, render } = definition
  const inputSchema = toInputSchema(definition.advertised ?? input)
  const advertisedNames = Object.keys(inputSchema.properties).map((usual) => [
    usual,
    PATH_FIELDS.includes(usual) ? PATH_FIELDS : [],
  ])
  const respell = respelling({
    ...definition,
    otherNames: { ...Object.fromEntries(advertisedNames), ...definition.otherNames },
  })
  const decode = Schema.decodeUnknownEffect(input)
  const bad = (problem: string): BadArguments =>
    new BadArguments({
      tool: name,
      problem: problem.slice(0, PROBLEM_CHARS),
      example: JSON.stringify(definition.example),
    })

  const call = Effect.fnUntraced(
    function* (args: unknown): Effect.fn.Return<Outcome<Value>, Refusal, Services> {
      const given = argumentsIn(args, name)
      if (!given) return yield* bad("The arguments are not a JSON object.")
      const repaired = yield* Effect.try({
        try: () => repair(respell(given)),
        catch: (cause) => bad(describeCause(cause)),
      })
      const decoded = yield* Effect.mapError(decode(repaired), (error) => bad(error.message))
      const value = yield* handle(decoded)
      return { isError: false, text: render(value, decoded), value }
    },
    Effect.catch((refusal) => Effect.map(withNearMisses(refusal), refused)),
    Effect.catchDefect((defect) =>
      Effect.as(
        Effect.logDebug(Cause.die(defect)),
        refused({ code: "E_INTERNAL", message: `${name} failed inside Belay: ${describeCause(defect)}. Try again.` }),
      ),
    ),
  )
  return { name, description, readOnly, inputSchema, call }
}
