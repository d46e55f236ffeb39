/** Drives a running `dsh web` through the HTTP API that its own browser client uses. */
import { randomUUID } from "node:crypto"
import { setTimeout as sleep } from "node:timers/promises"
import type { launch } from "./dshProcess.ts"
import type { Model, Step } from "./scriptedModel.ts"

const PATIENCE_MS = 120_000

/** Polls until `probe` gives something. */
export const until = async <A>(probe: () => A | Promise<A>, what: string): Promise<NonNullable<A>> => {
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await sleep(40)) {
    const found = await probe()
    if (found) return found
  }
  throw new Error(`Gave up waiting for ${what}.`)
}

export const connect = async (dsh: ReturnType<typeof launch>, model: Model) => {
  const url = await until(() => {
    if (dsh.child.exitCode !== null) throw new Error(`dsh web exited:\n${dsh.output.stdout}${dsh.output.stderr}`)
    return /http:\/\/127\.0\.0\.1:\d+/.exec(dsh.output.stdout)?.[0]
  }, "dsh web to print its address")

  /** `channel` is `/api` for DSH's own methods, or one that a plugin registered. */
  const rpc = async (method: string, payload: unknown = {}, channel = "/api") => {
    const response = await fetch(`${url}${channel}/${method}`, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify({ type: "client-request", rpcId: randomUUID(), method, payload }),
    })
    if (!response.ok) throw new Error(`${method}: HTTP ${response.status} ${await response.text()}`)
    const { result } = await response.json()
    if (!result.ok) throw new Error(`${method}: ${JSON.stringify(result.error)}`)
    return result.value
  }

  /** A handle on an existing session, which may date from before a restart. */
  const session = (id: string, workspace: string) => {
    /** Each event with the card that DSH draws for it, as `{ event, view }`. */
    const history = async (maxMessages = 10_000) =>
      (await rpc("session.history", { sessionId: id, maxMessages })).events
    const lastTurnEnd = async () =>
      (await history(2)).findLast(({ event }) => event.type === "turn/end")?.event.seq ?? -1

    /** Starts a turn. `subagents` holds a script for each child session, in starting order. */
    const start = async (script: Array<Step> = [], { text = "go", subagents = [] as Array<Array<Step>> } = {}) => {
      const before = await lastTurnEnd()
      const firstRequest = model.requests.length
      const results = model.play(script, workspace, id)
      const subagentResults = subagents.map((steps) => model.play(steps, workspace))
      await rpc("session.prompt", { sessionId: id, mode: "queue", content: [{ type: "text", text }] })
      const ended = async () => {
        await until(async () => (await lastTurnEnd()) > before, "the turn to end")
        model.check()
        const own = model.requests
          .slice(firstRequest)
          .filter(({ kind, sessionId }) => kind === "turn" && sessionId === id)
        return { results, subagentResults, turns: own.map(({ body }) => body) }
      }
      return { ended }
    }

    return {
      id,
      workspace,
      history,
      start,
      /** Plays a whole turn. */
      turn: async (...args: Parameters<typeof start>) => (await start(...args)).ended(),
      cancel: () => rpc("session.cancel", { sessionId: id }),
      /** Runs a slash command, such as `/compact`. */
      command: (line: string) => rpc("commands/execute", { args: { agentId: id, line, images: [] } }),
      fork: async (atSeq?: number) =>
        session((await rpc("session.fork", { sessionId: id, atSeq })).sessionId, workspace),
    }
  }

  return {
    url,
    model,
    output: dsh.output,
    rpc,
    session,
    /** `preset` is `standard`, `code` or `minimal`. */
    async newSession(workspace: string, preset?: string) {
      const { workspaceId } = (await rpc("workspace.create", { path: workspace })).workspace
      return session((await rpc("session.create", { workspaceId, agentPreset: preset })).sessionId, workspace)
    },
    async stop(signal: NodeJS.Signals = "SIGTERM") {
      dsh.child.kill(signal)
      await dsh.exited
    },
  }
}

export type Web = Awaited<ReturnType<typeof connect>>
export type WebSession = ReturnType<Web["session"]>
