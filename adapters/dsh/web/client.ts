/** The parts of DSH's browser client that Belay uses, and the calls to its own host half. */
import type { FC } from "react"
import type { Reply } from "../points/protocol.ts"
import type { Translate } from "./texts.ts"

interface Conversation {
  readonly nodes: ReadonlyArray<{ readonly kind: string; readonly outcome?: object | null }>
}

/** What DSH hands to a component that sits in a session. */
export interface SessionProps {
  readonly sessionId: string
  readonly t: Translate
  readonly useSession: <A>(select: (conversation: Conversation) => A) => A
}

interface Seat {
  readonly name: string
  readonly id: string
  readonly order: number
  readonly locale: string
  readonly label?: () => string
  readonly inject: () => object
}

export interface ClientContext {
  effect(start: () => () => void): void
  readonly slots: {
    inject(name: string, start: () => unknown): void
    register(seat: Seat, component: FC<never>): unknown
  }
  readonly locale: {
    register(namespace: string, dictionaries: object): () => void
    bind(namespace: string): Translate
  }
  readonly sessions: {
    readonly list: { getSnapshot(): { byId: Record<string, unknown> }; subscribe(listener: () => void): () => void }
    open(id: string): void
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

type Endpoints<Api> = Record<keyof Api, (request: never) => unknown>

export type Ask<Api extends Endpoints<Api>> = <Name extends keyof Api & string>(
  name: Name,
  request: Parameters<Api[Name]>[0],
  signal?: AbortSignal,
) => Promise<ReturnType<Api[Name]>>

export const asker =
  <Api extends Endpoints<Api>>({ connection }: ClientContext, channel: string): Ask<Api> =>
  async (name, request, signal) => {
    const result = await connection.rpc.call(channel, name, request, signal)
    if (!result.ok) throw new Error(result.error.message)
    const reply = result.value as Reply<ReturnType<Api[typeof name]>>
    if ("refusal" in reply) throw new Error(reply.refusal.message)
    return reply.value
  }

const LISTING_PATIENCE_MS = 15_000

/** The host's reply can arrive before the page has heard of the new session. False if it never does. */
export const openWhenListed = async ({ sessions }: ClientContext, id: string): Promise<boolean> => {
  const isListed = (): boolean => id in sessions.list.getSnapshot().byId
  if (!isListed()) {
    const { promise, resolve } = Promise.withResolvers<void>()
    const stop = sessions.list.subscribe(() => isListed() && resolve())
    const timer = setTimeout(resolve, LISTING_PATIENCE_MS)
    await promise
    stop()
    clearTimeout(timer)
  }
  if (isListed()) sessions.open(id)
  return isListed()
}
