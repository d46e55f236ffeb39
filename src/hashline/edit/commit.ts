/** The one way that a plan reaches the disk, the ledger and the undo log. */
import * as Effect from "effect/Effect"
import { Caller } from "../../ports/Caller.ts"
import { Settings } from "../../settings/Settings.ts"
import type { AgentLedger } from "../ledger/AgentLedger.ts"
import { type Deliver, Delivery } from "../ledger/Delivery.ts"
import type { List } from "../tracking/Ranges.ts"
import { Journal } from "../undo/Journal.ts"
import { UndoLog } from "../undo/UndoLog.ts"
import type { Change } from "./changes.ts"
import type { SyntaxChecks } from "./checks/checkTiming.ts"
import { type SyntaxFinding, syntaxFinding } from "./checks/syntaxFinding.ts"
import { type FileDiff, withDiffs } from "./diffs.ts"
import { EditRefused, refuse } from "./edits.ts"
import { areFewPlaces, type ChangedPlace, Excerpts, joined } from "./excerpts.ts"
import { adviceToRetry, keepContent } from "./keptContent.ts"
import { explainRefusal, type Plan, type WritePlan } from "./plan.ts"
import { fingerprintOf, versionsIn } from "./preview.ts"

export interface ChangedFile {
  readonly path: string
  readonly created: boolean
  readonly renamedFrom: string | undefined
  /** How many replacements `every` made in it. */
  readonly replaced: number | undefined
  /** Whether it is only named or counted, and so has no `places`. */
  readonly isQuiet: boolean
  readonly places: List<ChangedPlace>
  readonly syntax: SyntaxFinding | undefined
  /** For `unseenBesides`: which of the changes that others made are still unseen depends on the rows that get shown. */
  readonly changeMarks: Int32Array
}

/** What an edit, a write or an undo did. */
export interface Committed {
  readonly kind: WritePlan["kind"]
  /** The file that the call named. */
  readonly path: string
  readonly changed: boolean
  /** Every file that was written. */
  readonly paths: ReadonlyArray<string>
  /** Those of them that are still there. */
  readonly files: ReadonlyArray<ChangedFile>
  /** The others. */
  readonly removed: ReadonlyArray<string>
  /** Warnings about the new text. */
  readonly remarks: ReadonlyArray<string>
  /** Set if a write changed nothing only because a file keeps its line endings and BOM. */
  readonly keptEndings?: boolean | undefined
  /** One for each of `paths`. A large one is worked out when this is first read. */
  readonly diffs: ReadonlyArray<FileDiff>
}

export type DeliverChange = Deliver<Committed | EditRefused>

const REFUSAL_CONTEXT = 2

const refusalWithRows = (delivery: Delivery, plan: Extract<Plan, { _tag: "Refuse" }>): EditRefused => {
  const excerpts = new Excerpts(delivery)
  const byTarget = Map.groupBy(plan.problems.values(), ({ target }) => target)
  const files = [...byTarget].flatMap(([{ file, stored }, problems]) => {
    const spans = problems.flatMap(({ lines }) => lines)
    return spans.length > 0 ? [{ path: file.path, excerpts: excerpts.around(stored, spans, REFUSAL_CONTEXT) }] : []
  })
  return new EditRefused({ ...explainRefusal(plan), advice: plan.retry && adviceToRetry(plan.retry.kept), files })
}

const checkAsPreviewed = Effect.fnUntraced(function* (plan: Plan) {
  const { fingerprint } = yield* Caller
  const files = fingerprint === undefined ? [] : versionsIn(plan)
  if (files.length === 0 || fingerprint === fingerprintOf(files)) return
  const paths = files.map(({ path }) => path).join(", ")
  const message = `The change to ${paths} is not the one that was previewed. Nothing was written. Send the call again.`
  return yield* refuse("E_PREVIEW_STALE", message)
})

