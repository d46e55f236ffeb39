/** Whether this DSH has what the anchored tools rely on. Each answer is the reason why not, or `undefined`. */
import type { Agent, HostContext } from "./host.ts"
import { isSandboxed } from "./sandbox.ts"

const lacking = (label: string, service: object | undefined, methods: ReadonlyArray<string>): Array<string> =>
  methods
    .filter((method) => typeof Reflect.get(service ?? {}, method) !== "function")
    .map((method) => `${label}.${method}`)

export const incompatibility = (ctx: HostContext, agent: Agent): string | undefined => {
  const { session } = agent
  const missing = [
    ...lacking("fs", ctx.fs, ["resolve", "stat", "readBytes", "streamText", "listDir", "writeText", "editText"]),
    ...lacking("session", session, ["deriveMessages"]),
    ...(isSandboxed(ctx) ? lacking("sandboxPolicy", ctx.get("sandboxPolicy"), ["resolve"]) : []),
    ...(typeof session.surface?.replaceGeneration === "number" ? [] : ["session.surface"]),
    ...(session.snapshotEvents || session.events ? [] : ["session.events"]),
  ]
  if (missing.length > 0) return `This DSH lacks ${missing.join(", ")}. Belay is tested with DSH 0.1.0-rc.8.`
  if (ctx.get("agentPresets")?.serviceFor?.(agent, "fs")) return "This session's preset has a file system of its own."
  return undefined
}
