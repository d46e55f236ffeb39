/**
 * Changes files for an agent. A call changes exactly the lines that the agent was shown under its anchors, or nothing,
 * and can be undone to the byte. It holds the files' locks, and compares their content rather than their tokens.
 */
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { hash } from "node:crypto"
import { Caller } from "../../ports/Caller.ts"
import type { NotEncodable, NotText } from "../../text/encodings.ts"
import { type FileError, type FileRef, Files } from "../../ports/Files.ts"
import { VersionTokens } from "../../cache/VersionTokens.ts"
import type { StoreError } from "../../platform/sqlite/database.ts"
import type { Settings } from "../../settings/Settings.ts"
import type { Outlines } from "../../syntax/Outlines.ts"
import type { AgentLedger } from "../ledger/AgentLedger.ts"
import { fromContent, fromHunks, viewOfNothing } from "./changes.ts"
import { type ChangeResult, checkHostKeeps, makeCommit, unchanged } from "./commit.ts"
import { type Edit, type EditRefused, MAX_EDITS, MAX_FILES, pathsOf, refuse } from "./edits.ts"
import { Journal } from "../undo/Journal.ts"
import { Ledger } from "../ledger/Ledger.ts"
import { planEdits } from "./plan.ts"
import { refusal } from "./report.ts"
import { Obstacle, Target } from "./Target.ts"
import { lastChange, revertAll, toRevert } from "../undo/undoing.ts"
import { UndoLog } from "../undo/UndoLog.ts"

export type EditError = EditRefused | FileError | NotText | NotEncodable | StoreError

type Changing<A = ChangeResult> = Effect.Effect<A, EditError, Files | Caller>

export interface EditorService {
  /** Makes all of `edits` or none. Every anchor refers to the files as they are before the call. */
  readonly edit: (edits: readonly [Edit, ...Array<Edit>]) => Changing
  /**
   * Creates a file, or replaces one that the agent has seen all of, in its encoding and with its line endings and BOM.
   * With `hostGuards`, the host decides about a file of which Belay has shown the agent nothing.
   */
  readonly write: (path: string, content: string, options?: { readonly hostGuards?: boolean }) => Changing
  /** Takes back the agent's latest change to `path`, in every file that the change touched. */
  readonly undo: (path: string) => Changing
}

/** Somebody who takes no lock can write between our read and our write; the call then starts again. */
const RESTARTS = 3
const NO_OPS_ALLOWED = 2

const noOp = (
  ledger: AgentLedger,
  edits: ReadonlyArray<Edit>,
  path: string,
  remarks: Iterable<string>,
): Effect.Effect<ChangeResult, EditRefused> => {
  const request = hash("sha256", JSON.stringify(edits))
  ledger.noOp = { request, times: ledger.noOp.request === request ? ledger.noOp.times + 1 : 1 }
  return ledger.noOp.times > NO_OPS_ALLOWED
    ? refuse(
        "E_NOOP_LOOP",
        `This edit was sent ${ledger.noOp.times} times and changes nothing: ${path} already has that text. Move on, or send other text.`,
      )
    : Effect.succeed(unchanged(path, [`No change (no-op): ${path} already has that text.`, ...remarks].join("\n")))
}

