/** A stand-in for DeepSeek's chat API on loopback. It plays a script for each session and records every request. */
import { once } from "node:events"
import { createServer, type ServerResponse } from "node:http"
import type { AddressInfo } from "node:net"
import { json } from "node:stream/consumers"

export interface Call {
  name: string
  /** A string is sent as it is, so that malformed JSON can be tested. */
  args: unknown
  id?: string
}

/** A call that was made, with its result as the model first got it. */
export interface Result extends Call {
  id: string
  text: string
}

export interface RequestBody {
  messages: Array<{ role: string; content: string; tool_call_id?: string }>
  tools?: Array<{ function: { name: string; description: string; parameters: { properties: object } } }>
}

export interface ModelRequest {
  kind: "turn" | "title" | "compaction"
  sessionId: string
  body: RequestBody
}

/** A call, several calls in one message, a text that ends the turn, or an HTTP failure. */
export type Reply = Call | Array<Call> | string | { status: number; error: string }

export interface StepInput {
  /** The newest result's text. */
  last: string
  results: Array<Result>
  request: ModelRequest
  workspace: string
}

/** A function may wait, which holds the model in mid-turn. A script that runs out answers "done". */
export type Step = Reply | ((input: StepInput) => Reply | Promise<Reply>)

export interface Script {
  steps: Array<Step>
  workspace: string
  results: Array<Result>
}

export const call = (name: string, args: unknown = {}): Call => ({ name, args })

const send = (response: ServerResponse, reply: Exclude<Reply, Call>) => {
  if (typeof reply === "object" && "status" in reply) {
    response.writeHead(reply.status, { "content-type": "application/json" })
    return response.end(JSON.stringify({ error: { message: reply.error } }))
  }
  const onWire = ({ id, name, args }: Call, index: number) => ({
    index,
    id,
    type: "function",
    function: { name, arguments: typeof args === "string" ? args : JSON.stringify(args) },
  })
  const isText = typeof reply === "string"
  const choices = [
    { delta: { role: "assistant", ...(isText ? { content: reply } : { tool_calls: reply.map(onWire) }) } },
    { delta: {}, finish_reason: isText ? "stop" : "tool_calls" },
  ]
  const events = [...choices.map((choice) => JSON.stringify({ choices: [{ index: 0, ...choice }] })), "[DONE]"]
  response.writeHead(200, { "content-type": "text/event-stream" })
  response.end(events.map((event) => `data: ${event}\n\n`).join(""))
}

let callCount = 0

export const startModel = async () => {
  const requests: Array<ModelRequest> = []
  const failures: Array<unknown> = []
  const bySession = new Map<string, Script>()
  const unclaimed: Array<Script> = []

  const nextReply = async (request: ModelRequest): Promise<Exclude<Reply, Call>> => {
    if (request.kind !== "turn") return `scripted ${request.kind}`
    const script = bySession.get(request.sessionId) ?? unclaimed.shift()
    if (!script) return "done"
    bySession.set(request.sessionId, script)
    const { steps, results, workspace } = script
    for (const result of results) {
      result.text ??= request.body.messages.findLast((message) => message.tool_call_id === result.id)?.content as string
    }
    const step = steps.shift() ?? "done"
    const last = results.at(-1)?.text as string
    const reply = typeof step === "function" ? await step({ last, results, request, workspace }) : step
    if (typeof reply === "string" || "status" in reply) return reply
    const calls = [reply].flat().map((made) => ({ id: `call_${++callCount}`, ...made }) as Result)
    results.push(...calls)
    return calls
  }

  const server = createServer(async (incoming, response) => {
    if (incoming.url !== "/chat/completions") return send(response, { status: 404, error: "not scripted" })
    try {
      const body = (await json(incoming)) as RequestBody
      const kind = incoming.headers["x-deepseek-harness-compact"] ? "compaction" : body.tools ? "turn" : "title"
      const request = { kind, sessionId: String(incoming.headers["x-deepseek-harness-session-id"]), body } as const
      requests.push(request)
      send(response, await nextReply(request))
    } catch (failure) {
      failures.push(failure)
      // DSH does not retry a 400.
      send(response, { status: 400, error: "the script threw" })
    }
  })
  await once(server.listen(0, "127.0.0.1"), "listening")

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests,
    /** Without `sessionId`, the script goes to the next session that has none. Gives its results, as they come. */
    play(steps: Array<Step>, workspace: string, sessionId?: string): Array<Result> {
      const script = { steps: [...steps], workspace, results: [] }
      if (sessionId) bySession.set(sessionId, script)
      else unclaimed.push(script)
      return script.results
    },
    /** Rethrows what a step threw, such as a failed expectation. */
    check() {
      if (failures.length > 0) throw failures.shift()
    },
    close: () => server.close().closeAllConnections(),
  }
}

export type Model = Awaited<ReturnType<typeof startModel>>
