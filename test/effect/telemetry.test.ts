import { expect, it, onTestFinished, vi } from "@effect/vitest"
import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Logger from "effect/Logger"
import * as Metric from "effect/Metric"
import * as Option from "effect/Option"
import * as Tracer from "effect/Tracer"
import { Caller, editTool, Files, layer, MemoryFiles, readTool } from "../../adapters/effect/index.ts"
import { folderWith } from "../files/support.ts"
import { anchorOf } from "../support/belay.ts"

const belay = () =>
  Layer.mergeAll(
    layer({ home: folderWith(), config: { syntax_check: false } }),
    MemoryFiles.layer({ "a.ts": "one\ntwo\n" }),
    Layer.succeed(Caller, { agent: "main", root: "/" }),
    Layer.succeed(Metric.MetricRegistry, new Map()),
  )

const read = readTool.call({ file_path: "a.ts" })
const edit = (anchor) => editTool.call({ file_path: "a.ts", edits: [[anchor, anchor, "2"]] })

const pathOf = (span) =>
  Option.match(span.parent, { onNone: () => "", onSome: (parent) => `${pathOf(parent)} > ` }) + span.name

/** The outcome of `call`, and the spans that it made. */
const traced = Effect.fnUntraced(function* (call) {
  const spans = []
  const tracer = Tracer.make({ span: (options) => spans[spans.push(new Tracer.NativeSpan(options)) - 1] })
  return { outcome: yield* Effect.withTracer(call, tracer), spans }
})

it.live("a read and an edit each have a span, with those of the services inside it", () =>
  Effect.gen(function* () {
    const reading = yield* traced(read)
    const editing = yield* traced(edit(anchorOf(reading.outcome, "two")))
    const [ofRead, ofEdit] = [reading, editing].map(({ spans }) => spans.map(pathOf))
    expect(ofRead).toEqual(
      expect.arrayContaining([
        "Tool.read",
        "Tool.read > Reader.read",
        "Tool.read > Reader.read > Ledger.use > ReadCache.through > Ledger.open",
      ]),
    )
    expect(ofEdit).toEqual(
      expect.arrayContaining([
        "Tool.edit",
        "Tool.edit > Editor.edit",
        ...["Ledger.open", "UndoLog.record", "Journal.writeAll", "LedgerStore.save"].map(
          (name) => `Tool.edit > Editor.edit > Ledger.use > ${name}`,
        ),
      ]),
    )

    const refused = yield* traced(readTool.call({ file_path: "missing.ts" }))
    expect(refused.spans[0].attributes.get("code")).toBe("E_NOT_FOUND")
  }).pipe(Effect.provide(belay())),
)

it.live("counts calls by tool, refusals by code, and cache lookups by result", () =>
  Effect.gen(function* () {
    yield* read
    yield* edit(anchorOf(yield* read, "two"))
    yield* read
    yield* editTool.call("not arguments")
    yield* readTool.call({ file_path: "missing.ts" })
    const counts = (yield* Metric.snapshot).map(({ id, attributes = {}, state }) => [
      [id, ...Object.values(attributes)].join(" "),
      state.count,
    ])
    expect(Object.fromEntries(counts)).toEqual({
      "belay_tool_calls read": 4,
      "belay_tool_calls edit": 2,
      "belay_refusals edit E_BAD_ARGUMENTS": 1,
      "belay_refusals read E_NOT_FOUND": 1,
      "belay_cache_lookups miss": 1,
      "belay_cache_lookups hit": 1,
      "belay_cache_lookups stale": 1,
    })
  }).pipe(Effect.provide(belay())),
)

const bug = new TypeError("a bug")
const buggyRead = Effect.provideService(read, Files, { ...MemoryFiles.make(), resolve: () => Effect.die(bug) })

it.live("logs a defect as an error with its cause, and a refusal not at all", () =>
  Effect.gen(function* () {
    const logged = []
    const logger = Logger.layer([Logger.make(({ logLevel, cause }) => logged.push([logLevel, Cause.squash(cause)]))])
    yield* Effect.provide(readTool.call({ file_path: "missing.ts" }), logger)
    const { text } = yield* Effect.provide(buggyRead, logger)
    expect(text).toBe("[E_INTERNAL] read failed inside Belay: a bug. Try again.")
    expect(logged).toEqual([["Error", bug]])
  }).pipe(Effect.provide(belay())),
)

it.live("with Effect's default logger, a defect goes to stderr and not to stdout", () =>
  Effect.gen(function* () {
    const [stdout, stderr] = ["log", "error"].map((method) => vi.spyOn(console, method).mockReturnValue())
    onTestFinished(() => void vi.restoreAllMocks())
    yield* buggyRead
    expect(stdout).not.toHaveBeenCalled()
    expect(stderr.mock.calls.join()).toMatch(/ERROR.*read failed inside Belay/)
  }).pipe(Effect.provide(belay())),
)
