/** DSH's browser client, whichever version it is. */
import type { FC } from "react"

/** One entry of the chat. */
export interface ChatNode {
  readonly kind: string
  readonly seq: number
  /** On a command that has ended. */
  readonly outcome?: object | null
  /** On a tool's result. */
  readonly isError?: boolean
  readonly meta?: unknown
}

type Nodes = { readonly nodes: ReadonlyArray<ChatNode> }

/** What DSH hands to a component that sits in a session. From 0.1.2 the chat has a hook of its own. */
export interface SessionProps {
  readonly sessionId: string
  readonly useSession: <A>(select: (session: Partial<Nodes>) => A) => A
  readonly useChat?: <A>(select: (chat: { readonly legacy?: Nodes }) => A) => A
}

const NO_NODES: ReadonlyArray<ChatNode> = []

/** A page has `useChat` always or never, so the order of hooks holds. */
export const useChatNodes = <A>(props: SessionProps, select: (nodes: ReadonlyArray<ChatNode>) => A): A =>
  props.useChat
    ? props.useChat(({ legacy }) => select(legacy?.nodes ?? NO_NODES))
    : props.useSession(({ nodes = NO_NODES }) => select(nodes))

/** What DSH hands to a component at the end of a turn. */
export interface TurnTailProps {
  readonly turn: { readonly start?: { readonly seq: number }; readonly data: { get(key: string): unknown } }
  /** Of the turn's last answer. */
  readonly seq: number
  readonly openFile: (path: string) => void
}

/** What DSH's own row has of a turn: the files that it knows were changed, and those that the model presented. */
export const deliverablesOf = ({
  turn,
}: TurnTailProps): { produced?: Array<{ path: string }>; presented?: Array<object> } =>
  Object(turn.data.get("deliverables"))

export interface Seat {
  readonly name: string
  readonly id: string
  readonly order: number
  readonly locale: string
  readonly label?: () => string
  readonly inject: () => object
  /** In a slot that draws only one component, the lowest whose `select` gives something. */
  readonly priority?: number
  readonly select?: (props: never) => unknown
}

export interface ClientContext {
  effect(start: () => () => void): void
  get(name: "uiWorkspace"): { openSession?(id: string): void } | undefined
  readonly slots: {
    inject(name: string, start: () => unknown): void
    register(seat: Seat, component: FC<never>): unknown
  }
  readonly locale: {
    register(namespace: string, dictionaries: object): () => void
    bind(namespace: string): (key: string, values?: Record<string, string | number>) => string
  }
  readonly sessions: {
    readonly list: { getSnapshot(): { byId: Record<string, unknown> }; subscribe(listener: () => void): () => void }
    /** Until 0.2. */
    open?(id: string): void
  }
  readonly connection: {
    readonly rpc: {
      call(
        channel: string,
        endpoint: string,
        payload: unknown,
        signal?: AbortSignal,
      ): Promise<{ ok: true; value: unknown } | { ok: false; error: { message: string } }>
    }
  }
}

/** False if this page has no way to do it. `uiWorkspace` may load after Belay, so it is looked up now. */
export const showSession = (ctx: ClientContext, id: string): boolean => {
  const workspace = ctx.get("uiWorkspace")
  if (workspace?.openSession) workspace.openSession(id)
  else if (ctx.sessions.open) ctx.sessions.open(id)
  else return false
  return true
}

export type CallHost = (channel: string, endpoint: string, payload: unknown, signal?: AbortSignal) => Promise<unknown>

/**
 * Calls what `channels.ts` mounted: a channel of its own, or a route under `/api`. The page cannot see which, so it
 * tries both with `probe`, an endpoint that changes nothing. It gives `unreachable()` while neither answers.
 */
export const connectToHost = (
  { connection }: ClientContext,
  probe: { readonly channel: string; readonly endpoint: string },
  unreachable: () => Error,
): CallHost => {
  const overChannel: CallHost = async (...request) => {
    const result = await connection.rpc.call(...request)
    if (!result.ok) throw new Error(result.error.message)
    return result.value
  }
  const overRoute: CallHost = (channel, endpoint, ...rest) =>
    overChannel("/api", `${channel.slice(1)}/${endpoint}`, ...rest)
  const tryOut = (call: CallHost): Promise<CallHost> => call(probe.channel, probe.endpoint, {}).then(() => call)

  let found: Promise<CallHost> | undefined
  return async (...request) => {
    found ??= tryOut(overChannel)
      .catch(() => tryOut(overRoute))
      .catch(() => {
        found = undefined
        throw unreachable()
      })
    return (await found)(...request)
  }
}
