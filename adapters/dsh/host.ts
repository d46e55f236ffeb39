/**
 * The parts of DSH that the plugin touches, as structural types. No host package is imported: a second copy of one
 * breaks DSH, and a missing one stops its boot.
 */

export type Dispose = () => void

export interface ContentBlock {
  readonly type: string
  readonly text?: string
  /** On a `tool-call` block. */
  readonly id?: string
  readonly name?: string
  readonly arguments?: string
  /** On a `tool-result` block. */
  readonly toolCallId?: string
  readonly content?: ReadonlyArray<ContentBlock>
}

export interface Message {
  readonly id: string
  readonly role: string
  readonly content: ReadonlyArray<ContentBlock>
  readonly source?: { readonly kind: string; readonly callId?: string }
}

export interface SessionEvent {
  readonly type: string
  readonly seq: number
  readonly time: number
  readonly data: { readonly message?: Message; readonly content?: ReadonlyArray<ContentBlock> }
  readonly surfaceOp?: "append" | object
  readonly sourceEventSeqs?: ReadonlyArray<number>
}

export interface SessionHeader {
  readonly id: string
  readonly cwd?: string
  readonly parentSession?: string
  /** How many events were copied from `parentSession`. Absent for a subagent that starts empty. */
  readonly seedLength?: number
  readonly origin?: string
  readonly agentPreset?: string
}

export interface Session {
  readonly id: string
  readonly header: SessionHeader
  readonly events?: ReadonlyArray<SessionEvent>
  readonly snapshotEvents?: () => ReadonlyArray<SessionEvent>
  readonly surface: { readonly replaceGeneration: number }
  /** The messages of the next model request. */
  deriveMessages(): ReadonlyArray<Message>
}

export interface Agent {
  readonly id: string
  readonly session: Session
  /** What is registered through this belongs to the agent alone. */
  readonly ctx: Pick<HostContext, "tools" | "systemPrompt">
}

/** One tool call: the same object at every stage of DSH's pipeline. */
export interface Execution {
  readonly callId: string
  readonly rootCallId: string
  readonly name: string
  readonly arguments: unknown
  readonly agent?: Agent
  readonly token: symbol
  /** Set when another call, such as a `run_code` program, makes this one. */
  readonly parent?: symbol
  readonly signal: AbortSignal
  /** Sends the model a message after this call's result. */
  deferContext(message: Message): void
}

export interface ToolResult {
  readonly isError: boolean
  readonly content: ReadonlyArray<ContentBlock>
  readonly value?: unknown
  readonly meta?: unknown
  /** What hooks want the model to be told. */
  readonly additionalContexts?: ReadonlyArray<Message>
  readonly error?: { readonly message: string; readonly info?: { readonly name: string; readonly code: string } }
}

export interface PostDecision {
  readonly kind: "accept" | "block"
  readonly content?: ReadonlyArray<ContentBlock>
  readonly value?: unknown
}

export interface HostTool {
  readonly name: string
  readonly description: string
  readonly parameters: object
  readonly output: {
    readonly schema: object
    render(args: unknown, value: unknown): ReadonlyArray<ContentBlock>
    presentationMeta?(args: unknown, value: unknown): unknown
  }
  execute(args: unknown, exec: Execution): Promise<unknown>
  isConcurrencySafe?(args: unknown): boolean
  finalizeContent?(exec: Execution, result: ToolResult): ReadonlyArray<ContentBlock> | undefined
  presentCall?(args: unknown): object | undefined
  presentResult?(args: unknown, result: ToolResult): object | undefined
}

export interface FsTarget {
  readonly targetKey: string
  readonly displayPath: string
}

export interface SandboxPolicy {
  readonly mode: string
  readonly workspaceRoot: string
}

type FsType = "file" | "directory" | "other"

export interface HostFs {
  /** Set when the file system confines writes. */
  readonly sandboxMode?: string
  resolve(path: string, options: { cwd?: string }): Promise<FsTarget>
  stat(target: FsTarget): Promise<{ version: string; type: FsType; size?: number } | undefined>
  readBytes(target: FsTarget, signal: AbortSignal | undefined, maxBytes: number): Promise<Uint8Array>
  streamText(target: FsTarget, signal?: AbortSignal): Promise<AsyncIterable<string>>
  listDir(target: FsTarget): Promise<ReadonlyArray<{ name: string; type: FsType; target: FsTarget }>>
  writeText(
    target: FsTarget,
    text: string,
    intent: { kind: "createIfAbsent" } | { kind: "replaceIfVersion"; version: string },
    signal: AbortSignal | undefined,
    policy: SandboxPolicy | undefined,
  ): Promise<{ version: string }>
  editText(
    target: FsTarget,
    edit: { oldString: string; newString: string; replaceAll: boolean },
    expected: { version: string },
    signal: AbortSignal | undefined,
    policy: SandboxPolicy | undefined,
  ): Promise<unknown>
}

export interface HostEvents {
  "agent/created": (event: { agent: Agent }) => void
  "agent/disposed": (event: { agent: Agent }) => void
  "agent-preset/selected": (sessionId: string) => void
  "session/event": (session: Session, event: SessionEvent) => void
  "system-prompt/assemble": (
    assembly: unknown,
    context: { agent?: Agent },
    next: () => Promise<unknown>,
  ) => Promise<unknown>
  "tools/change": () => void
  "tools/execute": (exec: Execution, next: () => Promise<ToolResult>) => Promise<ToolResult>
  "tools/post-execute": (
    exec: Execution,
    result: ToolResult,
    next: () => Promise<PostDecision>,
  ) => Promise<PostDecision>
  "tools/result": (exec: Execution, result: ToolResult) => void
  "fs/observed": (
    target: FsTarget,
    observation: { kind: "present"; version: string } | { kind: "absent" },
    exec: Execution,
  ) => void
}

/** Services that a profile may lack, and that therefore cannot be injected. */
export interface OptionalServices {
  agents: { list(): ReadonlyArray<Agent>; get(id: string): Agent | undefined }
  agentPresets: { serviceFor?(agent: Agent, name: string): unknown }
  sandboxPolicy: { resolve(request: { session?: Session }): SandboxPolicy }
  approval: {
    request(request: {
      agent: Agent
      toolName: string
      callId: string
      reason: string
      signal: AbortSignal
    }): Promise<"allowed-once" | "rejected" | "cancelled" | "unavailable">
  }
}

export interface HostContext {
  readonly fs: HostFs
  readonly tools: {
    register(tool: HostTool): Dispose
    get(name: string, agent?: Agent): HostTool | undefined
    restrict(filter: { deny: ReadonlyArray<string> }): Dispose
    execute(call: Omit<Execution, "token" | "deferContext">): Promise<ToolResult>
  }
  readonly systemPrompt: {
    section(section: { name: string; order: number; text: string }): Dispose
    assemble(context: { agent?: Agent }): Promise<unknown>
    getSectionOrder?(name: string): number
  }
  get<Name extends keyof OptionalServices>(name: Name): OptionalServices[Name] | undefined
  on<Name extends keyof HostEvents>(name: Name, listener: HostEvents[Name], options?: { prepend: boolean }): Dispose
  emit<Name extends keyof HostEvents>(name: Name, ...args: Parameters<HostEvents[Name]>): void
  /** Runs `start` now, and what it returns when the plugin is unloaded. */
  effect(start: () => () => unknown): Dispose
}
