/** What each agent was shown: the service that loads ledgers, keeps their views level with the disk, and saves them. */
import * as Clock from "effect/Clock"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { LRUCache } from "lru-cache"
import { isAscii } from "node:buffer"
import { Caller, type CallerInfo } from "../calls/Caller.ts"
import { asBuffer, digestOf } from "../files/Document.ts"
import { decodeDocument, isUtf8Text, type NotText } from "../files/encodings.ts"
import { FileLocks } from "../files/FileLocks.ts"
import { FileError, type FileInfo, type FileRef, Files } from "../files/Files.ts"
import type { StoreError } from "../store/database.ts"
import { RuntimeStore } from "../store/RuntimeStore.ts"
import { Settings } from "../store/Settings.ts"
import { AgentLedger } from "./AgentLedger.ts"
import { startLedger } from "./ledgerOrigins.ts"
import { loadBaseline, loadRevision, loadView, type StoredView } from "./ledgerRows.ts"
import { makeLedgerSaver } from "./ledgerSaver.ts"
import { afterOutsideChange, emptyMarks, type View } from "./View.ts"

export const MAX_EDIT_BYTES = 64 * 1024 * 1024

const MAX_LEDGERS = 128
const MAX_VIEWS = 4096

export interface OpenOptions {
  readonly encoding?: string | undefined
  /** Whether a trusted version token may stand in for reading the file. */
  readonly trustToken?: boolean
}

export interface LedgerService {
  /**
   * Runs `body` alone on the caller's ledger, holding the locks of the files that it is `changing`, then saves the
   * ledger. Once files have changed, a failure to save is not the call's: the ledger is saved with the next call.
   */
  readonly use: <A, E, R>(
    changing: ReadonlyArray<FileRef>,
    body: (ledger: AgentLedger) => Effect.Effect<A, E, R>,
  ) => Effect.Effect<A, E | StoreError | FileError, R | Files | Caller>
  /** The ledger's view of `file` as it is on disk. `info` is from a stat made just before. */
  readonly open: (
    ledger: AgentLedger,
    file: FileRef,
    info: FileInfo,
    options?: OpenOptions,
  ) => Effect.Effect<View, FileError | NotText | StoreError, Files | Caller>
  /** Fails if the caller's store cannot be written. */
  readonly check: Effect.Effect<void, StoreError, Caller>
  /** Saves an agent that has ended, and drops it from memory. */
  readonly release: (agent: string) => Effect.Effect<void>
  /** Saves at once whatever was left for later. */
  readonly flush: Effect.Effect<void>
  readonly baselineBytes: () => number
}

/** An encoding that the agent named holds until somebody converts the file to UTF-8. */
const stillApplies = (encoding: string, raw: Buffer): boolean =>
  !isUtf8Text(raw) || (isAscii(raw) && !/^(utf|ucs)/.test(encoding))

const make = Effect.gen(function* () {
  const { values: settings } = yield* Settings
  const store = yield* RuntimeStore
  const locks = yield* FileLocks
  const saver = yield* makeLedgerSaver
  const views = new LRUCache<string, View>({
    max: MAX_VIEWS,
    maxSize: settings.baseline_max_bytes,
    sizeCalculation: ({ document, cells }) => document.memory + cells.byteLength,
  })
  const ledgers = new LRUCache<string, AgentLedger>({ max: MAX_LEDGERS, dispose: (ledger) => ledger.dropViews() })

  const ledgerOf = Effect.fnUntraced(function* (caller: CallerInfo, name: string) {
    const known = ledgers.get(name)
    // A host that has the transcript runs the agent in this one process. Any other may share it between several.
    if (known && caller.transcript) return known
    if (known && known.revision === (yield* store.read(caller.root, (sql) => loadRevision(sql, caller.agent))))
      return known
    yield* saver.settle
    const ledger = new AgentLedger(
      yield* startLedger(store, caller, yield* Clock.currentTimeMillis, known?.pool),
      views,
    )
    ledgers.set(name, ledger)
    return ledger
  })

  const use: LedgerService["use"] = Effect.fnUntraced(function* (changing, body) {
    const caller = yield* Caller
    const name = JSON.stringify([caller.agent, caller.root])
    const run = Effect.flatMap(ledgerOf(caller, name), (ledger) => {
      ledger.beginCall(caller.batch)
      // With a transcript, anchors that a kill keeps from the store are retired at the next start, so saving can wait.
      const save = caller.transcript ? saver.saveSoon(ledger, caller) : saver.saveNow(ledger, caller)
      return Effect.onExit(body(ledger), () => (changing.length > 0 ? Effect.ignore(save) : save))
    })
    return yield* locks.withLocks([{ key: `agent:${name}`, path: `The agent ${caller.agent}` }, ...changing])(run)
  })

  const restore = Effect.fnUntraced(function* (file: FileRef, stored: StoredView) {
    const raw = yield* store.read((yield* Caller).root, (sql) => loadBaseline(sql, stored.digest))
    return raw && (yield* Effect.orElseSucceed(decodeDocument(file.path, raw, stored.encoding), () => undefined))
  })

  const catchUp = Effect.fnUntraced(function* (ledger: AgentLedger, file: FileRef, raw: Buffer, named?: string) {
    const { root, agent } = yield* Caller
    const known = ledger.peek(file.key)
    const stored = known ? undefined : yield* store.read(root, (sql) => loadView(sql, agent, file.key))
    const unchanged = known ? known.document.raw.equals(raw) : stored !== undefined && stored.digest === digestOf(raw)
    const last = known ? known.document.encoding : stored?.encoding
    if (known && unchanged && (named ?? last) === last) return known

    const encoding = named ?? (last !== undefined && (unchanged || stillApplies(last, raw)) ? last : undefined)
    const document = yield* decodeDocument(file.path, raw, encoding)
    const old = known ?? stored
    if (!old) return { key: file.key, document, ...emptyMarks(document.lineCount), unread: true }
    if (unchanged && document.encoding === last) {
      const view: View = known ?? { key: file.key, document, cells: old.cells, gone: old.gone }
      ledger.remember(view)
      return view
    }
    const view = afterOutsideChange(old, known?.document ?? (stored && (yield* restore(file, stored))), document)
    ledger.keep(view)
    return view
  })

  const open: LedgerService["open"] = Effect.fnUntraced(function* (ledger, file, info, { encoding, trustToken } = {}) {
    const known = ledger.peek(file.key)
    if (trustToken && encoding === undefined && known?.trusted && known.version === info.version) return known
    if (info.size > MAX_EDIT_BYTES) {
      return yield* new FileError({ reason: "TooLarge", path: file.path, detail: "Belay edits files of up to 64 MiB." })
    }
    const raw = asBuffer(yield* (yield* Files).read(file, MAX_EDIT_BYTES))
    const view: View = yield* catchUp(ledger, file, raw, encoding)
    view.version = info.version
    view.trusted = false
    return view
  })

  return Ledger.of({
    use,
    open,
    check: Effect.flatMap(Caller, ({ root }) => store.write(root, () => Effect.void)),
    release: (agent) =>
      Effect.map(saver.settle, () => {
        for (const name of Array.from(ledgers.keys())) if (JSON.parse(name)[0] === agent) ledgers.delete(name)
      }),
    flush: Effect.andThen(saver.settle, saver.saveBaselines),
    baselineBytes: () => views.calculatedSize,
  })
})

export class Ledger extends Context.Service<Ledger, LedgerService>()("dsh-belay/hashline/Ledger") {
  static readonly layer: Layer.Layer<Ledger, never, Settings | RuntimeStore | FileLocks> = Layer.effect(Ledger, make)
}
