/** The parts of opencode's plugin interface that Belay uses, as of opencode 1.19.5. */

export interface ToolState {
  readonly status: "pending" | "running" | "completed" | "error"
  readonly input: unknown
  readonly output?: string
  readonly error?: string
  readonly metadata?: { readonly belay?: ResultNote; readonly loaded?: ReadonlyArray<string> }
  readonly attachments?: ReadonlyArray<unknown>
  /** `compacted` is set once opencode has pruned the result. */
  readonly time?: { readonly compacted?: number }
}

/** Stored with each of Belay's results. The model does not see it. */
export interface ResultNote {
  readonly session: string
  readonly changedPaths?: ReadonlyArray<string> | undefined
  /** The files whose lines it may show. Noted only where opencode writes for Belay. */
  readonly shownPaths?: ReadonlyArray<string> | undefined
}

export interface ToolPart {
  readonly type: "tool"
  readonly sessionID: string
  readonly callID: string
  readonly tool: string
  state: ToolState
}

export interface TextPart {
  readonly type: "text" | "reasoning"
  readonly id?: string
  readonly sessionID?: string
  readonly messageID?: string
  readonly text: string
  /** No person wrote it. */
  readonly synthetic?: boolean
  /** The model is not sent it. */
  readonly ignored?: boolean
}

export type Part = ToolPart | TextPart | { readonly type: "file" | "compaction" | "step-start"; readonly id?: string }

export interface Message {
  readonly info: {
    readonly id: string
    readonly sessionID: string
    readonly role: "user" | "assistant"
    readonly time: { readonly created: number }
    readonly summary?: unknown
    readonly error?: { readonly name: string }
    readonly tokens?: { readonly input: number; readonly cache: { readonly read: number; readonly write: number } }
  }
  readonly parts: ReadonlyArray<Part>
}

type SessionRequest<A> = (request: { path: { id: string }; throwOnError: true }) => Promise<{ readonly data: A }>

export interface Client {
  readonly session: {
    readonly get: SessionRequest<{ readonly parentID?: string; readonly revert?: { readonly messageID: string } }>
    readonly messages: SessionRequest<ReadonlyArray<Message>>
  }
  readonly app: { readonly log: (request: { body: object }) => Promise<unknown> }
  readonly tui: { readonly showToast: (request: { body: object }) => Promise<unknown> }
}

export interface Place {
  /** Where relative paths start. */
  readonly directory: string
  /** The top of the repository, or `/` outside one. Permission patterns start here. */
  readonly worktree: string
}

export interface ToolContext extends Place {
  readonly sessionID: string
  readonly abort: AbortSignal
  /** Rejects if a rule or the user says no. */
  readonly ask: (request: {
    permission: string
    patterns: Array<string>
    always: Array<string>
    metadata: object
  }) => Promise<void>
}

export interface ToolResult {
  readonly title: string
  output: string
  readonly metadata: { readonly belay?: ResultNote; truncated?: boolean; readonly [key: string]: unknown }
  readonly attachments?: ReadonlyArray<{ readonly type: "file"; readonly mime: string; readonly url: string }>
}

export interface ToolCall {
  readonly tool: string
  readonly sessionID: string
  readonly callID: string
}

export interface Config {
  readonly formatter?: unknown
  readonly lsp?: unknown
  readonly tool_output?: { readonly max_bytes?: number; readonly max_lines?: number }
  command?: Record<string, { readonly template: string; readonly description: string }>
}

export interface HostEvent {
  readonly type: string
  readonly properties: { readonly sessionID?: string; readonly part?: Part }
}

export interface Model {
  readonly api: { readonly id: string }
}

export interface ModelRequest {
  readonly sessionID: string
  readonly agent: string
  readonly model: Model
  /** The prompt. A tool that is `false` here is not offered. */
  readonly message: { tools?: object }
}
