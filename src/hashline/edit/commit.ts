/** The one way that a plan reaches the disk, the ledger and the undo log. */
import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import { hash } from "node:crypto"
import { Caller } from "../../ports/Caller.ts"
import { Files } from "../../ports/Files.ts"
import { Settings } from "../../settings/Settings.ts"
import { Outlines } from "../../syntax/Outlines.ts"
import type { AgentLedger } from "../ledger/AgentLedger.ts"
import { Journal } from "../undo/Journal.ts"
import { alreadyUndone } from "../undo/undoing.ts"
import { UndoLog } from "../undo/UndoLog.ts"
import { type CardDiff, cardDiffs } from "./cardDiffs.ts"
import type { Change } from "./changes.ts"
import { checkSyntax } from "./checks/syntaxCheck.ts"
import { type Edit, refuse } from "./edits.ts"
import type { Plan, WritePlan } from "./plan.ts"
import { describeUnseen, refusal, Report } from "./report.ts"

/** What `edit`, `write` and `undo_last_edit` give. */
export interface ChangeResult {
  /** The file that the call named. */
  readonly path: string
  readonly changed: boolean
  /** Every file that was written. */
  readonly paths: ReadonlyArray<string>
  /** The model's text. */
  readonly report: string
  /** At most 40 lines of the change, for a host that draws it. */
  readonly diffs: ReadonlyArray<CardDiff>
}

const NO_OPS_ALLOWED = 2

/** Counts an edit that changes nothing, and refuses one that keeps coming. */
const countNoOp = (ledger: AgentLedger, edits: ReadonlyArray<Edit>, path: string) => {
  const request = hash("sha256", JSON.stringify(edits))
  const times = ledger.noOp.request === request ? ledger.noOp.times + 1 : 1
  ledger.noOp = { request, times }
  const message = `This edit was sent ${times} times and changes nothing: ${path} already has that text. Move on, or send other text.`
  return times > NO_OPS_ALLOWED ? refuse("E_NOOP_LOOP", message) : Effect.void
}

export const makeCommit = Effect.gen(function* () {
  const { values: settings } = yield* Settings
  const [undoLog, journal, outlines] = [yield* UndoLog, yield* Journal, yield* Outlines]

  const forget = (entry: string) => Effect.ignore(undoLog.remove(entry))

  const writeAll = (changes: ReadonlyArray<Change>) =>
    journal.writeAll(
      changes.map(({ file, after, expected, patch }) => ({ file, bytes: after.raw, expected, wayBack: patch })),
    )

  /** Undo is recorded first: a change that could not be taken back is not made. */
  const writeUndoably = Effect.fnUntraced(function* (changes: ReadonlyArray<Change>, salt: number) {
    const steps = changes.map(({ file, before, expected, patch, lineRuns, replacedCells, ranges }) => {
      const created = expected === undefined
      const { encoding } = before
      return { key: file.key, patch: patch(), created, encoding, salt, lineRuns, replacedCells, spots: ranges }
    })
    const id = yield* undoLog.record(steps)
    return yield* Effect.onError(writeAll(changes), () => forget(id))
  })

  const write = Effect.fnUntraced(function* (ledger: AgentLedger, plan: WritePlan) {
    const { kind, path, changes, verb, remarks, undoes } = plan
    const { observed } = yield* Caller
    if (kind === "edit") ledger.noOp = { request: "", times: 0 }
    if (plan.tellsHost) for (const { file, expected } of changes) observed?.(file, expected)
    // The parser has a process of its own, so it works while the files are written.
    const checking = yield* Effect.forEach(kind !== "undo" && settings.syntax_check ? changes : [], (change) =>
      checkSyntax(outlines, change.file.key, change),
    ).pipe(Effect.forkChild({ startImmediately: true }))

    return yield* Effect.gen(function* () {
      const versions = yield* kind === "undo" ? writeAll(changes) : writeUndoably(changes, ledger.pool.salt)
      if (undoes !== undefined) yield* forget(undoes)
      const verdicts = yield* Fiber.join(checking)
      const report = new Report(ledger)
      changes.forEach(({ file, before, view, ranges, lineRuns }, index) => {
        ledger.host.carry(before, view.document)
        if (ledger.byHost) ledger.host.hideFromModel(view, before.lineCount, lineRuns)
        view.version = versions[index]
        ledger.keep(view)
        if (verb) report.say(`${verb} ${file.path}`)
        report.changes(file, view, ranges, kind !== "write")
        const verdict = verdicts[index]
        if (typeof verdict === "string") report.say(`Syntax not checked: ${verdict}.`)
        else if (verdict) {
          const line = Math.min(verdict.line, view.document.lineCount)
          report.say(`The ${kind} was made, but added a syntax error: ${verdict.message}`)
          report.current(file, view, [{ start: line - 1, end: line }], 0)
        }
        const unseen = ledger.unseenChanges(view)
        if (unseen.length === 0) observed?.(file, view.version)
        else report.say(describeUnseen(unseen))
      })
      for (const remark of remarks) report.say(remark)
      const paths = changes.map(({ file }) => file.path)
      return { path, changed: true, paths, report: report.toString(), diffs: cardDiffs(changes) } satisfies ChangeResult
    }).pipe(Effect.uninterruptible)
  })

  return Effect.fnUntraced(function* (ledger: AgentLedger, plan: Plan) {
    switch (plan._tag) {
      case "Write":
        return yield* write(ledger, plan)
      case "Remove": {
        const { file, view, undoes } = plan
        const { path } = file
        yield* Effect.uninterruptible(Effect.andThen((yield* Files).remove!(file, view.version!), forget(undoes)))
        const report = `Undid the creation of ${path}; it is removed.`
        return { path, changed: true, paths: [path], report, diffs: [] } satisfies ChangeResult
      }
      case "NoOp":
        if (plan.edits) yield* countNoOp(ledger, plan.edits, plan.path)
        return { path: plan.path, changed: false, paths: [], report: plan.report, diffs: [] } satisfies ChangeResult
      case "AlreadyUndone":
        yield* forget(plan.undoes)
        return yield* alreadyUndone(plan.path)
      default:
        return yield* refusal(ledger, plan.problems, plan.total)
    }
  })
})
