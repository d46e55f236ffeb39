/** The port to a folder's git repository. It only reads. With no git or no repository, nothing is known and nothing fails. */
import * as Context from "effect/Context"
import type * as Effect from "effect/Effect"

export const COMMIT_ID = /^[0-9a-f]{40,64}$/

/** Every path is relative to the folder that was asked about, with `/`. Lists are parsed as they are iterated. */
export interface GitListing {
  /** Equal for two listings exactly when their files are. */
  readonly version: string
  /** A submodule or a nested repository is one entry. */
  readonly files: () => Iterable<{ readonly path: string; readonly tracked: boolean }>
}

export interface GitCommit {
  readonly subject: string
  /** `renamedTo` is set only where the content stayed the same. */
  readonly changes: ReadonlyArray<{ readonly path: string; readonly renamedTo?: string }>
}

export interface LogVersion {
  /** Differs whenever `log` would. */
  readonly id: string
  readonly isShallow: boolean
}

export interface GitService {
  /** The id of the commit that is checked out. */
  readonly head: (folder: string) => Effect.Effect<string | null>
  readonly logVersion: (folder: string) => Effect.Effect<LogVersion | undefined>
  /** The last `count` commits that are not merges, newest first. */
  readonly log: (folder: string, count: number) => Effect.Effect<Iterable<GitCommit> | undefined>
  /** The files that are tracked or not ignored, if there are any. */
  readonly listFiles: (folder: string) => Effect.Effect<GitListing | undefined>
  /** The files that were added by force, or before the rule that ignores them. */
  readonly trackedButIgnored: (folder: string) => Effect.Effect<ReadonlyArray<string>>
}

export class Git extends Context.Service<Git, GitService>()("dsh-belay/ports/Git") {}
