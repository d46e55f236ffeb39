/**
 * What a tool is, whichever adapter serves it. Every call goes one way: its arguments are decoded, a service gives data,
 * the data is rendered, and the rows in the text are recorded as shown. A call never fails: a refusal or a defect becomes
 * an error outcome.
 */
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Schema from "effect/Schema"
import * as SchemaIssue from "effect/SchemaIssue"
import { maxResultBytes } from "../ports/Caller.ts"
import { describeCause, type Refusal } from "../ports/Refusal.ts"
import { type Arguments, argumentsIn, fileNamedBy, PATH_FIELDS } from "../text/callArguments.ts"
import { FileError, Files } from "../ports/Files.ts"
import { EditRefused } from "../hashline/edit/edits.ts"
import { type Preview, withoutChanges } from "../hashline/edit/preview.ts"
import type { Deliver, Shown } from "../hashline/ledger/Delivery.ts"
import { describeNearMisses } from "../hashline/read/nearMisses.ts"
import type { Spared } from "../stats/counts.ts"
import { counting } from "../stats/Stats.ts"
import { respelling, type Spellings } from "./arguments/fileArguments.ts"
import { measureChangeRows, measureHits } from "./measures.ts"
import { previewPath } from "./previewPath.ts"
import { renderRefusal } from "./render/changeText.ts"
import { cutToFit } from "./render/fitting.ts"
import type { Rendered } from "./render/rendered.ts"
import { instrumented, reportDefect } from "./telemetry.ts"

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
  /** What `call` would touch and change. It changes nothing, and never fails either. */
  readonly preview: (args: unknown) => Effect.Effect<Preview, never, Services>
}

