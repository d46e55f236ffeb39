/** Whether this DSH has what the anchored tools rely on. */
import { rewriteCountOf } from "./log.ts"
import type { Agent, HostContext } from "./types.ts"
import type { AnySession } from "./variants.ts"

const lacking = (label: string, service: object | undefined, methods: ReadonlyArray<string>): Array<string> =>
  methods
    .filter((method) => typeof Reflect.get(service ?? {}, method) !== "function")
    .map((method) => `${label}.${method}`)

/** The reason why not, or `undefined`. */
export const incompatibility = (ctx: HostContext, agent: Agent): string | undefined => {
  const session: AnySession = agent.session
  const missing = [
    ...lacking("fs", ctx.fs, ["resolve", "stat", "readBytes", "streamText", "listDir", "writeText", "editText"]),
    ...lacking("session", session, ["deriveMessages"]),
    ...(ctx.fs.sandboxMode === undefined ? [] : lacking("sandboxPolicy", ctx.get("sandboxPolicy"), ["resolve"])),
    ...(typeof rewriteCountOf(session) === "number" ? [] : ["session.surface"]),
    ...(session.snapshotEvents || session.events ? [] : ["session.events"]),
  ]
  if (missing.length > 0) return `This DSH lacks ${missing.join(", ")}. Update Belay.`
  if (ctx.get("agentPresets")?.serviceFor?.(agent, "fs")) return "This session's preset has a file system of its own."
  return undefined
}
