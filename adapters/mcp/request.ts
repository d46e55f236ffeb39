/**
 * What Belay needs of a request, whichever revision of the protocol it came in. Up to 2025-11-25 a client describes itself
 * once, in a handshake, and can be sent requests. From 2026-07-28 it is stateless, and describes itself in each request.
 */
import {
  CLIENT_CAPABILITIES_META_KEY,
  CLIENT_INFO_META_KEY,
  type ClientCapabilities,
  type Implementation,
  type Server,
  type ServerContext,
} from "@modelcontextprotocol/server"

const ROOTS_TIMEOUT_MS = 10_000

export interface McpRequest {
  readonly client: string | undefined
  readonly meta: Readonly<Record<string, unknown>> | undefined
  readonly signal: AbortSignal
  /** Present if the request asked for progress. */
  readonly progress: ((progress: number, message: string) => void) | undefined
  /** Present if the client has roots. Gives its list, or `undefined` if it must repeat the call with that. */
  readonly listRoots: (() => Promise<unknown>) | undefined
}

/** Asks each time, unless the client has promised to say when its roots change. */
const rootsLister = (server: Server): (() => Promise<unknown>) => {
  let known: Promise<unknown> | undefined
  server.setNotificationHandler("notifications/roots/list_changed", () => void (known = undefined))
  return () => {
    if (known) return known
    const asked = server.listRoots(undefined, { timeout: ROOTS_TIMEOUT_MS })
    if (server.getClientCapabilities()?.roots?.listChanged) known = asked
    asked.catch(() => (known = undefined))
    return asked
  }
}

export const requestReader = (server: Server, isStateless: boolean): ((context: ServerContext) => McpRequest) => {
  const askForRoots = rootsLister(server)
  return ({ mcpReq: { _meta: meta, envelope, inputResponses, notify, signal } }) => {
    const said: Record<string, unknown> = envelope ?? {}
    const client = isStateless ? (said[CLIENT_INFO_META_KEY] as Implementation | undefined) : server.getClientVersion()
    const capabilities = isStateless
      ? (said[CLIENT_CAPABILITIES_META_KEY] as ClientCapabilities | undefined)
      : server.getClientCapabilities()
    const progressToken = meta?.progressToken
    return {
      client: client?.name,
      meta,
      signal,
      progress:
        progressToken === undefined
          ? undefined
          : (progress, message) =>
              void notify({ method: "notifications/progress", params: { progressToken, progress, message } }).catch(
                () => {}, // The client has gone.
              ),
      listRoots: capabilities?.roots && (isStateless ? async () => inputResponses?.roots : askForRoots),
    }
  }
}
