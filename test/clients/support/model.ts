/** A model that plays scripts in one wire format and records every request. */
import { createServer, type IncomingMessage, type ServerResponse } from "node:http"
import { text as readText } from "node:stream/consumers"
import type { Answer, Format } from "./formats/format.ts"
import type { ModelRequest, Reply, Result, Step } from "./script.ts"

export interface ModelOptions {
  format: Format
  /** Words by which the program asks for a summary of the conversation. */
  compactionPrompt: RegExp
  /** Words by which it asks for a title, if that request has tools. */
  titlePrompt?: RegExp
  /** A prompt size that makes the program compact. */
  fullContext: number
  /** The reply that ends a turn with this text, where text alone does not. */
  finish?: (text: string, request: ModelRequest) => Reply
}

/** One conversation's side of a run. Both lists grow while it plays. */
export interface Played {
  results: Array<Result>
  turns: Array<ModelRequest>
}

export interface Script extends Played {
  /** The steps that are still to come. */
  steps: Array<Step>
  hasAnswered?: boolean
}

const SMALL_CONTEXT = 100

const scriptOf = (steps: Array<Step>): Script => ({ steps: [...steps], results: [], turns: [] })

const collectResults = ({ results }: Script, { messages }: ModelRequest) => {
  for (const result of results.filter(({ text }) => text === undefined)) {
    // Gemini CLI puts the tool's name before the id.
    const message = messages.findLast(({ callId }) => callId?.endsWith(result.id))
    if (message) Object.assign(result, { text: message.text, isError: message.isError, images: message.images })
  }
}

const sendJson = (response: ServerResponse, status: number, body: unknown) =>
  response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body))

const sendEvents = (response: ServerResponse, events: Array<object | string>) => {
  response.writeHead(200, { "content-type": "text/event-stream" })
  for (const event of events) {
    if (typeof event === "object" && "type" in event) response.write(`event: ${event.type as string}\n`)
    response.write(`data: ${typeof event === "string" ? event : JSON.stringify(event)}\n\n`)
  }
  response.end()
}

export const createModel = ({ format, compactionPrompt, titlePrompt, fullContext, finish }: ModelOptions) => {
  const requests: Array<ModelRequest> = []
  const failures: Array<unknown> = []
  /** A subagent is known by its prompt. The newest comes first, since one may inherit the prompt of another. */
  const subagents: Array<Script & { prompt: string }> = []
  let main = scriptOf([])
  let callCount = 0

  const record = (body: unknown): ModelRequest => {
    const { messages, tools } = format.parse(body)
    const asksForSummary = messages.some(({ role, text }) => role !== "tool" && compactionPrompt.test(text))
    const asksForTitle = messages.some(({ text }) => titlePrompt?.test(text))
    const kind = asksForSummary ? "compaction" : tools.length > 0 && !asksForTitle ? "turn" : "other"
    requests.push({ kind, messages, tools, body })
    return requests.at(-1)!
  }

  const withIds = (reply: Reply) =>
    typeof reply === "string" ? reply : [reply].flat().map((made) => ({ ...made, id: `call_${++callCount}` }))

  const answer = async (request: ModelRequest): Promise<Answer> => {
    const subagent = subagents
      // A request for the parent's summary may quote the calls that started its subagents.
      .filter(({ hasAnswered }) => request.kind === "turn" || !hasAnswered)
      .find(({ prompt }) => request.messages.some(({ role, text }) => role === "user" && text.includes(prompt)))
    const script = subagent ?? main
    collectResults(script, request)
    if (request.kind === "other") return { reply: "Scripted title", promptTokens: SMALL_CONTEXT }
    if (request.kind === "compaction") {
      return { reply: `Scripted summary. ${subagent?.prompt ?? ""}`, promptTokens: SMALL_CONTEXT }
    }
    const { steps, results, turns } = script
    turns.push(request)
    const step = steps.shift() ?? "done"
    const fills = typeof step === "object" && "fillContext" in step
    const move = fills ? step.fillContext : step
    const reply = typeof move === "function" ? await move({ last: results.at(-1)?.text, results, request }) : move
    const promptTokens = fills ? fullContext : SMALL_CONTEXT
    script.hasAnswered = typeof reply === "string"
    if (typeof reply === "string") return { reply: withIds(finish?.(reply, request) ?? reply), promptTokens }
    const calls = withIds(reply) as Array<Result>
    results.push(...calls)
    return { reply: calls, promptTokens }
  }

  const serve = async (incoming: IncomingMessage, response: ServerResponse) => {
    const [path] = incoming.url!.split("?")
    const body = JSON.parse((await readText(incoming)) || "{}")
    if (incoming.method !== "POST" || !format.path.test(path)) {
      const aside = await format.aside?.(path, body)
      return sendJson(response, aside ? 200 : 404, aside ?? { error: { message: "not scripted" } })
    }
    const events = format.stream(await answer(record(body)))
    // Gemini CLI asks for a summary without streaming, and gets the one event as the body.
    return path.endsWith(":generateContent") ? sendJson(response, 200, events[0]) : sendEvents(response, events)
  }

  const server = createServer((incoming, response) =>
    serve(incoming, response).catch((failure) => {
      failures.push(failure)
      sendJson(response, 400, { error: { message: "the script threw" } })
    }),
  )

  return {
    server,
    requests,
    /** What steps threw, such as a failed expectation. */
    failures,
    /** Sets the script of every conversation that is no subagent's. */
    play: (steps: Array<Step>) => (main = scriptOf(steps)),
    /** Sets the script of the conversation that gets the returned prompt. */
    playSubagent(steps: Array<Step>) {
      subagents.unshift({ ...scriptOf(steps), prompt: `Do scripted task #${subagents.length + 1}.` })
      return subagents[0]!
    },
  }
}
