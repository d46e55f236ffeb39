/**
 * The parts of DSH that differ between its versions. Each is optional, and its presence is the test for it. The
 * versions in the comments are for the reader only.
 */
import type * as Common from "./types.ts"
import type { Agent, Execution, FsTarget, HostTool, SandboxPolicy, SessionEvent, ToolResult } from "./types.ts"

export interface Header extends Common.SessionHeader {
  /** The log's format. */
  readonly version?: number
  readonly createdAt?: number
  /** From 0.2.1, only a subagent has it. */
  readonly parentSession?: string
  /** rc.8: how many events a fork copied. */
  readonly seedLength?: number
}

export interface AnySession extends Common.SessionLog {
  readonly header: Header
  /** rc.8. */
  readonly events?: ReadonlyArray<SessionEvent>
  snapshotEvents?(): ReadonlyArray<SessionEvent>
  /** From 0.1.5: how many events a fork copied. */
  readonly inheritedEventCount?: number
  /** `contentGeneration`, from 0.2, also counts messages that a plugin has projected to other text. */
  readonly surface?: {
    readonly nodes: ReadonlyArray<number>
    readonly replaceGeneration: number
    readonly contentGeneration?: number
  }
}

export interface AnyMessage extends Common.Message {
  /** From 0.2, on a tool's result. Until then it is on the message's one block. */
  readonly isError?: boolean
  readonly source?: Common.Message["source"] & {
    /** Until 0.2, when `kind` is "plugin". */
    readonly plugin?: string
    readonly form?: string
    readonly summary?: string
  }
}

export interface AnyExecution extends Execution {
  /** The tools of the call's step: `toolSet` from 0.2.1, `toolStep` after 0.2.3-alpha.2. */
  readonly toolSet?: object
  readonly toolStep?: object
}

/** Until 0.2.1. */
export interface SingleCalls {
  execute(call: Omit<Execution, "token" | "deferContext">): Promise<ToolResult>
}

/** From 0.2.1. */
export interface BatchCalls {
  execute(
    batch: Pick<AnyExecution, "agent" | "signal" | "toolSet" | "toolStep"> & {
      calls: ReadonlyArray<{ type: "tool-call"; id: string; name: string; arguments: string }>
    },
  ): Promise<{ results: ReadonlyArray<{ result: ToolResult }> }>
  checkGuards(exec: Execution): string | { reason: string } | undefined
}

export interface AnyTools {
  /** After 0.2.3-alpha.2, in code mode, it finds only `run_code`; `registered` then finds the rest. */
  get(name: string, agent?: Agent): HostTool | undefined
  registered?(name: string, agent?: Agent): HostTool | undefined
  /** Either one means that a step's tools are fixed before it starts, and that calls come in batches. */
  readonly resolve?: unknown
  readonly setRoot?: unknown
}

/** From 0.2.2. */
export interface AnyFs extends Common.HostFs {
  writeBytes?(
    target: FsTarget,
    bytes: Uint8Array,
    intent: Common.WriteIntent,
    signal: AbortSignal | undefined,
    policy: SandboxPolicy | undefined,
  ): Promise<{ version: string }>
  deleteFile?(
    target: FsTarget,
    expected: { version: string },
    signal: AbortSignal | undefined,
    policy: SandboxPolicy | undefined,
  ): Promise<unknown>
}

export interface NewSession {
  readonly sessionId: string
  readonly workspaceId?: string
  readonly cwd?: string
  readonly agentPreset?: string | undefined
}

type ProxyCall<Payload> = (request: {
  rpcId: string
  payload: Payload
}) => Promise<{ result: { ok: true } | { ok: false; error: { message: string } } }>

export interface FetchRoute {
  readonly path: string
  readonly methods: ReadonlyArray<"POST">
  readonly requestBody: "buffered"
  fetch(request: Request): Promise<Response>
}

export interface VariantServices {
  sessionPersistence: {
    /** rc.8 lists headers. */
    list(): Promise<ReadonlyArray<Header | { header: Header }>>
    /** rc.8. */
    inspect?(id: string): Promise<{ meta: Header; events: ReadonlyArray<SessionEvent> }>
    open?(
      id: string,
      access: "read",
    ): Promise<{
      readonly header: Header
      readonly inheritedEventCount: number
      read(): Promise<{ events: ReadonlyArray<SessionEvent> }>
      close(): Promise<void>
    }>
    /** Only a backend that keeps a file for each session has it. */
    locate?(header: Header): { path: string } | undefined
  }
  /** rc.8. */
  apiProxy: {
    readonly sessions: {
      readonly create: ProxyCall<NewSession>
      readonly rename: ProxyCall<{ sessionId: string; title: string }>
    }
  }
  /** From 0.1.2. */
  sessionController: {
    create(request: NewSession): Promise<{ sessionId: string }>
    rename(request: { sessionId: string; title: string }): Promise<unknown>
    resolveAgent?(id: string): Promise<{ agent?: Agent; error?: { code: string; message: string } }>
  }
  connection: {
    readonly rpc: {
      handle(
        channel: string,
        handler: (endpoint: string, payload: unknown, signal: AbortSignal) => Promise<{ ok: true; value: unknown }>,
        options: { authority: "trusted-host" },
      ): unknown
    }
    /** From 0.1.3. Where it exists, `rpc.handle` throws for a plugin. */
    readonly fetch?: { register(route: FetchRoute): unknown } | undefined
  }
  /** From 0.2.1. */
  workingDirectory: {
    get(session: Common.Session): string
    ensure(agent: Agent, signal?: AbortSignal): Promise<string>
    set(agent: Agent, path: string): Promise<string>
  }
  /** From 0.2: lists each turn's changed files. */
  workspaceChanges: object
  /** A profile with no compaction may lack it. */
  tokenMeter: { estimateMessage(message: Common.Message): number }
}

export interface AnyContext {
  readonly tools: AnyTools
  readonly systemPrompt: { getSectionOrder?(name: string): number }
  get<Name extends keyof VariantServices>(name: Name): VariantServices[Name] | undefined
  inject<Name extends keyof VariantServices>(
    names: Array<Name>,
    start: (scope: Pick<VariantServices, Name>) => void,
  ): unknown
  /** Cordis's own dispatch. An object before the event's name limits it to the listeners of that scope. */
  waterfall<Answer>(...args: ReadonlyArray<unknown>): Promise<Answer>
  emit(...args: ReadonlyArray<unknown>): void
}

export const variantsOf = (ctx: Common.HostContext): AnyContext => ctx as unknown as AnyContext
