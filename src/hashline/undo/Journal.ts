/**
 * Writes several files all or nothing. An entry in the journal says how to take the writes back, and is removed once
 * they are all made. Its owner holds the files' locks throughout, so whoever gets those locks and still finds the entry
 * knows that the owner is dead.
 */
import * as Clock from "effect/Clock"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { Caller } from "../../ports/Caller.ts"
import { JournalStore } from "../../ports/stores/JournalStore.ts"
import type { StoreError } from "../../ports/stores/StoreError.ts"
import { asBuffer, digestOf } from "../../text/Document.ts"
import { FileLocks } from "../../ports/FileLocks.ts"
import { FileError, type FileRef, Files } from "../../ports/Files.ts"
import { HOT_PATH } from "../../ports/spans.ts"
import { pack, unpack } from "../../text/records.ts"
import { MAX_EDIT_BYTES } from "../ledger/Ledger.ts"
import { packPatch, type Patch, revert, unpackPatch } from "./patch.ts"

export interface FileWrite {
  readonly file: FileRef
  /** `undefined` removes the file. */
  readonly bytes: Buffer | undefined
  /** The permissions of a file that is created or removed. */
  readonly mode?: number | undefined
  /** The version that is being replaced; `undefined` for a new file. */
  readonly expected: string | undefined
  /** Leads from `bytes` back to what is being replaced. Asked for only when there are several writes. */
  readonly wayBack: () => Patch
}

export interface JournalService {
  /** Gives the new versions, and none for a removed file. The caller holds the locks of all the files. */
  readonly writeAll: (
    writes: ReadonlyArray<FileWrite>,
  ) => Effect.Effect<ReadonlyArray<string | undefined>, FileError | StoreError, Files | Caller>
  /** Takes back what a dead owner left half done in the caller's workspace, as far as the caller may write. */
  readonly recover: Effect.Effect<void, never, Files | Caller>
}

/** An entry that is still unreadable after this long was cut short before its owner wrote any file. */
const TORN_AFTER_MS = 60_000

/** Whether a write brings its file or takes it away. */
interface Existence {
  readonly created?: boolean
  readonly removed?: boolean
  readonly mode?: number | undefined
}

type Step = readonly [file: FileRef, patch: Patch, existence: Existence]

/** No key has a NUL, and a write that only replaces a file has nothing after its key. */
const packName = ([{ key }, , existence]: Step): string =>
  existence.created || existence.removed ? `${key}\0${JSON.stringify(existence)}` : key

/** A file that has changed again since is somebody's later work, and is left alone. */
const takeBack = Effect.fnUntraced(function* ([file, patch, { created, removed, mode }]: Step) {
  const files = yield* Files
  const info = yield* files.stat(file)
  if (removed) {
    const content = info ? undefined : revert(patch, Buffer.of())
    if (content) yield* files.write(file, content, undefined, mode)
    return
  }
  if (info?.type !== "file" || info.size > MAX_EDIT_BYTES) return
  const now = asBuffer(yield* files.read(file, MAX_EDIT_BYTES))
  const before = digestOf(now) === patch.afterDigest ? revert(patch, now) : undefined
  if (before)
    yield* created && files.remove ? files.remove(file, info.version) : files.write(file, before, info.version)
})

const make = Effect.gen(function* () {
  const store = yield* JournalStore
  const locks = yield* FileLocks

  /** Tries every step, and keeps the entry for a later call if any fails. */
  const rollBack = (entry: string, steps: ReadonlyArray<Step>) =>
    Effect.andThen(Effect.validate(steps.toReversed(), takeBack), store.remove(entry))

  const writeAll: JournalService["writeAll"] = Effect.fn("Journal.writeAll", HOT_PATH)(function* (writes) {
    const files = yield* Files
    const writeEach = Effect.forEach(
      writes,
      ({ file, bytes, expected, mode }): Effect.Effect<string | undefined, FileError> =>
        bytes ? files.write(file, bytes, expected, mode) : Effect.as(files.remove!(file, expected!), undefined),
    )
    if (writes.length === 1) return yield* writeEach

    for (const { file } of writes) yield* files.checkWritable(file)
    const steps = writes.map(({ file, wayBack, bytes, expected, mode }): Step => [
      file,
      wayBack(),
      { created: expected === undefined, removed: !bytes, mode },
    ])
    const record = pack(steps.flatMap((step) => [packName(step), packPatch(step[1])]))
    const entry = yield* store.add((yield* Caller).root, record)
    const stillChanged = (failure: FileError | StoreError) => (errors: ReadonlyArray<FileError> | StoreError) =>
      Array.isArray(errors)
        ? new FileError({
            reason: "Io",
            path: errors.map(({ path }) => path).join(", "),
            detail: `It still has this call's change, which the next edit will take back. The call failed because: ${failure.message}`,
          })
        : failure
    return yield* writeEach.pipe(
      Effect.tap(store.remove(entry)),
      Effect.tapError((failure) => Effect.mapError(rollBack(entry, steps), stillChanged(failure))),
    )
  }, Effect.uninterruptible)

  const recoverEntry = Effect.fnUntraced(function* (entry: string) {
    const stored = yield* store.get(entry)
    if (!stored) return
    const parts = unpack(stored.record)
    const age = (yield* Clock.currentTimeMillis) - stored.time
    if (!parts) return age > TORN_AFTER_MS ? yield* store.remove(entry) : undefined
    const steps: Array<Step> = []
    for (let at = 0; at < parts.length; at += 2) {
      const [key, existence = "{}"] = String(parts[at]).split("\0")
      steps.push([yield* (yield* Files).resolve(key!), unpackPatch(parts[at + 1])!, JSON.parse(existence)])
    }
    const ifOrphaned = Effect.flatMap(store.get(entry), (left) => (left ? rollBack(entry, steps) : Effect.void))
    yield* locks.withLocks(steps.map(([file]) => file))(Effect.uninterruptible(ifOrphaned))
  })

  const recover = Effect.gen(function* () {
    for (const entry of yield* store.list((yield* Caller).root)) yield* Effect.ignoreCause(recoverEntry(entry))
  }).pipe(Effect.ignoreCause)

  return Journal.of({ writeAll, recover })
})

export class Journal extends Context.Service<Journal, JournalService>()("dsh-belay/hashline/Journal") {
  static readonly layer: Layer.Layer<Journal, never, JournalStore | FileLocks> = Layer.effect(Journal, make)
}
