/**
 * Changes files for an agent. A call changes exactly the lines that the agent was shown under its anchors, or nothing,
 * and can be undone to the byte. It holds the files' locks, and compares their content rather than their tokens.
 */
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { hash } from "node:crypto"
import type { Caller } from "../calls/Caller.ts"
import type { NotEncodable, NotText } from "../files/encodings.ts"
import { type FileError, type FileRef, Files } from "../files/Files.ts"
import { VersionTokens } from "../files/VersionTokens.ts"
import type { StoreError } from "../store/database.ts"
import type { Settings } from "../store/Settings.ts"
import type { Outlines } from "../syntax/Outlines.ts"
import type { AgentLedger } from "./AgentLedger.ts"
import { fromContent, fromHunks, fromUndo, viewOfNothing } from "./changes.ts"
import { type ChangeResult, makeCommit, unchanged } from "./commit.ts"
import { type Edit, type EditCode, EditRefused, MAX_EDITS, MAX_FILES, pathsOf } from "./edits.ts"
import { Journal } from "./Journal.ts"
import { Ledger } from "./Ledger.ts"
import { revert } from "./patch.ts"
import { planEdits } from "./plan.ts"
import { refusal } from "./report.ts"
import { Obstacle, Target } from "./Target.ts"
import { type UndoEntry, UndoLog, type UndoStep } from "./UndoLog.ts"

export type EditError = EditRefused | FileError | NotText | NotEncodable | StoreError

type Changing = Effect.Effect<ChangeResult, EditError, Files | Caller>

export interface EditorService {
  /** Makes all of `edits` or none. Every anchor refers to the files as they are before the call. */
  readonly edit: (edits: readonly [Edit, ...Array<Edit>]) => Changing
  /** Creates a file, or replaces one that the agent has seen all of. With `hostGuards`, the host decides that. */
  readonly write: (path: string, content: string, options?: { readonly hostGuards?: boolean }) => Changing
  /** Takes back the agent's latest change to `path`, in every file that the change touched. */
  readonly undo: (path: string) => Changing
}

/** Somebody who takes no lock can write between our read and our write; the call then starts again. */
const RESTARTS = 3
const NO_OPS_ALLOWED = 2

const refuse = (code: EditCode, explanation: string): EditRefused => new EditRefused({ code, explanation })

const noOp = (
  ledger: AgentLedger,
  edits: ReadonlyArray<Edit>,
  path: string,
): Effect.Effect<ChangeResult, EditRefused> => {
  const request = hash("sha256", JSON.stringify(edits))
  ledger.noOp = { request, times: ledger.noOp.request === request ? ledger.noOp.times + 1 : 1 }
  return ledger.noOp.times > NO_OPS_ALLOWED
    ? refuse(
        "E_NOOP_LOOP",
        `This edit was sent ${ledger.noOp.times} times and changes nothing: ${path} already has that text. Move on, or send other text.`,
      )
    : Effect.succeed(unchanged(path, `No change (no-op): ${path} already has that text.`))
}

