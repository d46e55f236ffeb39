/** Mounts what the browser half calls. DSH checks who asks, by the rules of its own API. `browser.ts` has the other end. */
import type { HostContext } from "./types.ts"
import { variantsOf } from "./variants.ts"

export interface Channel {
  /** Such as `/belay-points`. */
  readonly path: string
  readonly endpoints: ReadonlyArray<string>
  /** Never fails. */
  readonly answer: (endpoint: string, payload: unknown, signal: AbortSignal) => Promise<unknown>
}

const respond = async ({ answer }: Channel, endpoint: string, request: Request): Promise<Response> => {
  // A page of another site can post any type but this one without asking first.
  const isJson = request.headers.get("content-type")?.toLowerCase().startsWith("application/json")
  const isFromPage = request.headers.has("origin")
  const { rpcId, payload } = Object(await request.json().catch(() => undefined)) as Record<string, unknown>
  if (typeof rpcId !== "string" || (isFromPage && !isJson)) return new Response("Not a request.", { status: 400 })
  const value = await answer(endpoint, payload, request.signal)
  return Response.json({ type: "server-response", rpcId, result: { ok: true, value } })
}

/** Waits for the profile's connection, which one with no web server never has. */
export const mountChannel = (ctx: HostContext, channel: Channel, onFailure: (cause: unknown) => void): void => {
  let wasTried = false
  variantsOf(ctx).inject(["connection"], ({ connection }) => {
    wasTried = true
    try {
      if (!connection.fetch) {
        const handler = async (...request: Parameters<Channel["answer"]>) =>
          ({ ok: true, value: await channel.answer(...request) }) as const
        return void connection.rpc.handle(channel.path, handler, { authority: "trusted-host" })
      }
      for (const endpoint of channel.endpoints) {
        const fetch = (request: Request): Promise<Response> => respond(channel, endpoint, request)
        const path = `/api${channel.path}/${endpoint}`
        connection.fetch.register({ path, methods: ["POST"], requestBody: "buffered", fetch })
      }
    } catch (cause) {
      onFailure(cause)
    }
  })
  // By the first turn, everything that the profile has is loaded.
  const stop = ctx.on("agent/pre-step", (_, next) => {
    stop()
    if (!wasTried && ctx.get("webServer")) onFailure("This DSH has a web server but no connection service.")
    return next()
  })
}
