/**
 * The parts of DSH that are the same in every version, as structural types. No host package is imported: a second copy
 * of one breaks DSH, and a missing one stops its boot. What differs is in `variants.ts`.
 */

export type Dispose = () => void

export type ContentBlock = {
  readonly type: string
  readonly text?: string
  /** On a `tool-call` block. */
  readonly id?: string
  readonly name?: string
  readonly arguments?: string
  /** On a block that holds others. */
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
  readonly data: object
  readonly surfaceOp?: "append" | object
  readonly sourceEventSeqs?: ReadonlyArray<number>
}

export interface SessionHeader {
  readonly id: string
  /** The folder that the session was opened in, which picks Belay's stores. It may work in another: see `workingFolder`. */
  readonly cwd?: string
  readonly agentPreset?: string
}

/** A session that may only be stored. */
export interface SessionLog {
  readonly id: string
  readonly header: SessionHeader
}

export interface Session extends SessionLog {
  /** The messages of the next model request. */
  deriveMessages(): ReadonlyArray<Message>
  append(type: "sandbox/mode" | "approval/policy" | "compaction/prune", data: object): unknown
  append(type: "tool/result", data: object, place: Pick<SessionEvent, "surfaceOp" | "sourceEventSeqs">): unknown
}

export interface Agent {
  readonly id: string
  readonly session: Session
  /** What is registered through this belongs to the agent alone. */
  readonly ctx: Pick<HostContext, "tools" | "systemPrompt">
  whenIdle(): Promise<void>
  /** Holds back new turns while `job` runs. Throws at once if the agent is busy or closing. */
  runMaintenance<A>(job: () => Promise<A>): Promise<A>
  followup(message: Message): void
  inject(message: Message): void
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
  readonly feedback?: ReadonlyArray<ContentBlock>
  readonly additionalContexts?: ReadonlyArray<Message>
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
  presentResult?(args: unknown, result: Pick<ToolResult, "isError" | "content" | "meta">): object | undefined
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

export type WriteIntent = { kind: "createIfAbsent" } | { kind: "replaceIfVersion"; version: string }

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
    intent: WriteIntent,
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

export type PreStep = { kind: "reject" } | { kind: "enter"; messages: ReadonlyArray<Message> }

export interface HostEvents {
  /** A listener must not fail: that can stop the agent from being made. */
  "agent/created": (event: { agent: Agent }) => void | Promise<void>
  "agent/disposed": (event: { agent: Agent }) => void
  "agent/pre-step": (
    step: { agent: Agent; messages: ReadonlyArray<Message>; step: number; signal: AbortSignal },
    next: () => Promise<PreStep>,
  ) => Promise<PreStep>
  /** Asks the user, who may take any time to answer. */
  "approval/request": (request: { agent: Agent; callId?: string }, next: () => Promise<unknown>) => Promise<unknown>
  "agent-preset/selected": (sessionId: string) => void
  "session/event": (session: Session, event: SessionEvent) => void
  "system-prompt/assemble": (
    assembly: unknown,
    context: { agent?: Agent },
    next: () => Promise<unknown>,
  ) => Promise<unknown>
  "tools/change": () => void
  "tools/pre-execute": (this: object, exec: Execution, next: () => Promise<unknown>) => Promise<unknown>
  "tools/execute": (exec: Execution, next: () => Promise<ToolResult>) => Promise<ToolResult>
  "tools/post-execute": (
    exec: Execution,
    result: ToolResult,
    next: () => Promise<PostDecision>,
  ) => Promise<PostDecision>
  "tools/result": (exec: Execution, result: ToolResult) => void
  /** Decides on what condition DSH's `write` may write. With no answer, it writes whatever is there. */
  "fs/write-intent": (
    target: FsTarget,
    exec: Execution | undefined,
    next: () => Promise<WriteIntent | undefined> | WriteIntent | undefined,
  ) => Promise<WriteIntent | undefined>
  "fs/observed": (
    target: FsTarget,
    observation: { kind: "present"; version: string } | { kind: "absent" },
    exec: Execution | undefined,
  ) => void
}

export interface Command {
  readonly name: string
  readonly description: string
  readonly input: { readonly hint: string }
  handler(call: {
    agent: Agent
    rawInput: string
    signal: AbortSignal
  }): Promise<{ kind: "success" | "error"; text: string }>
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
  commands: { register(command: Command): Dispose }
  sessions: {
    get(id: string): Session | undefined
    list(): ReadonlyArray<Session>
    flush(session: Session): Promise<boolean>
  }
  workspaceRegistry: {
    readonly archivedSessionIds: ReadonlyArray<string>
    resolveByPath(path: string): Promise<{ id: string } | undefined>
  }
  permissionPresets: {
    readonly names: ReadonlyArray<string>
    resolve(name: string): { sandbox: string; approval: string }
    set(session: Session, name: string): void
  }
  webServer: object
}

export interface HostContext {
  readonly fs: HostFs
  readonly tools: {
    register(tool: HostTool): Dispose
    restrict(filter: { deny: ReadonlyArray<string> }): Dispose
  }
  readonly systemPrompt: {
    section(section: { name: string; order: number; text: string }): Dispose
    assemble(context: { agent?: Agent }): Promise<unknown>
  }
  get<Name extends keyof OptionalServices>(name: Name): OptionalServices[Name] | undefined
  /** Runs `start` once the profile has these services, which may be never. DSH drops what `start` throws. */
  inject<Name extends keyof OptionalServices>(
    names: Array<Name>,
    start: (scope: Pick<OptionalServices, Name>) => void,
  ): unknown
  on<Name extends keyof HostEvents>(name: Name, listener: HostEvents[Name], options?: { prepend: boolean }): Dispose
  emit<Name extends keyof HostEvents>(name: Name, ...args: Parameters<HostEvents[Name]>): void
  /** Runs `start` now, and what it returns when the plugin is unloaded. */
  effect(start: () => () => unknown): Dispose
}
