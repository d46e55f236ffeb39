/** `FileLocks` that hold among the calls of this process: a queue for each path. */
import * as Clock from "effect/Clock"
import * as Deferred from "effect/Deferred"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { FileLocks, type FileLocksService } from "../../ports/FileLocks.ts"
import { FileError, type FileRef, type Files } from "../../ports/Files.ts"

/** Further locks, which a call takes once it is first in each of its queues. */
export type OuterLocks = <A, E, R>(
  files: ReadonlyArray<FileRef>,
  deadline: number,
  effect: Effect.Effect<A, E, R>,
) => Effect.Effect<A, E | FileError, R | Files>

type Turn = Deferred.Deferred<void>

export const busy = (file: FileRef): FileError => new FileError({ reason: "Busy", path: file.path })

/** Everybody takes locks in one order, so that two calls never each hold what the other wants. */
export const inOrder = <Key extends string | number>(wanted: Array<[Key, FileRef]>): Array<[Key, FileRef]> =>
  [...new Map(wanted)].sort(([a], [b]) => (a < b ? -1 : 1))

const awaitTurn = Effect.fnUntraced(function* (turn: Turn, file: FileRef, deadline: number) {
  const duration = Math.max(0, deadline - (yield* Clock.currentTimeMillis))
  yield* Effect.timeoutOrElse(Deferred.await(turn), { duration, orElse: () => busy(file) })
})

export const make = (waitMs = 30_000, outer: OuterLocks = (_files, _deadline, effect) => effect): FileLocksService => {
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
    Effect.clockWith((clock) => waiting(clock.currentTimeMillisUnsafe() + waitMs))

  return {
    withLocks: (files) => (effect) =>
      fromNow((deadline) =>
        inOrder(files.map((file) => [file.key, file])).reduceRight(
          (inner, [, file]) => withTurn(file, deadline, inner),
          outer(files, deadline, effect),
        ),
      ),
    withLockInProcess: (file) => (effect) => fromNow((deadline) => withTurn(file, deadline, effect)),
  }
}

export const layer: Layer.Layer<FileLocks> = Layer.sync(FileLocks, () => make())
