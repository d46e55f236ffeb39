/**
 * Follows a result from Belay to the model. DSH may spill, block, abort or prune it on the way, and what did not arrive
 * must not count as seen.
 */
import * as Effect from "effect/Effect"
import type { CallerInfo } from "../../../src/ports/Caller.ts"
import { describeCause } from "../../../src/ports/Refusal.ts"
import { Reader } from "../../../src/hashline/read/Reader.ts"
import { callerOf, modelView, sentResults, textOf } from "../conversation.ts"
import { eventsOf, type Execution, messageOf, type Session, type SessionEvent, type ToolResult } from "../host/index.ts"
import { workingFolder } from "../host/index.ts"
import { targetOf } from "../files/hostFiles.ts"
import type { Plugin } from "../Plugin.ts"
import { warn } from "../standDowns.ts"
import { callOf, findCall } from "./calls.ts"

const withdrawals = new WeakMap<Session, Promise<unknown>>()

/** The caller of a call that shows rows. It waits until earlier rows that went missing have been withdrawn. */
export const callerOfCall = async ({ ctx }: Plugin, session: Session, exec: Execution): Promise<CallerInfo> => {
  await withdrawals.get(session)
  return {
    ...(await callerOf(ctx, session)),
    ...modelView(session, exec),
    workingFolder: exec.agent && (await workingFolder(ctx, exec.agent)),
    observed: (...observation) => void callOf(exec).observations.push(observation),
  }
}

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
  const blocks = (newest && messageOf(newest)?.content) ?? []
  const direct = blocks.filter(({ type, name }) => type === "tool-call" && name !== "run_code")
  return (replacement.sourceEventSeqs ?? []).flatMap((seq) => {
    const event = seq > (newest?.seq ?? Infinity) ? events[seq] : undefined
    const message = event && messageOf(event)
    return message && direct.some(({ id }) => id === message.source?.callId) ? [textOf(message.content)] : []
  })
}

export const followDeliveries = (plugin: Plugin): void => {
  const withdraw = (session: Session, sent: string, received: string): void => {
    const effect = Effect.flatMap(Reader, (reader) => reader.withdraw(sent, received))
    // Rows that an earlier result also holds stay shown.
    const context = sentResults(session)
    const done = Promise.resolve(withdrawals.get(session)).then(async () =>
      plugin.runFor(session, effect, { caller: { ...(await callerOf(plugin.ctx, session)), context } }),
    )
    withdrawals.set(
      session,
      done.catch((cause) => warn(describeCause(cause))),
    )
  }

  plugin.ctx.on("tools/result", (exec, result) => {
    const { sent, observations = [] } = findCall(exec) ?? {}
    if (sent === undefined || !exec.agent) return
    const received = receivedText(exec, result)
    if (!received.includes(sent)) return withdraw(exec.agent.session, sent, received)
    for (const [file, version] of observations) emitObserved(plugin, exec, file, version)
  })

  plugin.ctx.on("session/event", (session, event) => {
    if (typeof event.surfaceOp !== "object") return
    const received = event.type === "tool/result" ? textOf(messageOf(event)?.content ?? []) : ""
    for (const sent of replacedUnsent(session, event)) withdraw(session, sent, received)
  })
}
