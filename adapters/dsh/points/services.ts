/** The parts of DSH that only Points and the web pages touch. Later versions move several, so they stand together. */
import type { Agent, Dispose, HostContext, Message, Session, SessionEvent, SessionHeader } from "../host.ts"

export interface PluginMessage extends Message {
  readonly source?: {
    readonly kind: string
    readonly plugin?: string
    readonly form?: string
    readonly summary?: string
  }
}

export type PreStep = { kind: "reject" } | { kind: "enter"; messages: ReadonlyArray<PluginMessage> }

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

type ApiCall<Payload> = (request: {
  rpcId: string
  payload: Payload
}) => Promise<{ result: { ok: true } | { ok: false; error: { message: string } } }>

declare module "../host.ts" {
  interface Session {
    append(type: "sandbox/mode" | "approval/policy", data: object): unknown
  }

  interface Agent {
    whenIdle(): Promise<void>
    /** Holds back new turns while `job` runs. Throws at once if the agent is busy. */
    runMaintenance<A>(job: () => Promise<A>): Promise<A>
    followup(message: PluginMessage): void
    inject(message: PluginMessage): void
  }

  interface HostContext {
    /** Runs `start` once the profile has these services, which may be never. */
    inject<Name extends keyof OptionalServices>(
      names: Array<Name>,
      start: (scope: Pick<OptionalServices, Name>) => void,
    ): unknown
  }

  interface HostEvents {
    "agent/pre-step": (
      step: { agent: Agent; messages: ReadonlyArray<PluginMessage>; step: number },
      next: () => Promise<PreStep>,
    ) => Promise<PreStep>
  }

  interface OptionalServices {
    commands: { register(command: Command): Dispose }
    sessions: { get(id: string): Session | undefined; flush(session: Session): Promise<boolean> }
    sessionPersistence: {
      inspect(id: string): Promise<{ meta: SessionHeader; events: ReadonlyArray<SessionEvent> }>
      list(): Promise<ReadonlyArray<SessionHeader>>
      locate(header: SessionHeader): { path: string } | undefined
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
    apiProxy: {
      readonly sessions: {
        readonly create: ApiCall<{ sessionId: string; workspaceId?: string; cwd?: string; agentPreset?: string }>
        readonly rename: ApiCall<{ sessionId: string; title: string }>
      }
    }
    connection: {
      readonly rpc: {
        handle(
          channel: string,
          handler: (endpoint: string, payload: unknown, signal: AbortSignal) => Promise<{ ok: true; value: unknown }>,
          options: { authority: "loopback" | "trusted-host" },
        ): unknown
      }
    }
  }
}

/** The file that holds a session's log, where the profile keeps one for each session. */
export const logPathOf = (ctx: HostContext, session: Session): string | undefined =>
  ctx.get("sessionPersistence")?.locate(session.header)?.path