export const makeCommit = Effect.fnUntraced(function* (syntaxChecks: SyntaxChecks) {
  const { values: settings } = yield* Settings
  const [undoLog, journal] = [yield* UndoLog, yield* Journal]

  const forget = (entry: string) => Effect.ignore(undoLog.remove(entry))

  const writeAll = (changes: ReadonlyArray<Change>) =>
    journal.writeAll(
      changes.map(({ file, after, expected, patch, removes, mode }) => ({
        file,
        bytes: removes ? undefined : after.raw,
        expected,
        mode,
        wayBack: patch,
      })),
    )

  /** Undo is recorded first: a change that could not be taken back is not made. */
  const writeUndoably = Effect.fnUntraced(function* (changes: ReadonlyArray<Change>, salt: number) {
    const steps = changes.map(({ file, before, after, expected, patch, ranges, ...change }) => {
      const { lineRuns, replacedCells, removes: removed, mode, replaced, isQuiet } = change
      const state = { created: expected === undefined, removed, mode, encoding: before.encoding ?? after.encoding }
      return {
        key: file.key,
        patch: patch(),
        ...state,
        salt,
        lineRuns,
        replacedCells,
        spots: ranges,
        replaced,
        isQuiet,
      }
    })
    const id = yield* undoLog.record(steps)
    return yield* Effect.onError(writeAll(changes), () => forget(id))
  })

  const write = Effect.fnUntraced(function* (ledger: AgentLedger, plan: WritePlan, deliver?: DeliverChange) {
    const { kind, path, changes, remarks, undoes } = plan
    const { observed } = yield* Caller
    if (kind === "edit") ledger.noOp = { request: "", times: 0 }
    if (plan.tellsHost) for (const { file, expected } of changes) observed?.(file, expected)
    const checked = yield* syntaxChecks.begin(kind !== "undo" && settings.syntax_check ? changes : [], kind === "write")

    return yield* Effect.gen(function* () {
      const versions = yield* kind === "undo" ? writeAll(changes) : writeUndoably(changes, ledger.pool.salt)
      if (undoes !== undefined) yield* forget(undoes)
      const verdicts = yield* checked
      const delivery = new Delivery(ledger)
      const excerpts = new Excerpts(delivery)
      const places = changes.map((change) => (change.isQuiet ? [] : joined((change.renamed ?? change).ranges)))
      const showsRows = areFewPlaces(places)
      const files = changes.flatMap((change, index): Array<ChangedFile> => {
        const { file, view, expected, renamed, replaced, isQuiet = false } = change
        const { before, lineRuns } = renamed ?? change
        ledger.host.carry(before, view.document)
        if (ledger.byHost) ledger.host.hideFromModel(view, before.lineCount, lineRuns)
        view.version = versions[index]
        // A file of which the agent has been shown nothing stays unread, whatever it has replaced there.
        if (!isQuiet || !view.unread) ledger.keep(view)
        if (isQuiet || !showsRows) ledger.noteChangeWithoutRows(view.key)
        return change.removes
          ? []
          : [
              {
                path: file.path,
                created: expected === undefined && !renamed,
                renamedFrom: renamed?.file.path,
                replaced,
                isQuiet,
                places: showsRows
                  ? excerpts.ofChanges(view, places[index]!, (cell) => ledger.reached(cell))
                  : places[index]!,
                syntax: syntaxFinding(delivery, view, verdicts[index]),
                changeMarks: ledger.changeMarks(view),
              },
            ]
      })
      const paths = changes.map(({ file }) => file.path)
      const removed = changes.filter(({ removes }) => removes).map(({ file }) => file.path)
      const committed: Committed = withDiffs(
        { kind, path, changed: true, paths, files, removed, remarks },
        versionsIn(plan),
      )
      delivery.send(committed, deliver)
      for (const { file, view, isQuiet } of changes) {
        const isUnread = isQuiet && ledger.asSeenByCaller(view).unread
        if (!isUnread && ledger.unseenChanges(view).length === 0) observed?.(file, view.version)
      }
      return committed
    }).pipe(Effect.uninterruptible)
  })

  return Effect.fnUntraced(function* (ledger: AgentLedger, plan: Plan, deliver?: DeliverChange) {
    yield* checkAsPreviewed(plan)
    switch (plan._tag) {
      case "Write":
        return yield* write(ledger, plan, deliver)
      case "NoOp": {
        const { path, repeats, refusal, remarks, keptEndings } = plan
        if (repeats) ledger.noOp = repeats
        if (refusal) return yield* refusal
        const kind = repeats ? "edit" : "write"
        return {
          kind,
          path,
          changed: false,
          paths: [],
          files: [],
          removed: [],
          remarks,
          keptEndings,
          diffs: [],
        } satisfies Committed
      }
      case "AlreadyUndone":
        yield* forget(plan.undoes)
        return yield* plan.refusal
      default: {
        if (plan.retry?.kept) keepContent(ledger, plan.retry.kept)
        const delivery = new Delivery(ledger)
        return yield* delivery.send(refusalWithRows(delivery, plan), deliver)
      }
    }
  })
})
