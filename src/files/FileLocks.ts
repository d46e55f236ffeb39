/**
 * One lock per real path. Calls in this process get it in the order that they asked. On local files it also holds
 * against the user's other Belay processes, and ends with its holder. Locks are not re-entrant.
 */
import * as Clock from "effect/Clock"
import * as Context from "effect/Context"
import * as Deferred from "effect/Deferred"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Scope from "effect/Scope"
import { FileError, type FileRef, Files } from "./Files.ts"
import { slotsOf, tryLockSlot } from "./lockSlots.ts"
import { attempt } from "./nodeErrors.ts"

const WAIT_MS = 30_000
const POLL_MS = 4

export interface FileLocksService {
  /** Runs `effect` holding the lock of each of `files`. Fails with `Busy` if they are not free within 30 seconds. */
  readonly withLocks: (
    files: ReadonlyArray<FileRef>,
  ) => <A, E, R>(effect: Effect.Effect<A, E, R>) => Effect.Effect<A, E | FileError, R | Files>
}

type Turn = Deferred.Deferred<void>
type Taking = Effect.Effect<void, FileError, Scope.Scope>

const busy = (file: FileRef): FileError => new FileError({ reason: "Busy", path: file.path })

/** Everybody takes locks in one order, so that two calls never each hold what the other wants. */
const inOrder = <Key extends string | number>(wanted: Array<[Key, FileRef]>): Array<[Key, FileRef]> =>
  [...new Map(wanted)].sort(([a], [b]) => (a < b ? -1 : 1))

const takeSlot = Effect.fnUntraced(function* (slot: number, file: FileRef, deadline: number) {
  const tryLock = attempt(file.path, () => tryLockSlot(slot, file.key))
  for (;;) {
    const held = yield* Effect.uninterruptible(
      Effect.tap(tryLock, (release) => (release ? Effect.addFinalizer(() => Effect.sync(release)) : Effect.void)),
    )
    if (held) return
    if ((yield* Clock.currentTimeMillis) >= deadline) return yield* busy(file)
    yield* Effect.sleep(1 + Math.random() * POLL_MS)
  }
})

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

  const takeTurn = (file: FileRef, deadline: number): Taking =>
    Effect.gen(function* () {
      const turn = yield* Effect.acquireRelease(
        Effect.sync(() => join(file.key)),
        (joined) => Effect.sync(() => leave(file.key, joined)),
      )
      if (Deferred.isDoneUnsafe(turn)) return
      const duration = Math.max(0, deadline - (yield* Clock.currentTimeMillis))
      yield* Effect.timeoutOrElse(Deferred.await(turn), { duration, orElse: () => busy(file) })
    })

  const takeAll = Effect.fnUntraced(function* (files: ReadonlyArray<FileRef>, local: boolean) {
    const deadline = (yield* Clock.currentTimeMillis) + WAIT_MS
    for (const [, file] of inOrder(files.map((file) => [file.key, file]))) yield* takeTurn(file, deadline)
    if (!local) return
    const slots = files.flatMap((file) => slotsOf(file.key).map((slot): [number, FileRef] => [slot, file]))
    for (const [slot, file] of inOrder(slots)) yield* takeSlot(slot, file, deadline)
  })

  return {
    withLocks: (files) => (effect) =>
      Effect.flatMap(Files, ({ local }) =>
        Effect.scopedWith((scope) => Effect.andThen(Scope.provide(takeAll(files, local), scope), effect)),
      ),
  }
}

export class FileLocks extends Context.Service<FileLocks, FileLocksService>()("dsh-belay/files/FileLocks") {
  static readonly layer: Layer.Layer<FileLocks> = Layer.sync(FileLocks, make)
}