const make = Effect.gen(function* () {
  const [ledgers, undoLog, journal, tokens] = [yield* Ledger, yield* UndoLog, yield* Journal, yield* VersionTokens]
  const commit = yield* makeCommit

  const changing = <A>(
    files: ReadonlyArray<FileRef>,
    body: (ledger: AgentLedger) => Changing<A>,
    restarts = RESTARTS,
  ): Changing<A> =>
    Effect.retry(Effect.andThen(journal.recover, ledgers.use(files, body)), {
      while: (error) => error._tag === "FileError" && error.reason === "Changed",
      times: restarts,
    })

  const open = (ledger: AgentLedger, file: FileRef, encoding?: string) =>
    Effect.flatMap(tokens.stamp(file), (stamp) => ledgers.open(ledger, file, stamp, { encoding }))

  const edit: EditorService["edit"] = Effect.fnUntraced(function* (edits) {
    const paths = pathsOf(edits)
    if (edits.length > MAX_EDITS || paths.length > MAX_FILES) {
      return yield* refuse(
        "E_TOO_LARGE",
        `One call takes ${MAX_EDITS} edits in ${MAX_FILES} files. Send them in several.`,
      )
    }
    const files = new Map<string, FileRef>()
    for (const path of paths) files.set(path, yield* (yield* Files).resolve(path))
    const { path } = files.get(edits[0].path)!

    const attempt = Effect.fnUntraced(function* (ledger: AgentLedger) {
      const targets = new Map<string, Target>()
      for (const file of files.values()) {
        if (!targets.has(file.key)) targets.set(file.key, new Target(file, yield* open(ledger, file), ledger))
      }
      const { hunks, obstacles, remarks } = planEdits(edits, (named) => targets.get(files.get(named)!.key)!)
      if (obstacles.size > 0) return yield* refusal(ledger, obstacles, edits.length)
      const planned = yield* Effect.forEach(hunks, ([{ file, stored }, inOrder]) => fromHunks(file, stored, inOrder))
      const changes = planned.filter(({ before, after }) => !before.raw.equals(after.raw))
      if (changes.length === 0) return yield* noOp(ledger, edits, path, remarks)
      ledger.noOp = { request: "", times: 0 }
      return yield* commit(ledger, changes, { kind: "edit", path, verb: "Edited", remarks })
    })
    return yield* changing([...files.values()], attempt)
  })

  const write: EditorService["write"] = Effect.fnUntraced(function* (path, content, { hostGuards = false } = {}) {
    const files = yield* Files
    const file = yield* files.resolve(path)
    const attempt = Effect.fnUntraced(function* (ledger: AgentLedger) {
      const exists = (yield* files.stat(file)) !== undefined
      const view = exists ? yield* open(ledger, file) : viewOfNothing(file)
      yield* checkHostKeeps(file.path, view.document)
      const target = new Target(file, view, ledger)
      let remarks: Array<string>
      try {
        remarks = target.checkText(content, { start: 0, end: view.document.lineCount })
        if (!hostGuards || !target.view.unread) target.checkSeenWhole()
      } catch (thrown) {
        if (thrown instanceof Obstacle) return yield* refusal(ledger, new Map([[0, thrown]]), 1)
        throw thrown
      }
      const change = yield* fromContent(file, view, content)
      if (exists && !hostGuards && change.after.raw.equals(change.before.raw)) {
        const isAsSent = change.after.bytes.equals(Buffer.from(content))
        const kept = isAsSent ? "" : " Its line endings and BOM are kept; convert them with a shell command."
        return unchanged(file.path, `No change (no-op): ${file.path} already has that content.${kept}`)
      }
      // A refusal's rows may have shown the agent the last outside change, and the host's guard has yet to hear of it.
      if (exists && hostGuards && !target.view.unread) (yield* Caller).observed?.(file, view.version)
      const occasion = {
        kind: "write",
        path: file.path,
        remarks,
        ...(!hostGuards && { verb: exists ? "Wrote" : "Created" }),
      } as const
      const made = ledger.byHost ? { ...change, view: ledger.host.afterWrite(view, change.after) } : change
      return yield* commit(ledger, [made], occasion)
    })
    // A host's own write can be run only once.
    return yield* changing([file], attempt, hostGuards ? 0 : RESTARTS)
  })

  const undo: EditorService["undo"] = Effect.fnUntraced(function* (named) {
    const files = yield* Files
    const { key, path } = yield* files.resolve(named)
    // Which files to lock is known only from the entry, and another call may take or cover it before they are locked.
    for (;;) {
      const { id, steps } = yield* lastChange(undoLog, key, path)
      const refs = yield* Effect.forEach(steps, (step) => files.resolve(step.key))
      const attempt = Effect.fnUntraced(function* (ledger: AgentLedger) {
        if ((yield* undoLog.latest(key))?.id !== id) return undefined
        const targets = yield* Effect.forEach(steps, (step, index) =>
          toRevert(
            { undoLog, id, named: { key, path } },
            refs[index]!,
            step,
            open(ledger, refs[index]!, step.encoding ?? "utf-8"),
          ),
        )
        return yield* revertAll(ledger, path, targets.flat(), commit, Effect.ignore(undoLog.remove(id)))
      })
      const result = yield* changing(refs, attempt)
      if (result) return result
    }
  })

  return Editor.of({ edit, write, undo })
})

export class Editor extends Context.Service<Editor, EditorService>()("dsh-belay/hashline/Editor") {
  static readonly layer: Layer.Layer<Editor, never, Settings | Ledger | UndoLog | Journal | VersionTokens | Outlines> =
    Layer.effect(Editor, make)
}
