/**
 * One lock per real path. Calls in this process get it in the order that they asked. On local files it also holds
 * against the user's other Belay processes, and ends with its holder. On a network or FUSE mount it holds against
 * other machines too. Locks are not re-entrant.
 */
import * as Clock from "effect/Clock"
import * as Context from "effect/Context"
import * as Deferred from "effect/Deferred"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { FileError, type FileRef, Files } from "../../../ports/Files.ts"
import { lockBeside, tryLockBeside } from "./lockBeside.ts"
import { slotsOf, tryLockSlot } from "./lockSlots.ts"
import { attempt } from "../files/nodeErrors.ts"

const WAIT_MS = 30_000
const POLL_MS = 4

export interface FileLocksService {
  /** Runs `effect` holding the lock of each of `files`. Fails with `Busy` if they are not free within 30 seconds. */
  readonly withLocks: (
    files: ReadonlyArray<FileRef>,
  ) => <A, E, R>(effect: Effect.Effect<A, E, R>) => Effect.Effect<A, E | FileError, R | Files>
  /** Likewise for something that no other process uses. */
  readonly withLockInProcess: (
    file: FileRef,
  ) => <A, E, R>(effect: Effect.Effect<A, E, R>) => Effect.Effect<A, E | FileError, R>
}

type Turn = Deferred.Deferred<void>

const busy = (file: FileRef): FileError => new FileError({ reason: "Busy", path: file.path })

/** Everybody takes locks in one order, so that two calls never each hold what the other wants. */
const inOrder = <Key extends string | number>(wanted: Array<[Key, FileRef]>): Array<[Key, FileRef]> =>
  [...new Map(wanted)].sort(([a], [b]) => (a < b ? -1 : 1))

const awaitTurn = Effect.fnUntraced(function* (turn: Turn, file: FileRef, deadline: number) {
  const duration = Math.max(0, deadline - (yield* Clock.currentTimeMillis))
  yield* Effect.timeoutOrElse(Deferred.await(turn), { duration, orElse: () => busy(file) })
})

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

const make = (): FileLocksService => {
  /** The first turn in each queue holds the lock. */
  const queues = new Map<string, Set<Turn>>()

  const join = (key: string): Turn => {
    const turn = Deferred.makeUnsafe<void>()
    const queue = queues.get(key) ?? new Set()
    queues.set(key, queue.add(turn))
    if (queue.size === 1) Deferred.doneUnsafe(turn, Effect.void)
    return turn
  }

  const leave = (key: string, turn: Turn): void => {
    const queue = queues.get(key)
    queue?.delete(turn)
    const [first] = queue ?? []
    if (first) Deferred.doneUnsafe(first, Effect.void)
    else queues.delete(key)
  }

  const withTurn = <A, E, R>(file: FileRef, deadline: number, effect: Effect.Effect<A, E, R>) =>
    Effect.acquireUseRelease(
      Effect.sync(() => join(file.key)),
      (turn) => (Deferred.isDoneUnsafe(turn) ? effect : Effect.andThen(awaitTurn(turn, file, deadline), effect)),
      (turn) => Effect.sync(() => leave(file.key, turn)),
    )

  const fromNow = <A, E, R>(waiting: (deadline: number) => Effect.Effect<A, E, R>): Effect.Effect<A, E, R> =>
    Effect.clockWith((clock) => waiting(clock.currentTimeMillisUnsafe() + WAIT_MS))

  return {
    withLocks: (files) => (effect) =>
      fromNow((deadline) =>
        inOrder(files.map((file) => [file.key, file])).reduceRight(
          (inner, [, file]) => withTurn(file, deadline, inner),
          Files.use(({ local }) =>
            local ? withSlots(files, deadline, withLocksBeside(files, deadline, effect)) : effect,
          ),
        ),
      ),
    withLockInProcess: (file) => (effect) => fromNow((deadline) => withTurn(file, deadline, effect)),
  }
}

export class FileLocks extends Context.Service<FileLocks, FileLocksService>()("dsh-belay/files/FileLocks") {
  static readonly layer: Layer.Layer<FileLocks> = Layer.sync(FileLocks, make)
}
