/** The port to locks: one for each real path. Calls get a lock in the order that they asked. Locks are not re-entrant. */
import * as Context from "effect/Context"
import type * as Effect from "effect/Effect"
import type { FileError, FileRef, Files } from "./Files.ts"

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

export class FileLocks extends Context.Service<FileLocks, FileLocksService>()("dsh-belay/files/FileLocks") {}
