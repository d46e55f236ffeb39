/** `/point-stash [--skip-faults] [title]`. */
import { once } from "node:events"
import { describeCause } from "../../../src/ports/Refusal.ts"
import { errorCode } from "../../../src/platform/node/files/nodeErrors.ts"
import type { Point } from "../../../src/ports/Point.ts"
import { EmptyPoint, isLogFault } from "../../../src/points/log/faults.ts"
import { Points } from "../../../src/points/Points.ts"
import { rootOf } from "../conversation.ts"
import { type Agent, type Command, eventsOf, lastWorkingFolder, logPathOf, messageOf } from "../host/index.ts"
import { neutralLog, permissionsOf, type Session, subagentLogs, UnknownLog } from "../host/index.ts"
import type { Plugin } from "../Plugin.ts"
import { stashReply } from "../stashReplies.ts"
import { type Reveal, sessionHead } from "./ancestry.ts"
import { presetOf } from "./permissions.ts"

const SKIP_FAULTS = "--skip-faults"

/** Runs `job` between turns. Another stash, or a compaction, may take the idle agent first; this then waits again. */
const whenIdle = async <A>(agent: Agent, signal: AbortSignal, job: () => Promise<A>): Promise<A> => {
  const aborted = signal.aborted || once(signal, "abort")
  while (true) {
    await Promise.race([agent.whenIdle(), aborted])
    if (signal.aborted) throw new Error(stashReply("stashCancelled"))
    try {
      // Not awaited here: only the refusal to start is a reason to try again.
      return agent.runMaintenance(job)
    } catch (cause) {
      if (errorCode(cause) === "AGENT_CLOSED") throw cause
      await new Promise(setImmediate)
    }
  }
}

const hasEmptyCallId = (session: Session): boolean =>
  eventsOf(session).some((event) => event.type === "tool/result" && messageOf(event)?.source?.callId === "")

const report = ({ id, title, gaps }: Point, session: Session): string =>
  [
    stashReply("stashed", { id, title }),
    ...(gaps.length > 0 ? [stashReply("stashedWithGaps", { count: gaps.length })] : []),
    ...(hasEmptyCallId(session) ? [stashReply("stashedWithoutCallId")] : []),
  ].join("\n")

/** The errors' own messages name an event by a number that DSH does not show. */
const refusal = (cause: unknown): string => {
  if (isLogFault(cause)) return `${stashReply(cause.code)}\n${stashReply("skipFaults")}`
  return cause instanceof EmptyPoint ? stashReply(cause.code) : describeCause(cause)
}

export const stashCommand = (plugin: Plugin, reveal: Reveal): Command => {
  const { ctx, standDowns } = plugin

  const stash = async (agent: Agent, input: string): Promise<string> => {
    const { session } = agent
    const words = input.trim().split(/\s+/)
    const log = neutralLog(session)
    // A Point must never be ahead of the log on disk, or a crash would leave its cursor on an event that is gone.
    await ctx.get("sessions")?.flush(session)
    await sessionHead(plugin, session)
    const working = lastWorkingFolder(ctx, session)
    const folder = working === rootOf(session) ? undefined : working
    const host = Object.entries({ preset: presetOf(session), folder, ...permissionsOf(ctx, session) })
    const options = {
      title: words.filter((word) => word !== SKIP_FAULTS).join(" "),
      skipFaults: words.includes(SKIP_FAULTS),
      host: Object.fromEntries(host.filter((entry): entry is [string, string] => entry[1] !== undefined)),
      worktree: folder === undefined ? undefined : { folder, files: plugin.filesIn(folder, session) },
      logPath: logPathOf(ctx, session),
      // A subagent's log that cannot be read is no reason to lose the conversation. The digest then says what it lacks.
      subagents: await subagentLogs(ctx, session).catch(() => undefined),
    }
    const made = Points.use((points) => points.stash(log, options))
    const point = await plugin.runFor(session, made)
    standDowns.clear("points")
    await reveal(agent)
    return report(point, session)
  }

  return {
    name: "point-stash",
    description: "Save the conversation since the last Point, to continue from later",
    input: { hint: "[title]" },
    handler: async ({ agent, rawInput, signal }) => {
      try {
        return { kind: "success", text: await whenIdle(agent, signal, () => stash(agent, rawInput)) }
      } catch (cause) {
        if (cause instanceof UnknownLog) standDowns.report("stash", cause)
        return { kind: "error", text: refusal(cause) }
      }
    },
  }
}
