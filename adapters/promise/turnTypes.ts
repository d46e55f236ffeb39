import type { RewindPreview, RewindResult, SnapshotDiff, Turn, TurnOptions } from "../../src/rewind/types.ts"

export type {
  ConflictReason,
  RewindPreview,
  RewindResult,
  SnapshotDiff,
  Turn,
  TurnFile,
} from "../../src/rewind/types.ts"

export interface BeginTurnOptions extends TurnOptions {
  /** `false` returns before the snapshot is taken. Each tool of your own that may write must then go through `runTool`. */
  readonly wait?: boolean | undefined
}

export interface BegunTurn {
  readonly id: string
  /** Why the turn has no snapshot, and so cannot be taken back. For the user. */
  readonly problem?: string
  /** What was taken back since the last turn. For the model, with the prompt. */
  readonly notice?: string
}

export interface RewindOptions {
  /** Only previews. */
  readonly dryRun?: boolean | undefined
  /** From a preview. The rewind then writes exactly what was previewed, or nothing. */
  readonly fingerprint?: string | undefined
}

interface RewindMethod {
  (id: string, options?: RewindOptions & { readonly dryRun?: false | undefined }): Promise<RewindResult>
  (id: string, options: RewindOptions): Promise<RewindPreview>
}

export interface TurnMethods {
  /** Call it before the model works on a prompt. It takes a snapshot of the workspace. */
  readonly beginTurn: (label?: string, options?: BeginTurnOptions) => Promise<BegunTurn>
  readonly endTurn: () => Promise<{ readonly problem?: string }>
  /** Runs a tool of your own that may write, such as a shell. What changes meanwhile is this agent's. */
  readonly runTool: <A>(tool: () => A | Promise<A>) => Promise<A>
  /** This agent's turns and rewinds, oldest first. */
  readonly turns: () => Promise<ReadonlyArray<Turn>>
  readonly turnDiffs: (id: string) => Promise<ReadonlyArray<SnapshotDiff>>
  /** Takes back the file changes of that turn, and of this agent's later ones. */
  readonly rewind: RewindMethod
  /** Brings back the files of a Point. It is a rewind like any other, and `rewind` takes it back. */
  readonly restorePoint: RewindMethod
}
