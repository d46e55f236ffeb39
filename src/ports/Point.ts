/** The events that any harness can hand to Belay, and the Points made of them. Plain types that need no `effect`. */

export interface ToolCallBlock {
  readonly type: "tool-call"
  readonly id: string
  readonly name: string
  /** An object, or the JSON text that the model sent. */
  readonly arguments: unknown
}

export type Block =
  | { readonly type: "text" | "reasoning"; readonly text: string }
  | ToolCallBlock
  /** Any other kind, such as an image, is stored as it is. `partial` marks a block that is still being streamed. */
  | { readonly type: string; readonly partial?: boolean; readonly [key: string]: unknown }

export type Content = string | ReadonlyArray<Block>

interface Logged {
  /** The host's own number for the event, which must rise by one. Its place in the log by default. */
  readonly seq?: number | undefined
}

interface Message extends Logged {
  readonly content: Content
  /** With ids, Belay finds its place again in a log that was renumbered or has lost its start. */
  readonly id?: string | undefined
  readonly time?: number | undefined
  /** Where the message came from, and whatever else the host wants kept. Both must be JSON. */
  readonly source?: unknown
  readonly meta?: unknown
}

/** `context` is a message that the host put before the model, and no person wrote. */
export interface PromptEvent extends Message {
  readonly type: "user" | "context"
}

export interface AssistantEvent extends Message {
  readonly type: "assistant"
  readonly interrupted?: boolean | undefined
}

/** A call that a tool made in its turn, as a program run by the model does. */
export interface InnerCall {
  readonly name: string
  readonly arguments: unknown
  readonly content: Content
  readonly isError?: boolean | undefined
}

export interface ToolResultEvent extends Message {
  readonly type: "tool-result"
  readonly callId: string
  readonly isError?: boolean | undefined
  /** The `paths` in the value of an edit, a write or an undo. Without them, the files are taken from its arguments. */
  readonly changedPaths?: ReadonlyArray<string> | undefined
  readonly inner?: ReadonlyArray<InnerCall> | undefined
  /** Where the call's relative paths start, if not in the workspace's own folder: in a worktree, say. */
  readonly folder?: string | undefined
}

/** How a turn ended, if not with a whole answer: the user stopped it, it failed, or the output limit cut it. */
export type Ending = "stopped" | "failed" | "cut"

/** Checked, but not stored. Turn marks are optional; `other` holds the place of a host's bookkeeping. */
export interface UnseenEvent extends Logged {
  readonly type: "turn-start" | "turn-end" | "other"
  /** On a `turn-end`. It is stored with the turn's last event. */
  readonly ending?: Ending | undefined
}

export type VisibleEvent = PromptEvent | AssistantEvent | ToolResultEvent
export type LogEvent = VisibleEvent | UnseenEvent

interface Sliceable {
  readonly slice: (from: number) => ReadonlyArray<LogEvent>
}

/**
 * A session's whole log, from its first event. An array is one; a host can also translate only what is asked for.
 * The second member tells TypeScript what the items of an array literal are.
 */
export type EventLog = Sliceable | (Sliceable & { readonly [index: number]: LogEvent })

/** A visible event as it was given, with its `seq` and, for a result, the call that it answers. */
export type StoredEvent = VisibleEvent & {
  readonly seq: number
  readonly call?: { readonly seq: number; readonly block: number; readonly name: string }
  readonly ending?: Ending | undefined
}

/** A fault in the log that a stash was told to pass. */
export interface Gap {
  readonly seq: number
  readonly code: string
  readonly problem: string
}

export interface PointFile {
  /** Relative to the workspace, where the file is inside it. */
  readonly path: string
  /** Whether the conversation changed the file, or only read it. */
  readonly changed: boolean
  /** The file at the time of the stash. Both are null if it was missing; a large file has no hash. */
  readonly version: string | null
  readonly hash: string | null
  /** Whether something else changed the file after it was last read or edited. An earlier Belay did not record this. */
  readonly unseen?: boolean | undefined
}

export interface Point {
  /** The hash of every other field. */
  readonly id: string
  readonly title: string
  /** Empty for the first Point of a conversation, otherwise one id. */
  readonly parents: ReadonlyArray<string>
  readonly session: string
  readonly createdAt: string
  readonly commit: string | null
  /** What the host needs to start a session like this one. */
  readonly host: Readonly<Record<string, string>>
  readonly eventCount: number
  readonly eventsHash: string
  /** The Point's last event: its place in the session's log, and what tells it from any other. */
  readonly cursor: { readonly at: number; readonly mark: string }
  /** The start of the user's first and newest requests, and of the last text from the model. */
  readonly requests: ReadonlyArray<string>
  readonly answer: string
  readonly files: ReadonlyArray<PointFile>
  readonly gaps: ReadonlyArray<Gap>
  /** How many subagents' work `files` includes. Absent if the host did not give their logs. */
  readonly subagents?: number | undefined
}

/** What a subagent did. Only its files are recorded. Events need a `time`, or they count in every later Point. */
export interface SubagentLog {
  readonly agent: string
  readonly events: ReadonlyArray<LogEvent>
}

export interface StashOptions {
  /** Made from the first prompt by default. */
  readonly title?: string | undefined
  /** Stash in spite of faults in the log, and record each as a gap. */
  readonly skipFaults?: boolean | undefined
}
