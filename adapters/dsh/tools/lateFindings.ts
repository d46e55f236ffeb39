/** An edit's result does not wait for the parser. What that finds goes to the model with the next request. */
import * as Effect from "effect/Effect"
import { Editor } from "../../../src/hashline/edit/Editor.ts"
import { describeCause } from "../../../src/ports/Refusal.ts"
import { lateFindingsText } from "../../../src/tools/lateFindings.ts"
import { textOf } from "../conversation.ts"
import { type Agent, makesRequest, notice, type PreStep, SYNTAX } from "../host/index.ts"
import type { Plugin } from "../Plugin.ts"
import { warn } from "../standDowns.ts"
import { findCall } from "./calls.ts"

/** A finding is part of its result. A plugin that replaced the result, to hide the file say, would have replaced it too. */
const dropFindings = Effect.as(
  Editor.use(({ lateFindings }) => lateFindings()),
  undefined,
)

export const deliverLateFindings = ({ ctx, runFor }: Plugin): void => {
  /** For each agent that has changed a file since its last step: whether all those results reached it as they were. */
  const changed = new WeakMap<Agent, boolean>()

  ctx.on("tools/result", (exec, result) => {
    const { agent } = exec
    const { outcome, sent = "" } = findCall(exec) ?? {}
    if (!agent || exec.parent !== undefined || Object(outcome?.value).changed !== true) return
    changed.set(agent, changed.get(agent) !== false && textOf(result.content).includes(sent))
  })

  ctx.on("agent/pre-step", async ({ agent, step, signal }, next): Promise<PreStep> => {
    const decision = await next()
    if (!makesRequest(decision, step, signal)) return decision
    const arrived = changed.get(agent)
    if (!changed.delete(agent)) return decision
    const text = await runFor(agent.session, arrived ? lateFindingsText : dropFindings).catch((cause) =>
      warn(describeCause(cause)),
    )
    return text ? { ...decision, messages: [notice(agent.session, SYNTAX, text), ...decision.messages] } : decision
  })
}