/** An argument that is neither advertised nor among `otherNames` is refused, unless it is empty. */
export interface ToolDefinition<Input, Data, Services, Value = Data> extends Spellings {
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
  /** A handler whose data has rows passes `deliver` on to its service. */
  readonly handle: (
    input: Input,
    deliver: Deliver<NoInfer<Data> | EditRefused>,
  ) => Effect.Effect<Data, Refusal, Services>
  /** A tool that changes no file needs none: its preview is the `file_path` or `path` that it takes, if any. */
  readonly preview?: (input: Input) => Effect.Effect<Preview, Refusal, Services>
  /** Pure. Gives only the text where the data is itself the tool's value. A text over `maxBytes` is cut. */
  readonly render: (data: Data, input: Input, maxBytes: number) => Rendered<Value> | string
  /** The tokens that a result spares or adds. Without it, those are the anchors of its rows. */
  readonly measure?: (data: NoInfer<Data>, shown: Shown | undefined, input: Input) => Spared
  /** For a tool whose first tries are counted: the form of a call. */
  readonly form?: (input: Input) => string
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

/** Leaves room for the code that `refused` puts before the message. */
const fittedRefusal = (refusal: EditRefused, maxBytes: number) =>
  cutToFit(renderRefusal(refusal, maxBytes), maxBytes - `[${refusal.code}] `.length)

/** Adds what helps the model to try again: the current rows after an edit, or what a missing path probably meant. */
const withHelp = Effect.fnUntraced(function* (refusal: Refusal) {
  if (refusal instanceof EditRefused)
    return { code: refusal.code, message: fittedRefusal(refusal, yield* maxResultBytes).text }
  const files = yield* Effect.serviceOption(Files)
  if (!(refusal instanceof FileError) || refusal.reason !== "NotFound" || Option.isNone(files)) return refusal
  const hint = yield* describeNearMisses(files.value, refusal.path)
  return hint === "" ? refusal : { code: refusal.code, message: `${refusal.message} ${hint}` }
})

const countTokens = (measure: () => Spared) => counting((stats, by) => stats.call(by, { spared: measure() }))

/**
 * Runs a service and renders its data. This is the one step that records what the model is shown. The service calls
 * `deliver` before it lets go of the agent's ledger, so that one lock and one save cover the whole call.
 */
export const present = <Data, Value, E, R>(
  run: (deliver: Deliver<NoInfer<Data> | EditRefused>) => Effect.Effect<Data, E, R>,
  render: (data: Data, maxBytes: number) => Rendered<Value>,
  measure: (data: NoInfer<Data>, shown: Shown | undefined) => Spared = (_, shown) => measureHits(shown),
): Effect.Effect<Rendered<Value>, E, R> =>
  Effect.flatMap(maxResultBytes, (maxBytes) => {
    const fitted = (data: Data): Rendered<Value> => cutToFit(render(data, maxBytes), maxBytes)
    let delivered: { readonly data: Data; readonly rendered: Rendered<Value> } | undefined
    let refusalRows: Shown | undefined
    const deliver: Deliver<Data | EditRefused> = (data, record) => {
      if (data instanceof EditRefused) return record((refusalRows = fittedRefusal(data, maxBytes).shown))
      delivered = { data, rendered: fitted(data) }
      if (delivered.rendered.shown) record(delivered.rendered.shown)
    }
    // Data with no rows is not delivered. Nor is what a service falls back on when it cannot save the ledger.
    return Effect.matchEffect(run(deliver), {
      onSuccess: (data) => {
        const rendered = delivered && delivered.data === data ? delivered.rendered : fitted(data)
        return Effect.as(
          countTokens(() => measure(data, rendered.shown)),
          rendered,
        )
      },
      onFailure: (error) =>
        Effect.andThen(
          countTokens(() => measureChangeRows(refusalRows)),
          Effect.fail(error),
        ),
    })
  })

const plain = ({ code, message }: Refusal): Refusal => ({ code, message })

const PROBLEM_CHARS = 400

/** The argument comes first, since a host may show only the start of an error. */
const describeIssue = (issue: SchemaIssue.Issue): string =>
  SchemaIssue.makeFormatterStandardSchemaV1()(issue)
    .issues.map(({ path = [], message }) => (path.length > 0 ? `${path.map(String).join(".")}: ${message}` : message))
    .join("; ")

export const defineTool = <Input, Data, Services, Value = Data>(
  definition: ToolDefinition<Input, Data, Services, Value>,
): Tool<Value, Services> => {
  const { name, description, readOnly, input, repair = (args) => args, handle, render, measure, form } = definition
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

  const inputIn = Effect.fnUntraced(function* (args: unknown) {
    const given = argumentsIn(args, name)
    if (!given) return yield* bad("The arguments are not a JSON object.")
    const repaired = yield* Effect.try({
      try: () => repair(respell(given)),
      catch: (cause) => bad(describeCause(cause)),
    })
    return yield* Effect.mapError(decode(repaired), (error) => bad(describeIssue(error.issue)))
  })

  const preview = Effect.fn(`Tool.${name}.preview`)(
    function* (args: unknown): Effect.fn.Return<Preview, Refusal, Services> {
      const decoded = yield* inputIn(args)
      const ofPath = (refusal?: Refusal) => previewPath(decoded, "path" in inputSchema.properties, refusal)
      const found = yield* definition.preview ? Effect.catch(definition.preview(decoded), ofPath) : ofPath()
      return found.refusal ? withoutChanges(found.paths, plain(yield* withHelp(found.refusal))) : found
    },
    Effect.catchDefect((defect) => reportDefect(name, defect)),
    Effect.catch((refusal) => Effect.succeed(withoutChanges([], plain(refusal)))),
  )

  const answer = Effect.fnUntraced(
    function* (args: unknown, onInput: (input: Input) => void): Effect.fn.Return<Outcome<Value>, Refusal, Services> {
      const decoded = yield* inputIn(args)
      onInput(decoded)
      const { value, text } = yield* present(
        (deliver) => handle(decoded, deliver),
        (data: Data, maxBytes: number) => {
          const rendered = render(data, decoded, maxBytes)
          return typeof rendered === "string" ? { value: data as unknown as Value, text: rendered } : rendered
        },
        measure && ((data, shown) => measure(data, shown, decoded)),
      )
      return { isError: false, text, value }
    },
    Effect.catch((refusal) => Effect.flatMap(withHelp(refusal), Effect.fail)),
    instrumented(name),
    Effect.catch((refusal) => Effect.map(maxResultBytes, (maxBytes) => cutToFit(refused(refusal), maxBytes))),
  )

  const call = Effect.fnUntraced(function* (args: unknown) {
    let input: Input | undefined
    const outcome = yield* answer(args, (decoded) => (input = decoded))
    if (!outcome.isError && !form) return outcome
    yield* counting((stats, by) =>
      stats.call(by, {
        refusal: outcome.isError ? outcome.value.code : undefined,
        edit: form && { form: input === undefined ? "malformed" : form(input), path: fileNamedBy(args)[0] ?? "" },
      }),
    )
    return outcome
  })
  return { name, description, readOnly, inputSchema, call, preview }
}
