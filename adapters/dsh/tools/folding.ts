/** Before each step, asks which old results should leave the context, and logs their stubs. */
import { Fold } from "../../../src/fold/Fold.ts"
import type { FoldEvent, FoldOptions, Usage } from "../../../src/fold/types.ts"
import { handleOf } from "../../../src/text/foldedText.ts"
import { readTool } from "../../../src/tools/index.ts"
import { textOf } from "../conversation.ts"
import { type Agent, eventsOf, findTool, type Message, messageOf, replaceResult } from "../host/index.ts"
import { resultOf, type SessionEvent, surfaceOf } from "../host/index.ts"
import type { Plugin } from "../Plugin.ts"

/** `inputTokens` counts only what was neither read from the cache nor written to it. */
interface HostUsage {
  readonly inputTokens: number
  readonly cacheReadTokens?: number
  readonly cacheWriteTokens?: number
}

const usageOf = ({ inputTokens, cacheReadTokens: cached, cacheWriteTokens = 0 }: HostUsage): Usage => ({
  input: inputTokens + (cached ?? 0) + cacheWriteTokens,
  cached,
})

const isAnswer = ({ type }: SessionEvent): boolean => type === "assistant/message"
const isReplacement = ({ surfaceOp }: SessionEvent): boolean => typeof surfaceOp === "object"

/** The result that `event` is the stub of, if it is one. DSH's pruner replaces results too. */
const foldedBy = (event: SessionEvent, log: ReadonlyArray<SessionEvent>): Message | undefined => {
  const source = isReplacement(event) ? log[event.sourceEventSeqs?.[0] ?? -1] : undefined
  const original = source && messageOf(source)
  return original && textOf(messageOf(event)!.content).includes(handleOf(textOf(original.content)))
    ? original
    : undefined
}

const translate = (event: SessionEvent, log: ReadonlyArray<SessionEvent>): FoldEvent => {
  const message = messageOf(event)
  if (!message) return { type: "other" }
  const { content, source } = message
  const { time } = event
  const { usage, meta } = event.data as { usage?: HostUsage; meta?: { paths?: unknown } }
  if (isAnswer(event)) return { type: "assistant", content, time, usage: usage && usageOf(usage) }
  if (event.type !== "tool/result") return { type: source?.kind === "user" ? "user" : "context", content, time }
  const original = foldedBy(event, log)
  const result = resultOf(original ?? message)
  return {
    type: "tool-result",
    callId: source?.callId ?? "",
    content: result.content,
    isError: result.isError,
    changedPaths: Array.isArray(meta?.paths) ? meta.paths.map(String) : undefined,
    folded: original !== undefined,
  }
}

const translated = new WeakMap<SessionEvent, FoldEvent>()

const optionsFor = (log: ReadonlyArray<SessionEvent>, surface: ReadonlyArray<SessionEvent>): FoldOptions => {
  const answeredAt = surface.findLast(isAnswer)?.seq ?? Infinity
  return {
    keepsStubs: true,
    now: Date.now(),
    // A summary, or a new system prompt, stands at the start of the context.
    cold: surface.some((event) => event.seq > answeredAt && isReplacement(event) && event.type !== "tool/result"),
    earlierRequests: log.filter(isAnswer).length - surface.filter(isAnswer).length,
  }
}

export const applyFolding = ({ ctx, runFor, standDowns }: Plugin): void => {
  const foldFor = async (agent: Agent): Promise<void> => {
    // Only Belay's `read` can give a folded result back.
    if (findTool(ctx, "read", agent)?.description !== readTool.description) return
    const { session } = agent
    const [log, surface, sent] = [eventsOf(session), surfaceOf(session), new Set(session.deriveMessages())]
    const events = surface.map((event): FoldEvent => {
      // A plugin may show the model other text than the log has, and a recall would then go behind its back.
      if (event.type === "tool/result" && !sent.has(messageOf(event)!)) return { type: "other" }
      if (!translated.has(event)) translated.set(event, translate(event, log))
      return translated.get(event)!
    })
    const { replacements } = await runFor(
      session,
      Fold.use(({ fold }) => fold(events, optionsFor(log, surface))),
    )
    for (const { index, text, isNew } of replacements) if (isNew) replaceResult(ctx, session, surface[index]!, text)
  }

  // After the other listeners, so that a compaction which they make is known.
  ctx.on("agent/pre-step", async ({ agent }, next) => {
    const step = await next()
    if (step.kind === "enter") await foldFor(agent).catch((cause) => standDowns.report("fold", cause))
    return step
  })
}
