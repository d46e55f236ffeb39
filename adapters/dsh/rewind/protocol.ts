/** What the page and the host say to each other about turns. The page sends ids and a fingerprint, and never a path. */
import type { RewindPreview, RewindTarget, SnapshotDiff, Turn } from "../../../src/rewind/types.ts"
import type { FileChange } from "../fileChanges.ts"

export const TURNS_CHANNEL = "/belay-turns"

export type TurnChange = FileChange & Pick<SnapshotDiff, "binary" | "link" | "mode">

export interface PagePreview extends Pick<RewindPreview, "reasons" | "shared" | "turns" | "fingerprint"> {
  readonly changes: ReadonlyArray<TurnChange>
}

/** Why the session cannot rewind just now. */
export const OBSTACLES = {
  E_READ_ONLY: "This session is read-only, so it cannot rewind. Let it write to the workspace first.",
  E_RUNNING: "The agent or one of its subagents is still at work. Stop it or wait, then try again.",
}

export type Obstacle = keyof typeof OBSTACLES

interface InSession {
  readonly sessionId: string
}

interface AtTarget extends InSession {
  readonly target: RewindTarget
}

export interface TurnsApi {
  features(request: object): { readonly rewind: boolean }
  /** Oldest first. */
  turns(request: InSession): ReadonlyArray<Turn>
  changes(request: InSession & { readonly turnId: string }): ReadonlyArray<TurnChange>
  /** Whether the Point has files to restore. */
  restorable(request: InSession & { readonly pointId: string }): boolean
  preview(request: AtTarget): PagePreview
  /** Gives the id of the rewind. */
  apply(request: AtTarget & { readonly fingerprint: string }): string
}
