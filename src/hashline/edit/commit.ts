/** The one way that a change reaches the disk and the ledger, and is reported. */
import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import { Caller } from "../../ports/Caller.ts"
import type { Document } from "../../text/Document.ts"
import { isUtf8Text, NotEncodable } from "../../text/encodings.ts"
import { Files } from "../../ports/Files.ts"
import { Settings } from "../../settings/Settings.ts"
import { Outlines } from "../../syntax/Outlines.ts"
import type { AgentLedger } from "../ledger/AgentLedger.ts"
import { type CardDiff, cardDiffs } from "./cardDiffs.ts"
import type { Change } from "./changes.ts"
import { EditRefused } from "./edits.ts"
import { Journal } from "../undo/Journal.ts"
import { MAX_EDIT_BYTES } from "../ledger/Ledger.ts"
import { describeUnseen, Report } from "./report.ts"
import { checkSyntax } from "./checks/syntaxCheck.ts"
import { UndoLog } from "../undo/UndoLog.ts"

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

export interface Occasion {
  readonly kind: "edit" | "write" | "undo"
  readonly path: string
  /** Stands before each file's path in the report. With none, the report is only rows. */
  readonly verb?: string
  readonly remarks?: Iterable<string>
}

export const unchanged = (path: string, report: string): ChangeResult => ({
  path,
  changed: false,
  paths: [],
  report,
  diffs: [],
})

/** Refuses a file whose bytes the host could not write, or could not write back for an undo. */
export const checkHostKeeps = Effect.fnUntraced(function* (path: string, { encoding, raw }: Document) {
  if (encoding !== undefined && (yield* Files).utf8Only && !isUtf8Text(raw)) {
    const why = "this host writes only UTF-8. Convert the file first, or change it with a shell command"
    return yield* new NotEncodable({ path, encoding, why })
  }
})

const checkFits = Effect.fnUntraced(function* ({ file: { path }, before, after }: Change) {
  if (after.raw.length > MAX_EDIT_BYTES) {
    return yield* new EditRefused({
      code: "E_TOO_LARGE",
      explanation: `${path} would be over 64 MiB. Nothing was written.`,
    })
  }
  yield* checkHostKeeps(path, before)
  yield* checkHostKeeps(path, after)
})

export const makeCommit = Effect.gen(function* () {
  const { values: settings } = yield* Settings
  const [undoLog, journal, outlines] = [yield* UndoLog, yield* Journal, yield* Outlines]

  const writeAll = (changes: ReadonlyArray<Change>) =>
    journal.writeAll(
      changes.map(({ file, after, expected, patch }) => ({ file, bytes: after.raw, expected, wayBack: patch })),
    )

  /** Undo is recorded first: a change that could not be taken back is not made. */
  const writeUndoably = Effect.fnUntraced(function* (changes: ReadonlyArray<Change>, salt: number) {
    const steps = changes.map(({ file, before, expected, patch, lineRuns, replacedCells, spots }) => {
      const created = expected === undefined
      return { key: file.key, patch: patch(), created, encoding: before.encoding, salt, lineRuns, replacedCells, spots }
    })
    const id = yield* undoLog.record(steps)
    return yield* Effect.onError(writeAll(changes), () => Effect.ignore(undoLog.remove(id)))
  })

  return Effect.fnUntraced(function* (ledger: AgentLedger, changes: ReadonlyArray<Change>, occasion: Occasion) {
    const { kind, path, verb, remarks = [] } = occasion
    const { observed } = yield* Caller
    for (const change of changes) yield* checkFits(change)
    // The parser has a process of its own, so it works while the files are written.
    const checking = yield* Effect.forEach(kind !== "undo" && settings.syntax_check ? changes : [], (change) =>
      checkSyntax(outlines, change.file.key, change),
    ).pipe(Effect.forkChild({ startImmediately: true }))

    return yield* Effect.gen(function* () {
      const versions = yield* kind === "undo" ? writeAll(changes) : writeUndoably(changes, ledger.pool.salt)
      const verdicts = yield* Fiber.join(checking)
      const report = new Report(ledger)
      changes.forEach(({ file, before, view, spots, lineRuns }, index) => {
        ledger.host.carry(before, view.document)
        if (ledger.byHost) ledger.host.hideFromModel(view, before.lineCount, lineRuns)
        view.version = versions[index]
        ledger.keep(view)
        if (verb) report.say(`${verb} ${file.path}`)
        report.changes(file, view, spots, kind !== "write")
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
})

export type Commit = Effect.Success<typeof makeCommit>
