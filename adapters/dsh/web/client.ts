/** The browser half's calls to its own host half, and its way into another session. */
import { type CallHost, type ClientContext, type SessionProps as HostProps, showSession } from "../host/browser.ts"
import type { Reply } from "../protocol.ts"
import type { Translate } from "./texts.ts"

export interface SessionProps extends HostProps {
  readonly t: Translate
}

type Endpoints<Api> = Record<keyof Api, (request: never) => unknown>

export type Ask<Api extends Endpoints<Api>> = <Name extends keyof Api & string>(
  name: Name,
  request: Parameters<Api[Name]>[0],
  signal?: AbortSignal,
) => Promise<ReturnType<Api[Name]>>

export const asker =
  <Api extends Endpoints<Api>>(callHost: CallHost, channel: string): Ask<Api> =>
  async (name, request, signal) => {
    const reply = (await callHost(channel, name, request, signal)) as Reply<ReturnType<Api[typeof name]>>
    if ("refusal" in reply) throw Object.assign(new Error(reply.refusal.message), { code: reply.refusal.code })
    return reply.value
  }

const LISTING_PATIENCE_MS = 15_000

/** The host's reply can arrive before the page has heard of the new session. False if it cannot be shown. */
export const openWhenListed = async (ctx: ClientContext, id: string): Promise<boolean> => {
  const { list } = ctx.sessions
  const isListed = (): boolean => id in list.getSnapshot().byId
  if (!isListed()) {
    const { promise, resolve } = Promise.withResolvers<void>()
    const stop = list.subscribe(() => isListed() && resolve())
    const timer = setTimeout(resolve, LISTING_PATIENCE_MS)
    await promise
    stop()
    clearTimeout(timer)
  }
  return isListed() && showSession(ctx, id)
}
