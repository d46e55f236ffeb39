/**
 * Changes files for an agent. A call changes exactly the lines that the agent was shown under its anchors, or nothing,
 * and can be undone to the byte. It holds the files' locks, and compares their content rather than their tokens.
 */
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type { Caller } from "../../ports/Caller.ts"
import type { NotEncodable, NotText } from "../../text/encodings.ts"
import { trackerIfAny } from "../../ports/ChangeTracker.ts"
import { type FileError, type FileRef, Files } from "../../ports/Files.ts"
import { VersionTokens } from "../../cache/VersionTokens.ts"
import type { StoreError } from "../../ports/stores/StoreError.ts"
import type { Settings } from "../../settings/Settings.ts"
import type { Outlines } from "../../syntax/Outlines.ts"
import type { AgentLedger } from "../ledger/AgentLedger.ts"
import { viewOfNothing } from "./changes.ts"
import { makeSyntaxChecks } from "./checks/checkTiming.ts"
import { type LateFinding, syntaxFinding } from "./checks/syntaxFinding.ts"
import { type Committed, type DeliverChange, makeCommit } from "./commit.ts"
import { type Edit, type EditRefused, MAX_EDITS, MAX_FILES, pathsOf, refuse } from "./edits.ts"
import { checkRemovable, isToBeCreated, newPathsIn, onlyByShell, removedPathsIn } from "./forms/wholeFiles.ts"
import { Journal } from "../undo/Journal.ts"
import { type Deliver, Delivery, forRecipient } from "../ledger/Delivery.ts"
import { Ledger } from "../ledger/Ledger.ts"
import { type Plan, planEdit, planWrite } from "./plan.ts"
import { type Preview, previewOf, versionsIn, withoutChanges } from "./preview.ts"
import { Target } from "./Target.ts"
import { lastChange, planUndo, toRevert } from "../undo/undoing.ts"
import { UndoLog } from "../undo/UndoLog.ts"

export type EditError = EditRefused | FileError | NotText | NotEncodable | StoreError

type Changing<A = Committed> = Effect.Effect<A, EditError, Files | Caller>

export interface ChangeOptions {
  /** Without it the call is the program's own: it may change any line that has an anchor, and no model sees it. */
  readonly deliver?: DeliverChange | undefined
}

interface Operations<A> {
  /** Makes all of `edits` or none. Every anchor refers to the files as they are before the call. `remarks` go into the result. */
  readonly edit: (
    edits: readonly [Edit, ...Array<Edit>],
    options?: ChangeOptions & { readonly remarks?: ReadonlyArray<string> },
  ) => Changing<A>
  /**
   * Creates a file, or replaces one that the agent has seen all of, in its encoding and with its line endings and BOM.
   * With `hostGuards`, the host decides about a file of which Belay has shown the agent nothing.
   */
  readonly write: (
    path: string,
    content: string,
    options?: ChangeOptions & { readonly hostGuards?: boolean },
  ) => Changing<A>
  /** Takes back the agent's latest change to `path`, in every file that the change touched. */
  readonly undo: (path: string, options?: ChangeOptions) => Changing<A>
}

export interface EditorService extends Operations<Committed> {
  /** What each call would do. These change and deliver nothing, and fail only before the call's files are known. */
  readonly preview: Operations<Preview>
  /** For a `Caller` with `takesLateFindings`: waits for the syntax checks that its results did not wait for. */
  readonly lateFindings: (
    deliver?: Deliver<ReadonlyArray<LateFinding>>,
  ) => Effect.Effect<ReadonlyArray<LateFinding>, never, Files | Caller>
}

/** Somebody who takes no lock can write between our read and our write; the call then starts again. */
const RESTARTS = 3

/** A call whose files are known. `plan` gives `undefined` if, by the time that they are locked, it needs other files. */
interface Request {
  readonly files: ReadonlyArray<FileRef>
  readonly plan: (ledger: AgentLedger) => Changing<Plan | undefined>
  readonly restarts?: number
}

