/** Stands between DSH and whatever plays the model: it meters each request and reports the usage, as a provider does. */
import { once } from "node:events"
import { createServer, type ServerResponse } from "node:http"
import type { AddressInfo } from "node:net"
import { json } from "node:stream/consumers"
import { assistant, type ChatRequest, type Message, type Reply } from "./chat.ts"
import { Meter, type Usage } from "./Meter.ts"

/** Node's HTTP client gives up on a silent response, and a player may think for minutes. */
const KEEP_ALIVE_MS = 60_000

const startStream = (response: ServerResponse): ServerResponse =>
  response.headersSent ? response : response.writeHead(200, { "content-type": "text/event-stream" })

const stream = (response: ServerResponse, reply: Message, { cached, fresh, typed }: Usage): void => {
  const delta = { ...reply, tool_calls: reply.tool_calls?.map((call, index) => ({ index, ...call })) }
  const usage = {
    prompt_tokens: cached + fresh,
    prompt_cache_hit_tokens: cached,
    prompt_cache_miss_tokens: fresh,
    prompt_tokens_details: { cached_tokens: cached },
    completion_tokens: typed,
    total_tokens: cached + fresh + typed,
  }
  const finish_reason = reply.tool_calls?.length ? "tool_calls" : "stop"
  const chunks = [{ choices: [{ index: 0, delta }] }, { choices: [{ index: 0, delta: {}, finish_reason }], usage }]
  startStream(response).end(`${chunks.map((chunk) => `data: ${JSON.stringify(chunk)}\n\n`).join("")}data: [DONE]\n\n`)
}

const refuse = (response: ServerResponse, status: number, message: string): void => {
  if (!response.headersSent) response.writeHead(status, { "content-type": "application/json" })
  response.end(JSON.stringify({ error: { message } }))
}

/** `failed` rejects with the first thing that `answer` throws. */
export const startProvider = async (answer: (request: ChatRequest) => Promise<Reply>) => {
  const meter = new Meter()
  const failure = Promise.withResolvers<never>()
  failure.promise.catch(() => {})

  const server = createServer(async (incoming, response) => {
    if (incoming.url !== "/chat/completions") return refuse(response, 404, "Only chat is served here.")
    const keepAlive = setInterval(() => startStream(response).write(": waiting\n\n"), KEEP_ALIVE_MS).unref()
    try {
      const { messages, tools } = (await json(incoming)) as Partial<ChatRequest>
      const kind = incoming.headers["x-deepseek-harness-compact"] ? "compaction" : "turn"
      // A request with no tools asks for the session's title, which costs the same on both sides.
      if (kind === "turn" && !tools) return stream(response, assistant("Task"), { cached: 0, fresh: 0, typed: 0 })
      const sessionId = String(incoming.headers["x-deepseek-harness-session-id"])
      const request = { kind, sessionId, messages: messages!, tools: tools ?? [] } as const
      const reply = await answer(request)
      if ("status" in reply) refuse(response, reply.status, reply.error)
      else stream(response, reply, meter.charge(request, reply))
    } catch (error) {
      failure.reject(error)
      // DSH does not retry a 400.
      refuse(response, 400, "The model's side failed.")
    } finally {
      clearInterval(keepAlive)
    }
  })
  server.keepAliveTimeout = 0
  await once(server.listen(0, "127.0.0.1"), "listening")
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    meter,
    failed: failure.promise,
    close: () => server.close().closeAllConnections(),
  }
}
