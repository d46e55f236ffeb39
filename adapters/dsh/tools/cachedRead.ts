/** The read cache around DSH's own `read`, for when hashline is off. */
import * as Effect from "effect/Effect"
import { AsyncResource } from "node:async_hooks"
import { ReadCache } from "../../../src/cache/ReadCache.ts"
import { Files } from "../../../src/ports/Files.ts"
import { emitObserved } from "./delivery.ts"
import { type Execution, findTool, type HostContext, type ToolResult } from "../host/index.ts"
import type { Plugin } from "../Plugin.ts"

/** Another plugin's `read` may do more than return lines, and a hit would skip that. */
const isBuiltInRead = (ctx: HostContext, { name, agent }: Execution): boolean => {
  if (name !== "read" || (agent && ctx.get("agentPresets")?.serviceFor?.(agent, "fs"))) return false
  const { properties = {} } = (findTool(ctx, name, agent)?.output.schema ?? {}) as { properties?: object }
  return Object.keys(properties).join() === "path,offset,lines,totalLines"
}

export const applyCachedRead = (plugin: Plugin): void => {
  plugin.ctx.on("tools/execute", async (exec, next) => {
    const { file_path: path } = Object(exec.arguments) as { file_path?: unknown }
    if (!exec.agent || typeof path !== "string" || !isBuiltInRead(plugin.ctx, exec)) return next()
    let started: Promise<ToolResult> | undefined
    const hostRead = AsyncResource.bind(() => (started ??= next()))
    const compute = Effect.flatMap(Effect.promise(hostRead), (result) =>
      result.isError || exec.signal.aborted ? Effect.fail(result) : Effect.succeed(result.value),
    )
    const lookUp = Effect.gen(function* () {
      const file = yield* (yield* Files).resolve(path)
      return { file, ...(yield* (yield* ReadCache).through({ file, key: JSON.stringify(exec.arguments) }, compute)) }
    })
    const { agent } = exec
    const found = await plugin
      .filesFor(exec, agent)
      .then((files) => plugin.runFor(agent.session, lookUp, { files }))
      .catch(() => undefined)
    if (started || !found) return hostRead()
    emitObserved(plugin, exec, found.file, found.version)
    // DSH renders a value again, whatever content comes with it.
    return { isError: false, value: found.value, content: [] }
  })
}
