/** Whether this DSH has what the anchored tools and rewind rely on. */
import { rewriteCountOf } from "./log/log.ts"
import type { Agent, HostContext } from "./types.ts"
import type { AnySession } from "./variants.ts"

const lacking = (label: string, service: object | undefined, methods: ReadonlyArray<string>): Array<string> =>
  methods
    .filter((method) => typeof Reflect.get(service ?? {}, method) !== "function")
    .map((method) => `${label}.${method}`)

/** Names what this DSH lacks, if anything. */
export const missingFeatures = (ctx: HostContext, agent: Agent): string | undefined => {
  const session: AnySession = agent.session
  const missing = [
    ...lacking("fs", ctx.fs, ["resolve", "stat", "readBytes", "streamText", "listDir", "writeText", "editText"]),
    ...lacking("session", session, ["deriveMessages"]),
    ...(ctx.fs.sandboxMode === undefined ? [] : lacking("sandboxPolicy", ctx.get("sandboxPolicy"), ["resolve"])),
    ...(typeof rewriteCountOf(session) === "number" ? [] : ["session.surface"]),
    ...(session.snapshotEvents || session.events ? [] : ["session.events"]),
  ]
  return missing.length > 0 ? `This DSH lacks ${missing.join(", ")}. Update Belay.` : undefined
}

/** Why the agent cannot have the anchored tools, or `undefined`. */
export const incompatibility = (ctx: HostContext, agent: Agent): string | undefined =>
  missingFeatures(ctx, agent) ??
  (ctx.get("agentPresets")?.serviceFor?.(agent, "fs")
    ? "This session's preset has a file system of its own."
    : undefined)
