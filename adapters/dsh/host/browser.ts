/** DSH's browser client, whichever version it is. */
import type { FC } from "react"

/** A tool call, which has a `kind` once it has ended. */
export interface ToolBlock {
  readonly kind?: string
  /** While it runs. From 0.2 it may be missing, or only the start, while the model is still writing it. */
  readonly argsRaw?: string
  readonly call?: { readonly name: string; readonly argsRaw: string } | null
  readonly content?: ReadonlyArray<object>
  readonly isError?: boolean
  readonly error?: { readonly code: string }
  readonly meta?: unknown
}

/** One entry of the chat. */
export interface ChatNode extends Omit<ToolBlock, "argsRaw"> {
  readonly kind: string
  readonly seq: number
  /** On a command. */
  readonly name?: string | null
  /** On a command that has ended. */
  readonly outcome?: { readonly kind: "success" | "error"; readonly text?: string } | null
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
}: TurnTailProps): { produced?: Array<{ seq: number; path: string }>; presented?: Array<object> } =>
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
  /** In a slot with a component for each tool, the tool's name. */
  readonly key?: string
}

/** What DSH hands to the view of a tool call. */
export interface ToolViewProps {
  readonly sessionId: string
  readonly callId: string
  readonly toolName: string
  readonly block: ToolBlock
  readonly cwd?: string
  readonly openFile: (path: string) => void
  readonly inspect?: () => void
}

/** The lowest priority is drawn, and an equal one throws. This is below DSH's 0, and yields to another plugin's -1. */
export const toolViewSeat = (key: string) => ({ name: "tool.call.toolview", key, priority: -0.5 })

export interface ToolCall {
  readonly name: string
  readonly state: "running" | "done" | "failed" | "stopped"
  /** Empty unless they are a whole JSON object. */
  readonly args: Readonly<Record<string, unknown>>
  readonly text: string
  readonly meta: unknown
}

const parsed = (json = ""): unknown => {
  try {
    return JSON.parse(json)
  } catch {
    return undefined
  }
}

export const toolCallOf = (name: string, block: ToolBlock): ToolCall => {
  const { kind, call, argsRaw, content = [], isError, error, meta } = block
  const ending = error?.code === "interrupted" ? "stopped" : isError ? "failed" : "done"
  return {
    name,
    state: kind === undefined ? "running" : ending,
    args: Object(parsed(call?.argsRaw ?? argsRaw)),
    text: content.map((part) => Object(part).text ?? "").join(""),
    meta,
  }
}

/** Until 0.1.7 an icon's name ends in its size, and from then in its weight. */
export const iconIn = (primitives: object, name: string): FC<{ size: number }> | undefined =>
  ["Regular", "16", "14"].map((ending) => Reflect.get(primitives, `Icon${name}${ending}`)).find(Boolean)

/** Makes DSH's `ReadBlock` show `count` lines and say nothing of its own. Later versions require `labels` all the same. */
export const readBlockProps = (count: number): object => {
  const nothing = (): string => ""
  const words = { copy: "", copied: "", collapse: "", collapseAria: "" }
  return {
    totalLines: count,
    maxLines: count,
    labels: { ...words, window: nothing, expand: nothing, expandAria: nothing },
  }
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
