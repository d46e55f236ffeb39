/** The part of pi's extension API that Belay uses. */
import type { Arguments } from "../../src/text/callArguments.ts"

export interface Block {
  readonly type: string
  readonly text?: string
  readonly thinking?: string
  readonly id?: string
  readonly name?: string
  readonly arguments?: unknown
}

export interface Message {
  readonly role: string
  readonly content: string | ReadonlyArray<Block>
  readonly timestamp?: number
  readonly stopReason?: string
  readonly usage?: { readonly input: number; readonly cacheRead: number; readonly cacheWrite: number }
  readonly toolCallId?: string
  readonly isError?: boolean
  readonly details?: { readonly changedPaths?: ReadonlyArray<string> } | null
  readonly nestedCalls?: { readonly calls: ReadonlyArray<{ name: string; arguments?: unknown; status: string }> }
}

export interface Entry {
  readonly id: string
}

export interface SessionManager {
  getSessionId(): string
  getSessionFile(): string | undefined
  getHeader(): { readonly parentSession?: string } | null
  /** Of every branch. */
  getEntries(): Array<Entry>
  getBranch(): Array<Entry>
}

interface NewSession extends SessionManager {
  appendCustomMessageEntry(type: string, text: string, display: boolean): unknown
}

export interface Result {
  readonly content: ReadonlyArray<Block>
  readonly details?: unknown
  /** What a script gets. */
  readonly structuredContent?: unknown
  readonly isError?: boolean
}

export interface Context {
  readonly cwd: string
  readonly hasUI: boolean
  readonly model: { readonly id: string } | undefined
  readonly sessionManager: SessionManager
  readonly ui: {
    notify(text: string, level: "info" | "warning" | "error"): void
    confirm(title: string, text: string): Promise<boolean>
    select(title: string, choices: Array<string>): Promise<string | undefined>
  }
}

export interface ToolContext extends Context {
  /** Those that `executeTool` can call. */
  readonly tools: ReadonlyArray<{ readonly name: string }>
  executeTool(name: string, args: unknown): Promise<{ readonly result: Result; readonly isError: boolean }>
}

export interface CommandContext extends Context {
  waitForIdle(): Promise<void>
  newSession(options: { setup(session: NewSession): Promise<void> }): Promise<unknown>
}

export interface Tool {
  readonly name: string
  readonly [option: string]: unknown
  execute(id: string, args: Arguments, signal: AbortSignal | undefined, _: unknown, ctx: ToolContext): Promise<Result>
}

interface ToolEvent {
  readonly toolCallId: string
  readonly toolName: string
  /** Set for a call that a script or another tool made. */
  readonly parentToolCallId?: string
}

interface Events {
  session_start: unknown
  session_compact: unknown
  session_shutdown: unknown
  before_agent_start: { readonly prompt?: string }
  agent_settled: unknown
  /** pi's turn is one request, with its calls. */
  turn_start: unknown
  context_with_system: { readonly messages: ReadonlyArray<Message> }
  message_end: { readonly message: Message }
  tool_execution_start: ToolEvent
  tool_call: ToolEvent
  tool_execution_end: ToolEvent & { readonly result: Result }
}

export interface Pi {
  on<Name extends keyof Events>(name: Name, handler: (event: Events[Name], ctx: Context) => unknown): void
  registerTool(tool: Tool): void
  registerCommand(
    name: string,
    command: { description: string; handler(args: string, ctx: CommandContext): Promise<void> },
  ): void
  getSettings(): { readonly images?: { readonly autoResize?: boolean } }
}

/** The exports of pi's package. */
export interface Sdk {
  createReadToolDefinition(cwd: string, options?: { autoResizeImages: boolean | undefined }): Tool
  createEditToolDefinition(cwd: string): Tool
  detectSupportedImageMimeTypeFromFile(path: string): Promise<string | null>
  withFileMutationQueue<A>(path: string, change: () => Promise<A>): Promise<A>
  sessionEntryToContextMessages(entry: Entry): Array<Message>
  convertToLlm(messages: Array<Message>): Array<Message>
}
