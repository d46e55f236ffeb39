/** Serves one run to players who call from a shell. It is started by the first call, and ends with the run. */
import { once } from "node:events"
import { renameSync, writeFileSync } from "node:fs"
import { createServer } from "node:http"
import type { AddressInfo } from "node:net"
import { join } from "node:path"
import { json } from "node:stream/consumers"
import { setTimeout as sleep } from "node:timers/promises"
import type { ChatRequest, Message } from "../bill/chat.ts"
import { type Model, play } from "./play.ts"
import { HOW_TO_REPLY, news, pagesOf, parseTurn, wholeRequest } from "./relayText.ts"
import { readRound } from "./round.ts"

const ABANDONED_AFTER_MS = 3_600_000
const FINISHED = "The task is over. There is nothing more to send."
const BROKEN = "The session broke, and cannot go on. Stop, and report that."

interface Waiting {
  player: string
  request: ChatRequest
  reply: (message: Message) => void
}

export const serve = async (results: string, name: string): Promise<void> => {
  const round = readRound(results)
  const run = round.runs.find(({ parts }) => parts[0]!.player === name)!
  const folder = join(round.stage, name)
  const waiting: Array<Waiting> = []
  const endings = new Map<string, string>()
  const answered = new Map<string, ChatRequest>()
  let current: Waiting | undefined
  let pages: Array<string> = []

  const end = (player: string, text: string): void => {
    endings.set(player, text)
    writeFileSync(join(folder, `.${player}.end`), text)
  }
  const model: Model = {
    answer: (request, { player }) => new Promise((reply) => waiting.push({ player, request, reply })),
    finished: ({ player }) => end(player, FINISHED),
  }

  const nextPage = (player: string): string => {
    const page = pages.shift() ?? "There is no more."
    const more = `${pages.length} more to read. Before you reply, run: ${join(round.stage, "relay")} ${player} more`
    return pages.length > 0 ? `${page}\n[Page ends; ${more}]` : page
  }

  const show = async (player: string, whole: boolean): Promise<string> => {
    const lastSession = current?.request.sessionId
    while (waiting[0]?.player !== player && !endings.has(player)) await sleep(25)
    if (endings.has(player)) return endings.get(player)!
    const { request } = (current = waiting[0]!)
    const last = whole ? undefined : answered.get(request.sessionId)
    const switched = lastSession !== undefined && lastSession !== request.sessionId && !whole
    const notice = switched ? `[You are now the model in ${last ? "an earlier" : "another"} conversation.]\n\n` : ""
    pages = pagesOf(notice + (last ? news(request, last) : `${wholeRequest(request)}\n\n[${HOW_TO_REPLY}]`))
    return nextPage(player)
  }

  const handle = async ({ player, more, turn }: { player: string; more: boolean; turn: string }): Promise<string> => {
    if (player !== name && !endings.has(name)) return "This task is not ready: the one before it is not over."
    if (more) return nextPage(player)
    if (turn.trim() === "") return show(player, true)
    if (!current || current !== waiting[0] || pages.length > 0)
      return `Nothing was sent: first read all that is waiting for you.\n\n${pages.length > 0 ? nextPage(player) : await show(player, true)}`
    try {
      current.reply(parseTurn(turn))
    } catch (error) {
      return `Nothing was sent. ${(error as Error).message}\n${HOW_TO_REPLY}`
    }
    answered.set(current.request.sessionId, waiting.shift()!.request)
    return show(player, false)
  }

  const abandoned = setTimeout(() => {
    for (const { player } of run.parts) if (!endings.has(player)) end(player, BROKEN)
    process.exit(1)
  }, ABANDONED_AFTER_MS).unref()
  const server = createServer(async (incoming, response) => {
    abandoned.refresh()
    response.setHeader("connection", "close")
    response.end(await json(incoming).then(handle as never, String))
  })
  await once(server.listen(0, "127.0.0.1"), "listening")
  writeFileSync(join(folder, ".port.new"), String((server.address() as AddressInfo).port))
  renameSync(join(folder, ".port.new"), join(folder, ".port"))
  try {
    await play(results, round, run, model)
  } catch (error) {
    // The cause may name the side, so it goes with the results and not to the player.
    writeFileSync(join(results, `${name}.error`), String((error as Error).stack))
    for (const { player } of run.parts) if (!endings.has(player)) end(player, BROKEN)
  } finally {
    server.close()
  }
}
