/** Two agents in one running DSH, one with Belay's tools and one with the built-ins, and a way to time their calls. */
import { randomUUID } from "node:crypto"
import { writeFileSync } from "node:fs"
import { join } from "node:path"
import { setTimeout as sleep } from "node:timers/promises"
import { conversationLog, runAsTheLoopDoes } from "./dshLoop.ts"

/** Between calls a model thinks. This is long enough for a file's timestamp to be trusted. */
const PAUSE_MS = 25
const MAX_PAUSES = 40

/** After a large file, Belay waits for a quiet moment and then saves its baseline. No model is quicker than this. */
export const think = () => sleep(450)

/** Waits until work that was put off until after a reply is done, so that it is not charged to the other side. */
export const settle = async () => {
  for (let busy = true, pauses = 0; busy && pauses < MAX_PAUSES; pauses++) {
    const before = performance.eventLoopUtilization()
    await sleep(PAUSE_MS)
    busy = performance.eventLoopUtilization(before).utilization > 0.2
  }
}

export const anchorsIn = (text: string) => Array.from(text.matchAll(/^(\w{3,})│/gm), (match) => match[1])

let fileCount = 0

/** `ctx` is DSH's plugin context. The calls of a `logged` agent stay in its conversation. */
export const openSide = async (ctx, cwd: string, kind: "belay" | "builtIn", { logged = false } = {}) => {
  const { agent, dispose } = await ctx.agents.create({
    sessionId: `bench-${randomUUID()}`,
    meta: { cwd },
    // Belay leaves alone an agent that has a `read` and an `edit` of its own.
    setup: (own) => {
      if (kind === "builtIn") for (const name of ["read", "edit"]) own.tools.register(ctx.tools.get(name))
    },
  })
  if ((ctx.tools.get("read", agent) === ctx.tools.get("read")) !== (kind === "builtIn")) {
    throw new Error(`The ${kind} agent has the other side's tools.`)
  }

  // Outside a step, DSH looks for AGENTS.md files in the midst of each call rather than after the step.
  agent.session.append("turn/start", { turn: 1 })
  agent.session.append("step/start", { turn: 1, step: 1 })

  const log = logged ? conversationLog(ctx, agent.session) : undefined

  const attempt = async (name: string, args: object) => {
    const callId = randomUUID()
    const logResult = await log?.(callId, name, args)
    const call = { callId, name, arguments: args, agent, signal: new AbortController().signal }
    const started = performance.now()
    const result = await runAsTheLoopDoes(ctx, call)
    const ms = performance.now() - started
    logResult?.(result)
    return { ms, isError: result.isError as boolean, text: result.content.map(({ text }) => text).join("") as string }
  }
  const succeed = async (name: string, args: object) => {
    const outcome = await attempt(name, args)
    if (outcome.isError) throw new Error(`${kind} ${name} failed: ${outcome.text.slice(0, 500)}`)
    return outcome
  }
  const call = async (name: string, args: object) => (await succeed(name, args)).text

  return {
    kind,
    agent,
    attempt,
    call,
    /** How long a call takes after a pause. */
    time: (name: string, args: object) => settle().then(async () => (await succeed(name, args)).ms),
    dispose,
    newFile(lines: Array<string>, extension = "ts") {
      const path = join(cwd, `file-${++fileCount}.${extension}`)
      writeFileSync(path, `${lines.join("\n")}\n`)
      return path
    },
    /** Reads 50 lines from `offset`, and gives the arguments that replace `lines[index]`, which is among them. */
    async prepareEdit(file_path: string, lines: Array<string>, offset: number, index: number, text: string) {
      const anchor = anchorsIn(await call("read", { file_path, offset, limit: 50 }))[index + 1 - offset]
      return kind === "belay"
        ? { file_path, edits: [[anchor, anchor, text]] }
        : { file_path, old_string: lines[index], new_string: text }
    },
  }
}

export type Side = Awaited<ReturnType<typeof openSide>>

/** The first line from `from` on that `old_string` can name, or -1 if the next 50 have none. */
export const uniqueLine = (lines: Array<string>, from: number) => {
  const text = lines.join("\n")
  const found = lines
    .slice(from, from + 50)
    .findIndex((line) => /\w/.test(line) && text.indexOf(line) === text.lastIndexOf(line))
  return found < 0 ? -1 : from + found
}
