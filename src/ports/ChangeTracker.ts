/** How edits and Points reach the workspace's history. Both work without one, and nothing here fails them. */
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import type { Caller } from "./Caller.ts"
import type { FileRef, Files } from "./Files.ts"

export interface Content {
  readonly raw: Buffer
  /** The `digestOf` those bytes, which an edit works out anyway. */
  readonly digest: string
}

/** `undefined` is a file that is missing. */
export interface PlannedWrite {
  readonly file: FileRef
  readonly before: Content | undefined
  readonly after: Content | undefined
}

export interface Checkpoint {
  /** What the caller's turns changed in the time that was asked about. A renamed file is there under both names. */
  readonly changedPaths: ReadonlyArray<string>
  /** Keeps this snapshot for as long as the Point exists in the workspace `root`. */
  readonly keepFor: (point: string, root: string) => Effect.Effect<void>
}

export interface ChangeTrackerService {
  /** Runs `write`, and records these changes as the caller's own. */
  readonly writing: <A, E, R>(
    writes: ReadonlyArray<PlannedWrite>,
    write: Effect.Effect<A, E, R>,
  ) => Effect.Effect<A, E, R | Files | Caller>
  /** Takes back a rewind that a kill left half done. The caller holds no lock. */
  readonly recover: Effect.Effect<void, never, Files | Caller>
  /** Takes a snapshot, if it can. */
  readonly checkpoint: (sinceMs: number) => Effect.Effect<Checkpoint | undefined, never, Files | Caller>
}

export class ChangeTracker extends Context.Service<ChangeTracker, ChangeTrackerService>()(
  "dsh-belay/ports/ChangeTracker",
) {}

export const noTracking: ChangeTrackerService = {
  writing: (_writes, write) => write,
  recover: Effect.void,
  checkpoint: () => Effect.undefined,
}

export const trackerIfAny: Effect.Effect<ChangeTrackerService> = Effect.map(
  Effect.serviceOption(ChangeTracker),
  Option.getOrElse(() => noTracking),
)
