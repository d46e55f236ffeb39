/** One run: DSH in a fresh checkout, with a model, until its task is answered. */
import { rmSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { continueFrom, stash } from "../../test/points/dshSupport.ts"
import { until } from "../../test/support/dshWeb.ts"
import type { ChatRequest, Message, Reply } from "../bill/chat.ts"
import { checkSide, driveWeb, startDsh, WEB } from "../bill/host.ts"
import type { Bill } from "../bill/Meter.ts"
import { startProvider } from "../bill/provider.ts"
import { checkOut, diff, snapshot } from "./git.ts"
import { installBuild, type Part, profileOf, resultPath, type Round, type Run } from "./round.ts"

const MAX_REQUESTS = 300

export interface Model {
  answer(request: ChatRequest, part: Part): Promise<Reply>
  /** Called once the part's results are stored. */
  finished?(part: Part): void
}

export interface Outcome {
  bill: Bill
  /** Why the part stopped before the model's answer. */
  failure?: string
  /** Every message as it was first sent, for whoever studies how the tools were used. */
  conversation: Array<Message>
}

export const play = async (results: string, { stage, config }: Round, run: Run, model: Model): Promise<void> => {
  const folder = join(stage, run.parts[0]!.player)
  const [workspace, home] = [join(folder, "project"), join(folder, ".home")]
  for (const leftOver of [workspace, home]) rmSync(leftOver, { recursive: true, force: true })
  checkOut(run.repository, run.parent, workspace)
  if (run.side === "belay") installBuild(results, profileOf(run), home)

  let [part, tree] = [run.parts[0]!, snapshot(workspace)]
  let conversation: Array<Message> = []
  let onAnswer = (_sessionId: string): void => {}
  const provider = await startProvider(async (request) => {
    const { requests } = provider.meter.bill
    if (requests >= MAX_REQUESTS) throw new Error(`The task was not done after ${MAX_REQUESTS} requests.`)
    const { messages, tools, kind, sessionId } = request
    if (requests === 0)
      checkSide(
        run.side,
        config,
        tools.map((tool) => tool.function.name),
        dsh.output.stderr,
      )
    const reply = await model.answer(request, part)
    if ("status" in reply) return reply
    const firstNew = requests === 0 ? 0 : messages.findLastIndex(({ role }) => role === "assistant") + 1
    conversation.push(...messages.slice(firstNew), reply)
    if (kind === "turn" && !reply.tool_calls?.length) onAnswer(sessionId)
    return reply
  })
  const store = (failure?: string): void => {
    const [path, before] = [resultPath(results, part, run.side), tree]
    const outcome: Outcome = { bill: provider.meter.bill, failure, conversation }
    writeFileSync(`${path}.diff`, diff(workspace, before, (tree = snapshot(workspace))))
    writeFileSync(`${path}.json`, JSON.stringify(outcome, null, 1))
  }

  const args = run.parts.length > 1 ? WEB : ["headless", part.prompt]
  const dsh = startDsh(args, { home, workspace, modelUrl: provider.url, config })
  const stopDsh = (): boolean => dsh.child.kill("SIGKILL")
  process.once("exit", stopDsh)

  const inOneSession = async (): Promise<void> => {
    const { code, stderr } = await dsh.exited
    if (code !== 0) throw new Error(`DSH ended with ${code}: ${stderr}`)
  }

  /** Belay's side goes on from a Point. The nearest that DSH has is a fork, which keeps the whole conversation. */
  const inTwoSessions = async (): Promise<void> => {
    const web = await driveWeb(dsh)
    const turn = async (id: string): Promise<void> => {
      const answered = Promise.withResolvers<void>()
      onAnswer = (sessionId) => (sessionId === id ? answered.resolve() : undefined)
      await web.prompt(id, part.prompt)
      await Promise.race([answered.promise, web.exited])
      await until(() => web.isIdle(id), "the turn to end")
    }
    const first = await web.newSession(workspace)
    await turn(first.id)
    store()
    model.finished?.(part)
    provider.meter.reset()
    conversation = []
    part = run.parts[1]!
    await turn((await (run.side === "belay" ? continueFrom(web, first, await stash(first)) : first.fork())).id)
  }

  try {
    await Promise.race([provider.failed, run.parts.length > 1 ? inTwoSessions() : inOneSession()])
    store()
    model.finished?.(part)
  } catch (error) {
    store(String(error))
    throw error
  } finally {
    process.off("exit", stopDsh)
    stopDsh()
    await dsh.exited
    provider.close()
  }
}