const make = Effect.gen(function* () {
  const [ledgers, undoLog, journal, tokens] = [yield* Ledger, yield* UndoLog, yield* Journal, yield* VersionTokens]
  const syntaxChecks = yield* makeSyntaxChecks
  const [commitPlan, tracker] = [yield* makeCommit(syntaxChecks), yield* trackerIfAny]
  const recover = Effect.andThen(journal.recover, tracker.recover)

  const commit: typeof commitPlan = (ledger, plan, deliver) => {
    const writes = versionsIn(plan).map(({ key, path, status, before, after }) => ({
      file: { key, path },
      before: status === "created" ? undefined : before,
      after: status === "deleted" ? undefined : after,
    }))
    return tracker.writing(writes, commitPlan(ledger, plan, deliver))
  }

  const open = (ledger: AgentLedger, file: FileRef, encoding?: string) =>
    Effect.flatMap(tokens.stamp(file), (stamp) => ledgers.open(ledger, file, stamp, { encoding }))

  const editRequest = Effect.fnUntraced(function* (
    edits: readonly [Edit, ...Array<Edit>],
    remarks: ReadonlyArray<string> = [],
  ) {
    const paths = pathsOf(edits)
    if (edits.length > MAX_EDITS || paths.length > MAX_FILES) {
      const message = `One call takes ${MAX_EDITS} edits in ${MAX_FILES} files. Send them in several.`
      return yield* refuse("E_TOO_LARGE", message)
    }
    const named = new Map<string, FileRef>()
    for (const path of paths) named.set(path, yield* (yield* Files).resolve(path))
    // A file that is spelled in two ways goes by the first.
    const files = Array.from(Map.groupBy(named.values(), ({ key }) => key).values(), ([first]) => first!)
    const keysOf = (given: ReadonlyArray<string>) => new Set(given.map((path) => named.get(path)!.key))
    const [mayBeNew, leaving] = [keysOf(newPathsIn(edits)), keysOf(removedPathsIn(edits))]
    const plan = Effect.fnUntraced(function* (ledger: AgentLedger) {
      const targets = new Map<string, Target>()
      for (const path of removedPathsIn(edits)) yield* checkRemovable(named.get(path)!)
      for (const file of files) {
        const isNew = mayBeNew.has(file.key) && (yield* isToBeCreated(file))
        const opening = Effect.catchTag(open(ledger, file), "NotText", (error) =>
          Effect.fail(leaving.has(file.key) ? onlyByShell(`${file.path} is not text.`) : error),
        )
        targets.set(file.key, new Target(file, isNew ? viewOfNothing(file) : yield* opening, ledger))
      }
      const planned: Plan = yield* planEdit(ledger, edits, (path) => targets.get(named.get(path)!.key)!)
      return "remarks" in planned ? { ...planned, remarks: [...planned.remarks, ...remarks] } : planned
    })
    return { files, plan }
  })

  const writeRequest = Effect.fnUntraced(function* (path: string, content: string, hostGuards = false) {
    const files = yield* Files
    const file = yield* files.resolve(path)
    const plan = Effect.fnUntraced(function* (ledger: AgentLedger) {
      const view = (yield* files.stat(file)) ? yield* open(ledger, file) : viewOfNothing(file)
      return yield* planWrite(ledger, file, view, content, hostGuards)
    })
    // A host's own write can be run only once.
    return { files: [file], plan, restarts: hostGuards ? 0 : RESTARTS }
  })

  const undoRequest = Effect.fnUntraced(function* (path: string) {
    const port = yield* Files
    const named = yield* port.resolve(path)
    const { id, steps } = yield* lastChange(undoLog, named.key, named.path)
    const files = yield* Effect.forEach(steps, (step) => port.resolve(step.key))
    const plan = Effect.fnUntraced(function* (ledger: AgentLedger) {
      // Another call may have undone the entry, or recorded a later one, before the files were locked.
      if ((yield* undoLog.latest(named.key))?.id !== id) return undefined
      const undoing = { undoLog, id, named }
      const reversals = yield* Effect.forEach(steps, (step, index) =>
        toRevert(undoing, files[index]!, step, open(ledger, files[index]!, step.encoding ?? "utf-8")),
      )
      return yield* planUndo(undoing, reversals.flat(), ledger.pool.salt)
    })
    return { files, plan }
  })

  const perform = Effect.fnUntraced(function* (request: Changing<Request>, { deliver }: ChangeOptions = {}) {
    for (;;) {
      const { files, plan, restarts = RESTARTS } = yield* request
      const attempt = ledgers.use(files, (ledger) =>
        Effect.flatMap(plan(ledger), (planned) => (planned ? commit(ledger, planned, deliver) : Effect.undefined)),
      )
      const result = yield* Effect.retry(Effect.andThen(recover, forRecipient(deliver, attempt)), {
        while: (error) => error._tag === "FileError" && error.reason === "Changed",
        times: restarts,
      })
      if (result) return result
    }
  })

  const preview = Effect.fnUntraced(function* (request: Changing<Request>, { deliver }: ChangeOptions = {}) {
    for (;;) {
      const { files, plan } = yield* request
      const paths = files.map(({ path }) => path)
      const result = yield* forRecipient(deliver, ledgers.use([], plan, { dryRun: true })).pipe(
        Effect.match({
          onFailure: (error) => withoutChanges(paths, error),
          onSuccess: (planned) => planned && previewOf(planned, paths),
        }),
      )
      if (result) return result
    }
  })

  const lateFindings: EditorService["lateFindings"] = Effect.fn("Editor.lateFindings")(function* (deliver) {
    const byFile = Map.groupBy(yield* syntaxChecks.takeLate, ({ file }) => file.key)
    if (byFile.size === 0) return []
    const find = Effect.fnUntraced(function* (ledger: AgentLedger) {
      const [delivery, findings] = [new Delivery(ledger), [] as Array<LateFinding>]
      // A file's first finding was made against the oldest version, so it covers the later changes too.
      for (const { file, verdictOn } of Array.from(byFile.values(), ([first]) => first!)) {
        // A file that has gone since has no error left.
        const view = yield* Effect.orElseSucceed(open(ledger, file), () => undefined)
        const syntax = view && syntaxFinding(delivery, view, yield* verdictOn(view.document))
        if (syntax) findings.push({ path: file.path, syntax })
      }
      return delivery.send<ReadonlyArray<LateFinding>>(findings, deliver)
    })
    return yield* Effect.orElseSucceed(forRecipient(deliver, ledgers.use([], find)), () => [])
  })

  const operations = <A>(
    span: string,
    run: (request: Changing<Request>, options?: ChangeOptions) => Changing<A>,
  ): Operations<A> => ({
    edit: Effect.fn(`${span}.edit`)((edits, options) => run(editRequest(edits, options?.remarks), options)),
    write: Effect.fn(`${span}.write`)((path, content, options) =>
      run(writeRequest(path, content, options?.hostGuards), options),
    ),
    undo: Effect.fn(`${span}.undo`)((path, options) => run(undoRequest(path), options)),
  })

  return Editor.of({ ...operations("Editor", perform), preview: operations("Editor.preview", preview), lateFindings })
})

export class Editor extends Context.Service<Editor, EditorService>()("dsh-belay/hashline/Editor") {
  static readonly layer: Layer.Layer<Editor, never, Settings | Ledger | UndoLog | Journal | VersionTokens | Outlines> =
    Layer.effect(Editor, make)
}
