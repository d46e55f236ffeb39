import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"

/** Who makes the current call, and what its host knows of its conversation. A host provides one for each call. */
export interface CallerInfo {
  /** Names the agent across restarts. Anchors, undo and cache entries belong to it. */
  readonly agent: string
  /** The workspace folder, which picks the stores. */
  readonly root: string
  /**
   * How the agent lives. One that is `resident` runs in this process only, so its ledger stays in memory and is saved
   * between calls. One that is `roaming`, the default, may run in several at once, as on a command line: each call locks
   * its ledger across processes, checks it against the store, and saves it before it returns.
   */
  readonly lifetime?: "resident" | "roaming" | undefined
  /** The agent that this one was forked from. The fork inherits those of its anchors that it was shown. */
  readonly parent?: string | undefined
  /** Those above `parent`, nearest first. A fork that never made a call has no anchors to pass on, so the next one does. */
  readonly aboveParent?: ReadonlyArray<string> | undefined
  /** Where `Files` starts, if that may be another folder than `root`, such as a worktree. It has its own history of turns. */
  readonly workingFolder?: string | undefined
  /** For a subagent: the agent at the top, whose turn its changes belong to. */
  readonly worksFor?: string | undefined
  /** The part of `transcript` from before the fork. Without it, a fork inherits only if all its rows are the parent's. */
  readonly beforeFork?: (() => Iterable<string>) | undefined
  /**
   * Shared by agents that may unknowingly carry on one conversation, as MCP connections do. A new agent is never given
   * an anchor that a recent one of its family was.
   */
  readonly family?: string | undefined
  /** Every text that the conversation has ever held, compacted or not. Asked for once, when the ledger is loaded. */
  readonly transcript?: (() => Iterable<string>) | undefined
  /**
   * The tool results that the model has now, oldest first, exactly as it has them. Only a host that can prove this
   * gives it; without it, a re-read is never shortened.
   */
  readonly context?: (() => ReadonlyArray<string>) | undefined
  /** The most bytes of a result's text that the host passes on uncut, at least 12,000. Every tool stays within it. */
  readonly maxResultBytes?: number | undefined
  /** The name of the model, or failing that of the client, that the call is counted for. */
  readonly model?: string | undefined
  /** Shared by calls that the model made in one message, before it could see the result of any of them. */
  readonly batch?: string | undefined
  /** From a preview of this call, which then writes exactly what was previewed, or nothing. */
  readonly fingerprint?: string | undefined
  /** Whether the host's own code makes this call, so that the model sees neither the call nor its result. */
  readonly byHost?: boolean | undefined
  /**
   * Whether the host asks for `Editor.lateFindings` before the model's next request. A change's result then does not
   * wait for the syntax check.
   */
  readonly takesLateFindings?: boolean | undefined
  /** Whether only the text of the result is used. A map then builds no previews that its text would not show. */
  readonly textOnly?: boolean | undefined
  /** Told when the agent has seen every outside change up to `version` of a file, or that it is absent. */
  readonly observed?:
    | ((file: { readonly key: string; readonly path: string }, version: string | undefined) => void)
    | undefined
  /** Told how a long call is getting on. `done` only grows. */
  readonly progress?: ((done: number, message: string) => void) | undefined
}

/** Whose anchors and undo records these are. */
export type Owner = Pick<CallerInfo, "root" | "agent">

/** The agents that a fork may inherit from, nearest first. */
export const forkedFrom = ({ parent, aboveParent = [] }: CallerInfo): ReadonlyArray<string> =>
  parent === undefined ? [] : [parent, ...aboveParent]

export class Caller extends Context.Service<Caller, CallerInfo>()("dsh-belay/calls/Caller") {}

/** Room for the widest row, and the notes around it. */
export const LEAST_RESULT_BYTES = 12_000

/** The limit on the current call's text. A program that only maps has no `Caller`. */
export const maxResultBytes: Effect.Effect<number> = Effect.map(Effect.serviceOption(Caller), (caller) =>
  Math.max(LEAST_RESULT_BYTES, Option.getOrUndefined(caller)?.maxResultBytes ?? Infinity),
)
