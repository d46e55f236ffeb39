/** An agent that the test steers in place of a model. It keeps the order of core/agent-loop/src/agent.ts. */
import { randomUUID } from "node:crypto"
import { readFileSync } from "node:fs"
import { join } from "node:path"
import { blocks, plainText } from "./packages.ts"

export const SYSTEM_PROMPT = "You are the agent of a mixed host."
const APPEND = { surfaceOp: "append" }

export const makeAgent = (dsh, loop, session) => {
  const { llm, agents, scopes, release } = dsh
  const { signal } = new AbortController()
  const count = (type) => session.snapshotEvents().filter((event) => event.type === type).length
  const place = { turn: count("turn/start"), step: 0 }
  const log = (type, data = {}, ...surface) => session.append(type, { ...place, ...data }, ...surface)
  let running = Promise.resolve()
  let stepTools
  /** What hooks have asked the model to be told. */
  const pending = []

  const startStep = async () => {
    const claimed = pending.splice(0)
    stepTools = release.registry && loop.tools.captureStep(agent)
    const { tools } = await loop.systemPrompt.assemble(agents.assembleContextFor(agent, signal))
    agent.offered = tools.filter(({ name }) => !stepTools || stepTools.has(name))
    const { messages } = await agents
      .agentEvents(loop, agent)
      .waterfall("agent/pre-step", { ...place, step: place.step + 1, messages: claimed, signal }, async () => ({
        kind: "enter",
        messages: claimed,
      }))
    if (place.step === 0 && messages.length === 0) return false
    place.step++
    log("step/start")
    if (count("system/message") === 0) {
      log("system/message", { message: llm.createSystemMessage(SYSTEM_PROMPT, "dsh-system-prompt") }, APPEND)
    }
    for (const message of messages) session.append("user/message", message, APPEND)
    return true
  }

  const answer = (content) => {
    const message = llm.createAssistantMessage({ content, source: { provider: "test", model: "test" } })
    log("assistant/message", { message, stream: [] }, APPEND)
  }

  const runTurn = async (prompt, work?) => {
    Object.assign(place, { turn: place.turn + 1, step: 0 })
    session.append("turn/start", { turn: place.turn })
    pending.push(prompt)
    let outcome
    if (await startStep()) {
      outcome = await work?.()
      answer(blocks("Done."))
      log("step/end")
    }
    session.append("turn/end", { turn: place.turn, reason: { kind: "completed" } })
    await loop.sessions.flush(session)
    return outcome
  }

  const stepWith = async (name, args, execute) => {
    const call = { type: "tool-call", id: `call-${randomUUID()}`, name, arguments: JSON.stringify(args) }
    answer([call])
    const { seq } = log("tool/call", { callId: call.id, name, arguments: call.arguments })
    const { content, isError, error, meta, additionalContexts = [] } = await execute(call)
    const message = llm.createToolResultMessage({ callId: call.id, content, isError })
    const details = { ...(meta && { meta }), ...(error?.info && { error: error.info }) }
    const event = log("tool/result", { message, ...details }, { ...APPEND, sourceEventSeqs: [seq] })
    log("step/end")
    pending.push(...additionalContexts)
    await startStep()
    return { text: plainText(content), isError, code: error?.info?.code, event }
  }

  /** One call of a program, logged as core/tools logs it. */
  const callFromProgram = async (rootCallId, parent, name, args) => {
    const subCallId = `${rootCallId}:${randomUUID()}`
    const logged = { rootCallId, parentCallId: rootCallId, subCallId, name, arguments: args }
    session.append("tool/ptc-dispatch-start", logged)
    const call = { callId: subCallId, rootCallId, name, arguments: args, agent, signal, parent }
    const result = await (release.registry ? loop.tools.executeOne(call, stepTools) : loop.tools.execute(call))
    session.append("tool/ptc-dispatch", { ...logged, content: result.content, isError: result.isError })
    return result
  }

  const agent = {
    id: session.id,
    session,
    options: {},
    status: "idle",
    whenIdle: () => running,
    runMaintenance: (job) => job(signal),
    inject: (message) => void pending.push(message),
    followup: (message) => void (running = runTurn(message)),

    /** The tools of the latest step. */
    offered: [],
    toolNames: () => agent.offered.map(({ name }) => name),
    folder: session.header.cwd,
    file: (name) => readFileSync(join(agent.folder, name), "utf8"),
    /** `work` makes the turn's calls. */
    turn: (work?, text = "Go on.") =>
      runTurn(llm.createUserMessage({ content: blocks(text), source: { kind: "user" } }), work),
    call: (name, args) =>
      stepWith(name, args, async (call) =>
        release.registry
          ? (await loop.tools.execute({ calls: [call], agent, signal, ...stepTools.asField })).results[0].result
          : loop.tools.execute({ callId: call.id, name, arguments: args, agent, signal }),
      ),
    /** A turn with one call. */
    use: (name, args) => agent.turn(() => agent.call(name, args)),
    /** A turn in code mode, whose program makes one call. */
    useFromProgram: (name, args) =>
      agent.turn(() =>
        stepWith("run_code", { code: `await tools.${name}(…)` }, async ({ id }) => {
          const { content, isError, additionalContexts } = await callFromProgram(id, Symbol("run_code"), name, args)
          return { content, isError, additionalContexts }
        }),
      ),
    command: async (line) => (await dsh.ctx.commands.execute(agent, line, [], signal)).result,
  }
  const scope = scopes.createScope(loop, agent)
  return Object.assign(agent, { ctx: scope.ctx.extend({ agent }) })
}
