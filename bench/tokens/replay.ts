/** Plays a whole recording in the real DSH, with its prompts, answers and shell output, and meters what DSH sends. */
import { execFileSync } from "node:child_process"
import { mkdtempSync, realpathSync, rmSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { pathToFileURL } from "node:url"
import { writeFiles } from "../../test/support/dshHost.ts"
import { installPlugin } from "../../test/support/packedPlugin.ts"
import { assistant, type ChatRequest, type Message, type Reply, toolCall } from "../bill/chat.ts"
import { checkSide, type Config, driveWeb, type Side, startDsh, WEB } from "../bill/host.ts"
import type { Bill, Meter } from "../bill/Meter.ts"
import { startProvider } from "../bill/provider.ts"
import { RecordedAgent } from "./RecordedAgent.ts"
import type { Entry } from "./transcript.ts"

export const SHORT_SESSION = 30

const OVERFLOW = { status: 400, error: "This model's maximum context length is exceeded." }
const PROBE = { command: "echo real", output: "recorded", failed: false }

export interface Replayed {
  whole: Bill
  /** The bill for the recording's first requests, and the extra ones that they needed. */
  short: Bill
  counts: Record<string, number>
}

/** A reply to give, a prompt to queue before the next reply, or the summary to give when DSH next compacts. */
type Move = Reply | { prompt: string } | { summary: string }

/** DSH's turns end with an answer and start with one prompt. In a recording the user also interrupts, and writes twice. */
const inTurns = (entries: ReadonlyArray<Entry>): Array<Entry> => {
  const turns: Array<Entry> = []
  for (const entry of entries) {
    const last = turns.findLast(({ kind }) => kind !== "compaction")
    const isOpen = last?.kind === "reply" && last.calls.length > 0
    if (entry.kind === "prompt" && last?.kind === "prompt") {
      turns[turns.lastIndexOf(last)] = { kind: "prompt", text: `${last.text}\n\n${entry.text}` }
      continue
    }
    if (entry.kind === "prompt" && isOpen) turns.push({ kind: "reply", text: "Stopped.", thinking: "", calls: [] })
    if (entry.kind === "reply" && last?.kind !== "prompt" && !isOpen) turns.push({ kind: "prompt", text: "Go on." })
    turns.push(entry)
  }
  return turns
}

const moves = function* (
  entries: ReadonlyArray<Entry>,
  agent: RecordedAgent,
  meter: Meter,
): Generator<Move, Replayed, Array<Message>> {
  // The first prompt has been sent. Each other is queued before the answer that it follows, so DSH never goes idle.
  const prompts = entries.filter((entry) => entry.kind === "prompt").slice(1)
  let [short, replies] = [meter.bill, 0]
  for (const entry of entries) {
    if (entry.kind === "compaction") {
      yield { summary: entry.summary }
      agent.context = yield OVERFLOW
    }
    if (entry.kind !== "reply") continue
    if (entry.calls.length === 0) yield { prompt: prompts.shift()?.text ?? "That is all." }
    yield* agent.play(entry)
    if (++replies <= SHORT_SESSION) short = meter.bill
  }
  return { whole: meter.bill, short, counts: agent.counts }
}

export const replay = async (recorded: ReadonlyArray<Entry>, side: Side, config: Config): Promise<Replayed> => {
  const entries = inTurns(recorded)
  const firstPrompt = entries.find((entry) => entry.kind === "prompt")
  if (!firstPrompt) throw new Error("The recording has no messages. Give a session file of the pi coding agent.")
  const root = realpathSync(mkdtempSync(join(tmpdir(), "replay-")))
  const [home, workspace, recording] = ["home", "project", "shell.json"].map((name) => join(root, name))
  const shellCalls = entries.flatMap((entry) => (entry.kind === "reply" ? entry.calls : []))
  writeFiles(root, {
    "shell.json": JSON.stringify([PROBE, ...shellCalls.filter(({ kind }) => kind === "bash")]),
  })
  // As a repository of its own, it takes no instructions from the folders above it.
  execFileSync("git", ["init", "--quiet", workspace], { stdio: "ignore" })
  if (side === "belay") await installPlugin(home, "web")

  let answer: (request: ChatRequest) => Promise<Reply>
  const provider = await startProvider((request) => answer(request))
  const name = pathToFileURL(join(import.meta.dirname, "recordedShell.ts")).href
  const patch = [{ insert: [{ id: "recorded-shell", name, config: { recording } }] }]
  const dsh = startDsh(WEB, { home, workspace, modelUrl: provider.url, config, patch })
  try {
    const web = await driveWeb(dsh)
    /** Opens a session, and answers its requests until `play` gives a result. The last request is left waiting. */
    const converse = async <A>(
      prompt: string,
      play: (request: ChatRequest, end: (result: A) => Promise<never>) => Promise<Reply>,
    ) => {
      const ended = Promise.withResolvers<A>()
      answer = (request) => play(request, (result) => (ended.resolve(result), new Promise(() => {})))
      await web.prompt((await web.newSession(workspace)).id, prompt)
      return Promise.race([ended.promise, provider.failed, web.exited])
    }

    // A recording's commands must never run, so a harmless one goes first, in a session of its own.
    const probed = await converse<string>("Probe", async ({ messages, tools }, end) => {
      checkSide(
        side,
        config,
        tools.map((tool) => tool.function.name),
        dsh.output.stderr,
      )
      const result = messages.find(({ role }) => role === "tool")
      return result
        ? end(result.content!)
        : assistant("", [toolCall("bash", { command: PROBE.command, description: "Probe" })])
    })
    if (probed !== PROBE.output) throw new Error(`The recorded shell is not in place. A command gave: ${probed}`)
    provider.meter.reset()

    const agent = new RecordedAgent(workspace)
    const script = moves(entries, agent, provider.meter)
    let summary = ""
    return await converse<Replayed>(firstPrompt.text, async ({ kind, sessionId, messages }, end) => {
      if (kind === "compaction") return assistant(summary || "The work so far.")
      agent.context = messages
      for (;;) {
        const { done, value: move } = script.next(messages)
        if (done) return end(move)
        if ("prompt" in move) await web.prompt(sessionId, move.prompt)
        else if ("summary" in move) summary = move.summary
        else return move
      }
    })
  } finally {
    dsh.child.kill("SIGKILL")
    await dsh.exited
    provider.close()
    rmSync(root, { recursive: true, force: true })
  }
}