const make = Effect.gen(function* () {
  const [ledgers, undoLog, journal, tokens] = [yield* Ledger, yield* UndoLog, yield* Journal, yield* VersionTokens]
  const commit = yield* makeCommit

  const changing = (
    files: ReadonlyArray<FileRef>,
    body: (ledger: AgentLedger) => Changing,
    restarts = RESTARTS,
  ): Changing =>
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
      const planned = yield* Effect.forEach(hunks, ([{ file, view }, inOrder]) => fromHunks(file, view, inOrder))
      const changes = planned.filter(({ before, after }) => !before.raw.equals(after.raw))
      if (changes.length === 0) return yield* noOp(ledger, edits, path)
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
      const view = exists ? yield* open(ledger, file, hostGuards ? "utf-8" : undefined) : viewOfNothing(file)
      const target = new Target(file, view, ledger)
      try {
        target.checkText(content)
        if (!hostGuards) target.checkSeenWhole()
      } catch (thrown) {
        if (thrown instanceof Obstacle) return yield* refusal(ledger, new Map([[0, thrown]]), 1)
        throw thrown
      }
      const change = yield* fromContent(file, view, content)
      if (exists && !hostGuards && change.after.raw.equals(change.before.raw)) {
        return unchanged(file.path, `No change (no-op): ${file.path} already has that content.`)
      }
      const occasion = {
        kind: "write",
        path: file.path,
        ...(!hostGuards && { verb: exists ? "Wrote" : "Created" }),
      } as const
      return yield* commit(ledger, [change], occasion)
    })
    // A host's own write can be run only once.
    return yield* changing([file], attempt, hostGuards ? 0 : RESTARTS)
  })

  /** The file as the step left it, and the bytes that it had before. */
  const reopen = Effect.fnUntraced(function* (ledger: AgentLedger, id: string, file: FileRef, step: UndoStep) {
    const view = yield* open(ledger, file, step.encoding ?? "utf-8").pipe(
      Effect.catchIf(
        (error) => error._tag === "NotText" || error.code === "E_NOT_FOUND",
        () => Effect.undefined,
      ),
    )
    const raw = view?.document.digest === step.patch.afterDigest ? revert(step.patch, view.document.raw) : undefined
    if (view && raw) return { file, step, view, raw }
    if (step.created ? view !== undefined : view?.document.digest !== step.patch.beforeDigest) {
      return yield* refuse(
        "E_UNDO_STALE",
        `${file.path} has changed since that edit, and undo would lose the change. Nothing was written. Read it, and edit it back.`,
      )
    }
    yield* undoLog.remove(id)
    return yield* refuse(
      "E_UNDO_STALE",
      `${file.path} is already as it was before that edit. Nothing was written. Undo again to take back the edit before it.`,
    )
  })

  const undoEntry = Effect.fnUntraced(function* (
    ledger: AgentLedger,
    path: string,
    entry: UndoEntry,
    refs: Array<FileRef>,
  ) {
    const opened = yield* Effect.forEach(entry.steps ?? [], (step, index) =>
      reopen(ledger, entry.id, refs[index]!, step),
    )
    const forget = Effect.ignore(undoLog.remove(entry.id))
    const first = opened[0]!
    if (first.step.created) {
      const { remove } = yield* Files
      if (!remove)
        return yield* refuse(
          "E_NOTHING_TO_UNDO",
          `That write created ${path}, and this host cannot remove files. Use a shell command.`,
        )
      yield* Effect.andThen(remove(first.file, first.view.version!), forget)
      return { path, changed: true, paths: [path], report: `Undid the creation of ${path}; it is removed.`, diffs: [] }
    }
    const changes = yield* Effect.forEach(opened, ({ file, view, step, raw }) =>
      fromUndo(file, view, step, raw, ledger.pool.salt),
    )
    return yield* Effect.tap(commit(ledger, changes, { kind: "undo", path, verb: "Undid the last edit of" }), forget)
  }, Effect.uninterruptible)

  const undo: EditorService["undo"] = Effect.fnUntraced(function* (named) {
    const files = yield* Files
    const { key, path } = yield* files.resolve(named)
    // Which files to lock is known only from the entry, and another call may take or cover it before they are locked.
    for (;;) {
      const entry = yield* undoLog.latest(key)
      if (!entry)
        return yield* refuse(
          "E_NOTHING_TO_UNDO",
          `You have no edit of ${path} left to undo. Read it, and edit it back.`,
        )
      if (!entry.steps)
        return yield* refuse(
          "E_UNDO_STALE",
          `The record of your last edit of ${path} is damaged. Read it, and edit it back.`,
        )
      const refs = yield* Effect.forEach(entry.steps, (step) => files.resolve(step.key))
      let superseded = false
      const result = yield* changing(refs, (ledger) =>
        Effect.flatMap(undoLog.latest(key), (latest) => {
          superseded = latest?.id !== entry.id
          return superseded ? Effect.succeed(unchanged(path, "")) : undoEntry(ledger, path, entry, refs)
        }),
      )
      if (!superseded) return result
    }
  })

  return Editor.of({ edit, write, undo })
})

export class Editor extends Context.Service<Editor, EditorService>()("dsh-belay/hashline/Editor") {
  static readonly layer: Layer.Layer<Editor, never, Settings | Ledger | UndoLog | Journal | VersionTokens | Outlines> =
    Layer.effect(Editor, make)
}
