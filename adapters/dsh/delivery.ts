/**
 * Follows a result from Belay to the model. DSH may spill, block, abort or prune it on the way, and what did not arrive
 * must not count as seen.
 */
import * as Effect from "effect/Effect"
import type { CallerInfo } from "../../src/calls/Caller.ts"
import { describeCause } from "../../src/calls/Refusal.ts"
import { Reader } from "../../src/hashline/Reader.ts"
import { callerOf, eventsOf, sentResults, textOf } from "./conversation.ts"
import type { Execution, Session, SessionEvent, ToolResult } from "./host.ts"
import { targetOf } from "./hostFiles.ts"
import type { Plugin } from "./Plugin.ts"
import { warn } from "./warn.ts"

type Observation = Parameters<NonNullable<CallerInfo["observed"]>>

const sentByCall = new WeakMap<Execution, string>()
const observationsByCall = new WeakMap<Execution, Array<Observation>>()
const withdrawals = new WeakMap<Session, Promise<unknown>>()

/** The caller of a call that shows rows. It waits until earlier rows that went missing have been withdrawn. */
export const callerOfCall = async (session: Session, exec: Execution): Promise<CallerInfo> => {
  await withdrawals.get(session)
  const observations: Array<Observation> = []
  observationsByCall.set(exec, observations)
  return { ...callerOf(session, exec), observed: (...observation) => void observations.push(observation) }
}

/** Notes the text whose rows now count as shown. */
export const expectDelivery = (exec: Execution, text: string): void => void sentByCall.set(exec, text)

/** Tells DSH's guard that `write` may replace this version of the file. */
export const emitObserved = ({ ctx }: Plugin, exec: Execution, file: { key: string }, version?: string): void => {
  // DSH reloads a changed skill only for a tool named `edit` or `write`.
  const actor = exec.name === "undo_last_edit" ? { ...exec, name: "edit" } : exec
  ctx.emit(
    "fs/observed",
    targetOf(file),
    version === undefined ? { kind: "absent" } : { kind: "present", version },
    actor,
  )
}

/** A program gets the value, of which the text is a rendering, or else the error's message. */
const receivedText = (exec: Execution, result: ToolResult): string =>
  exec.parent !== undefined && result.error ? result.error.message : textOf(result.content)

/** The results that `replacement` took off the surface before the model was sent them. */
const replacedUnsent = (session: Session, replacement: SessionEvent): Array<string> => {
  const events = eventsOf(session)
  const newest = events.findLast(({ type }) => type === "assistant/message")
  // A program had its rows whole, whatever becomes of what it printed.
  const direct = newest?.data.message?.content.filter(({ type, name }) => type === "tool-call" && name !== "run_code")
  return (replacement.sourceEventSeqs ?? []).flatMap((seq) => {
    const message = seq > (newest?.seq ?? Infinity) ? events[seq]?.data.message : undefined
    return message && direct?.some(({ id }) => id === message.source?.callId) ? [textOf(message.content)] : []
  })
}

export const followDeliveries = (plugin: Plugin): void => {
  const withdraw = (session: Session, sent: string, received: string): void => {
    const effect = Effect.flatMap(Reader, (reader) => reader.withdraw(sent, received))
    // Rows that an earlier result also holds stay shown.
    const caller = { ...callerOf(session), context: sentResults(session) }
    const done = Promise.resolve(withdrawals.get(session)).then(() => plugin.runFor(session, effect, { caller }))
    withdrawals.set(
      session,
      done.catch((cause) => warn(describeCause(cause))),
    )
  }

  plugin.ctx.on("tools/result", (exec, result) => {
    const sent = sentByCall.get(exec)
    if (sent === undefined || !exec.agent) return
    const received = receivedText(exec, result)
    if (!received.includes(sent)) return withdraw(exec.agent.session, sent, received)
    for (const [file, version] of observationsByCall.get(exec) ?? []) emitObserved(plugin, exec, file, version)
  })

  plugin.ctx.on("session/event", (session, event) => {
    if (typeof event.surfaceOp !== "object") return
    const received = textOf(event.data.message?.content ?? [])
    for (const sent of replacedUnsent(session, event)) withdraw(session, sent, received)
  })
}
