/**
 * Belay as an MCP server on stdio. One process is one connection. The protocol is left to the official SDK, since
 * Effect's `McpServer` takes longer over a call than a small read does.
 */
import { ProtocolError, ProtocolErrorCode, Server, type ServerContext } from "@modelcontextprotocol/server"
import { serveStdio, StdioServerTransport } from "@modelcontextprotocol/server/stdio"
import { setImmediate as nextTurn } from "node:timers/promises"
import manifest from "../../package.json" with { type: "json" }
import { GUIDANCE } from "../../src/tools/render/guidance.ts"
import type { Connection } from "./connection.ts"
import type { ConnectionOptions } from "./options.ts"
import { type McpRequest, requestReader } from "./request.ts"

/** Room for the largest file that can be edited, escaped as JSON. */
const MAX_MESSAGE_BYTES = 256 * 1024 * 1024

/** The SDK drops the calls that are running when stdin ends. This lets them answer first. */
class PatientTransport extends StdioServerTransport {
  readonly #running = new Set<Promise<unknown>>()
  readonly #closed = Promise.withResolvers<void>()
  readonly closed = this.#closed.promise

  async waitingFor<A>(answer: Promise<A>): Promise<A> {
    this.#running.add(answer)
    try {
      return await answer
    } finally {
      this.#running.delete(answer)
    }
  }

  override async close(): Promise<void> {
    // The last requests take a turn to reach their handlers, and their answers one to be written.
    await nextTurn()
    await Promise.allSettled(this.#running)
    await nextTurn()
    await this.closeNow()
  }

  async closeNow(): Promise<void> {
    await super.close()
    this.#closed.resolve()
  }
}

/** Ends when stdin does, or rejects once `signal` has stopped it. */
export const serve = async (options: ConnectionOptions, signal: AbortSignal): Promise<void> => {
  signal.throwIfAborted()
  const transport = new PatientTransport(process.stdin, process.stdout, { maxBufferSize: MAX_MESSAGE_BYTES })
  signal.addEventListener("abort", () => void transport.closeNow())
  let connection: Promise<Connection> | undefined

  const makeServer = ({ era }: { era: "legacy" | "modern" }): Server => {
    const server = new Server(
      { name: "belay", version: manifest.version },
      // The instructions tell the model to edit, with tools that a read-only server lacks.
      { capabilities: { tools: {} }, ...(!options.readOnly && { instructions: GUIDANCE }) },
    )
    const requestIn = requestReader(server, era === "modern")
    const answer = <A>(context: ServerContext, use: (tools: Connection, request: McpRequest) => A | Promise<A>) => {
      // The tools load on the first request for them, so that `initialize` is answered without waiting for that.
      connection ??= import("./connection.ts").then(({ connect }) => connect(options))
      return transport.waitingFor(connection.then((tools) => use(tools, requestIn(context))))
    }
    server.setRequestHandler("tools/list", (_, context) => answer(context, (tools, request) => tools.list(request)))
    // A handler of its own would have each call checked twice, and its result once. The tools check their arguments.
    server.fallbackRequestHandler = async ({ method, params }, context) => {
      if (method !== "tools/call") throw new ProtocolError(ProtocolErrorCode.MethodNotFound, "Method not found")
      return answer(context, (tools, request) => tools.call(params?.name, params?.arguments, request))
    }
    return server
  }

  serveStdio(makeServer, { transport, onerror: ({ message }) => console.error(`belay mcp: ${message}`) })
  await transport.closed
  await (await connection)?.close()
  signal.throwIfAborted()
}
