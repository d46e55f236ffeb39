/** Follows DSH's turns and tools. Only a tool that may write waits for a snapshot; a request to the model never does. */
import { Rewind } from "../../../src/rewind/Rewind.ts"
import { pointReadTool } from "../../../src/tools/pointRead.ts"
import { pointSearchTool } from "../../../src/tools/pointSearch.ts"
import { editTool, readcacheTool, readingMapTool, undoTool } from "../../../src/tools/index.ts"
import { textOf } from "../conversation.ts"
import { type Agent, type Execution, findTool, isSubagent, mayWrite, type Message, notice } from "../host/index.ts"
import { makesRequest, missingFeatures, type PreStep, REWOUND, workingFolder } from "../host/index.ts"
import type { Plugin } from "../Plugin.ts"
import type { Recording } from "./Recording.ts"
import type { Recordings } from "./recordings.ts"

const BELAY_READS = new Set([readingMapTool, readcacheTool, pointReadTool, pointSearchTool].map(({ name }) => name))
const BELAY_EDITS = new Set([editTool, undoTool].map(({ name }) => name))

/** A turn that no person started, as when a background job has ended, is named by the message that woke the agent. */
const promptIn = (messages: ReadonlyArray<Message>): string => {
  const typed = messages.filter(({ source }) => source?.kind === "user")
  return (typed.length > 0 ? typed : messages.slice(0, 1)).map(({ content }) => textOf(content)).join("\n")
}

export const followTurns = (plugin: Plugin, recordings: Recordings): void => {
  const { ctx, standDowns } = plugin
  /** By session, while it is in a turn. */
  const open = new Map<string, { readonly recording: Recording; readonly label: string }>()
  const writers = new Map<Execution, Recording>()

  const orStandDown = <A>(work: Promise<A>): Promise<A | undefined> =>
    work.catch((cause) => {
      standDowns.report("rewind", cause)
      return undefined
    })

  const stop = (sessionId: string): void => {
    open.get(sessionId)?.recording.stop(sessionId)
    open.delete(sessionId)
  }

  const start = async (agent: Agent, label: string): Promise<Recording> => {
    const [{ session }, problem] = [agent, missingFeatures(ctx, agent)]
    if (problem) throw new Error(problem)
    const recording = await recordings.of(session)
    stop(session.id)
    open.set(session.id, { recording, label })
    recording.start(session.id, label, !isSubagent(session))
    return recording
  }

  /** An agent that moves to another folder ends its turn in the old one, and begins one in the new. */
  const recordingNow = async (agent: Agent): Promise<Recording | undefined> => {
    await workingFolder(ctx, agent)
    const [recording, turn] = [await recordings.of(agent.session), open.get(agent.session.id)]
    return turn && (turn.recording === recording ? recording : start(agent, turn.label))
  }

  const untold = async ({ session }: Agent): Promise<Message | undefined> => {
    const text = await recordings.runFor(session)(Rewind.use(({ takeNotice }) => takeNotice))
    return text === undefined ? undefined : notice(session, REWOUND, text)
  }

  ctx.on("agent/pre-step", async ({ agent, step, messages, signal }, next): Promise<PreStep> => {
    const decision = await next()
    if (!makesRequest(decision, step, signal)) return decision
    const line = isSubagent(agent.session) ? undefined : await orStandDown(untold(agent))
    if (step === 1) await orStandDown(start(agent, promptIn(messages)))
    return line ? { ...decision, messages: [line, ...decision.messages] } : decision
  })
  ctx.on("session/event", (session, { type }) => type === "turn/end" && stop(session.id))
  ctx.on("agent/disposed", ({ agent: { session } }) => {
    stop(session.id)
    recordings.forget(session.id)
  })

  /** Belay's edits note what they write, and need no snapshots. An agent with DSH's own has no undo. */
  const recordsItself = ({ name, agent }: Execution): boolean =>
    BELAY_EDITS.has(name) && !!findTool(ctx, undoTool.name, agent)

  ctx.on("tools/execute", async (exec, next) => {
    const { name, agent } = exec
    const recording = agent && mayWrite(name) && !BELAY_READS.has(name) && (await orStandDown(recordingNow(agent)))
    if (!recording) return next()
    if (!recordsItself(exec)) {
      writers.set(exec, recording)
      recording.toolStarts(exec)
    }
    try {
      await recording.settled
      return await next()
    } finally {
      writers.delete(exec)
      recording.toolStops(exec)
    }
  })

  // A tool that waits for approval writes nothing, and what the user changes meanwhile is the user's.
  ctx.on(
    "approval/request",
    async ({ agent, callId }, next) => {
      const waiting = [...writers].filter(([exec]) => exec.agent === agent && exec.callId === callId)
      for (const [exec, recording] of waiting) recording.toolStops(exec)
      const answer = await next()
      for (const [exec, recording] of waiting) {
        if (writers.has(exec)) recording.toolStarts(exec)
        await recording.settled
      }
      return answer
    },
    { prepend: true },
  )
}
