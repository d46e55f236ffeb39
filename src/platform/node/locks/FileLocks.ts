/**
 * `FileLocks` that also hold between processes. On local files a lock holds against the user's other Belay processes,
 * and ends with its holder. On a network or FUSE mount it holds against other machines too.
 */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Port from "../../../ports/FileLocks.ts"
import { type FileError, type FileRef, Files } from "../../../ports/Files.ts"
import { busy, inOrder, make, type OuterLocks } from "../../memory/MemoryLocks.ts"
import { lockBeside, tryLockBeside } from "./lockBeside.ts"
import { slotsOf, tryLockSlot } from "./lockSlots.ts"
import { attempt } from "../files/nodeErrors.ts"

const WAIT_MS = 30_000
const POLL_MS = 4

type TryLock = () => (() => void) | undefined

/** Gives the way to release the lock. Only the wait between two tries can be interrupted. */
const take = Effect.fnUntraced(function* (
  tryLock: TryLock,
  file: FileRef,
  deadline: number,
  pause: Effect.Effect<void>,
) {
  for (;;) {
    const release = yield* attempt(file.path, tryLock)
    if (release) return release
    if ((yield* Clock.currentTimeMillis) >= deadline) return yield* busy(file)
    yield* pause
  }
})

const shortPause = Effect.suspend(() => Effect.sleep(1 + Math.random() * POLL_MS))

const holding = <A, E, R>(tryLock: TryLock, file: FileRef, deadline: number, effect: Effect.Effect<A, E, R>) =>
  Effect.uninterruptibleMask((restore) =>
    Effect.flatMap(take(tryLock, file, deadline, restore(shortPause)), (release) =>
      Effect.ensuring(restore(effect), Effect.sync(release)),
    ),
  )

const withSlots = <A, E, R>(files: ReadonlyArray<FileRef>, deadline: number, effect: Effect.Effect<A, E, R>) =>
  inOrder(files.flatMap((file) => slotsOf(file.key).map((slot): [number, FileRef] => [slot, file]))).reduceRight(
    (inner: Effect.Effect<A, E | FileError, R>, [slot, file]) =>
      holding(() => tryLockSlot(slot, file.key), file, deadline, inner),
    effect,
  )

/** Such a lock is a write into the workspace, so there is none beside a file that the caller may not write. */
const withLocksBeside = <A, E, R>(files: ReadonlyArray<FileRef>, deadline: number, effect: Effect.Effect<A, E, R>) =>
  inOrder(files.flatMap((file) => lockBeside(file.key).map((lock): [string, FileRef] => [lock, file]))).reduceRight(
    (inner: Effect.Effect<A, E | FileError, R | Files>, [lock, file]) =>
      Effect.flatMap(Effect.isSuccess(Files.use(({ checkWritable }) => checkWritable(file))), (isWritable) =>
        isWritable ? holding(() => tryLockBeside(lock), file, deadline, inner) : inner,
      ),
    effect,
  )

const betweenProcesses: OuterLocks = (files, deadline, effect) =>
  Files.use(({ local }) => (local ? withSlots(files, deadline, withLocksBeside(files, deadline, effect)) : effect))

/** The port, with this machine's layer. */
export class FileLocks extends Port.FileLocks {
  static readonly layer: Layer.Layer<FileLocks> = Layer.sync(FileLocks, () => make(WAIT_MS, betweenProcesses))
}
