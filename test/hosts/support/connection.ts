/** The page's way to the host, with no server between them: client/connection/src/{index,rpc-host,client/rpc}.ts. */
import { randomUUID } from "node:crypto"

export const provideConnection = (dsh) => {
  const routes = new Map()

  const handle = () => {
    throw new Error('cannot get property "webServer" without inject')
  }
  const register = (route) => {
    if (!route.path.startsWith("/api/") || route.requestBody !== "buffered") throw new Error("invalid route")
    if (routes.has(route.path)) throw new Error(`${route.path} is already registered`)
    routes.set(route.path, route)
    return () => routes.delete(route.path)
  }
  dsh.ctx.provide("webServer", {})
  dsh.removeConnection = dsh.ctx.provide("connection", { rpc: { handle }, fetch: { register } })

  /** `method` is such as `belay-points/graph`. Gives the value, or throws Belay's refusal. */
  dsh.ask = async (method, payload = {}) => {
    const route = routes.get(`/api/${method}`)
    if (!route?.methods.includes("POST")) throw new Error(`HTTP 405 for ${method}`)
    const rpcId = randomUUID()
    const response = await route.fetch(
      new Request(new URL(route.path, "http://127.0.0.1"), {
        method: "POST",
        headers: { "content-type": "application/json", origin: "http://127.0.0.1" },
        body: JSON.stringify({ type: "client-request", rpcId, method, payload }),
      }),
    )
    const reply = await response.json()
    if (reply.type !== "server-response" || reply.rpcId !== rpcId || !reply.result.ok) throw new Error("invalid reply")
    const { value, refusal } = reply.result.value
    if (refusal) throw new Error(`${refusal.code}: ${refusal.message}`)
    return value
  }
}
