/** What each agent was shown: the service that loads ledgers, keeps their views level with the disk, and saves them. */
import * as Clock from "effect/Clock"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { LRUCache } from "lru-cache"
import { isAscii } from "node:buffer"
import { AnchorLogStore } from "../../ports/stores/AnchorLogStore.ts"
import { Caller, type CallerInfo } from "../../ports/Caller.ts"
import { LedgerStore, type StoredView } from "../../ports/stores/LedgerStore.ts"
import type { StoreError } from "../../ports/stores/StoreError.ts"
import { asBuffer, digestOf, Document } from "../../text/Document.ts"
import { decodeDocument, isUtf8Text, namesUtf8, type NotText } from "../../text/encodings.ts"
import { FileLocks } from "../../ports/FileLocks.ts"
import { FileError, type FileInfo, type FileRef, Files } from "../../ports/Files.ts"
import { HOT_PATH } from "../../ports/spans.ts"
import { Settings } from "../../settings/Settings.ts"
import { isSecretFile } from "../../text/secrets/secretFiles.ts"
import { AgentLedger } from "./AgentLedger.ts"
import { openAnchorLog } from "./AnchorLog.ts"
import { startLedger } from "./ledgerOrigins.ts"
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
    options?: { readonly dryRun?: boolean },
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
  const store = yield* LedgerStore
  const logs = yield* AnchorLogStore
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
    if (known && (caller.lifetime === "resident" || known.revision === (yield* store.revision(caller)))) return known
    yield* saver.settle
    const now = yield* Clock.currentTimeMillis
    const state = yield* startLedger(store, caller, now, known?.pool)
    const log = yield* openAnchorLog(logs, caller, state.pool)
    const ledger = new AgentLedger({ ...state, log }, views)
    ledgers.set(name, ledger)
    return ledger
  })

  const use: LedgerService["use"] = Effect.fn("Ledger.use", HOT_PATH)(function* (changing, body, options) {
    const caller = yield* Caller
    const name = JSON.stringify([caller.agent, caller.root])
    const isResident = caller.lifetime === "resident"
    const run = Effect.flatMap(ledgerOf(caller, name), (ledger) => {
      ledger.beginCall(caller, options?.dryRun)
      // Anchors that a kill keeps from the store must still be retired: a transcript does that at the next start.
      const anchorsFirst = caller.transcript ? Effect.void : saver.saveAnchors(ledger, caller)
      const save = isResident
        ? Effect.andThen(anchorsFirst, saver.saveSoon(ledger, caller))
        : saver.saveNow(ledger, caller)
      return Effect.onExit(
        Effect.andThen(ledger.log.catchUp, () => body(ledger)),
        () => Effect.andThen(ledger.log.record, changing.length > 0 ? Effect.ignore(save) : save),
      )
    })
    const agent = { key: `agent:${name}`, path: `The agent ${caller.agent}` }
    if (!isResident) return yield* locks.withLocks([agent, ...changing])(run)
    return yield* locks.withLockInProcess(agent)(changing.length > 0 ? locks.withLocks(changing)(run) : run)
  }, saver.asCall)

  const restore = Effect.fnUntraced(function* (file: FileRef, stored: StoredView) {
    const raw = yield* store.baseline((yield* Caller).root, stored.digest)
    return raw && (yield* Effect.orElseSucceed(decodeDocument(file.path, raw, stored.encoding), () => undefined))
  })

  const catchUp = Effect.fnUntraced(function* (ledger: AgentLedger, file: FileRef, raw: Buffer, named?: string) {
    const known = ledger.peek(file.key)
    const stored = known || !ledger.files.has(file.key) ? undefined : yield* store.view(yield* Caller, file.key)
    const unchanged = known ? known.document.raw.equals(raw) : stored !== undefined && stored.digest === digestOf(raw)
    const last = known ? known.document.encoding : stored?.encoding
    const asBefore = unchanged && (named === undefined || (namesUtf8(named) ? undefined : named) === last)
    if (known && asBefore) return known

    const encoding = named ?? (last !== undefined && (unchanged || stillApplies(last, raw)) ? last : undefined)
    // Bytes that were text stay text, even if an edit has brought a NUL near their start.
    const document =
      asBefore && last === undefined ? new Document(raw) : yield* decodeDocument(file.path, raw, encoding)
    const old = known ?? stored
    if (!old) return { key: file.key, document, ...emptyMarks(document.lineCount), unread: true }
    if (unchanged && document.encoding === last) {
      const { cells, gone, shownIndentation } = old
      const view: View = known ?? { key: file.key, document, cells, gone, shownIndentation }
      ledger.remember(view)
      return view
    }
    const view = afterOutsideChange(old, known?.document ?? (stored && (yield* restore(file, stored))), document)
    ledger.keep(view)
    return view
  })

  const open: LedgerService["open"] = Effect.fn(
    "Ledger.open",
    HOT_PATH,
  )(function* (ledger, file, info, { encoding, trustToken } = {}) {
    const known = ledger.peek(file.key)
    if (trustToken && encoding === undefined && known?.trusted && known.version === info.version) return known
    if (isSecretFile(file.path)) ledger.openedAsSecret.add(file.key)
    if (info.size > MAX_EDIT_BYTES) {
      return yield* new FileError({ reason: "TooLarge", path: file.path, detail: "Belay edits files of up to 64 MiB." })
    }
    const raw = asBuffer(yield* (yield* Files).read(file, MAX_EDIT_BYTES))
    const view: View = yield* catchUp(ledger, file, raw, encoding)
    view.version = info.version
    view.trusted = false
    return view
  })

  const flush = Effect.andThen(saver.settle, saver.saveBaselines)

  return Ledger.of({
    use,
    open,
    check: Effect.flatMap(Caller, ({ root }) => store.checkWritable(root)),
    release: (agent) =>
      Effect.map(flush, () => {
        for (const name of Array.from(ledgers.keys())) if (JSON.parse(name)[0] === agent) ledgers.delete(name)
      }),
    flush,
    baselineBytes: () => views.calculatedSize,
  })
})

export class Ledger extends Context.Service<Ledger, LedgerService>()("dsh-belay/hashline/Ledger") {
  static readonly layer: Layer.Layer<Ledger, never, Settings | LedgerStore | AnchorLogStore | FileLocks> = Layer.effect(
    Ledger,
    make,
  )
}
