/** DSH's own `write`, made undoable and answered with anchors. The host still does the writing, and its guard decides. */
import * as Effect from "effect/Effect"
import { AsyncResource } from "node:async_hooks"
import { FileError, type FilesService } from "../../src/files/Files.ts"
import { hostWriteTool } from "../../src/tools/index.ts"
import { textBlocks } from "./conversation.ts"
import { callerOfCall, expectDelivery } from "./delivery.ts"
import type { Agent, Execution, ToolResult } from "./host.ts"
import { refusalResult } from "./hostTool.ts"
import type { Plugin } from "./Plugin.ts"
import type { Shadows } from "./shadows.ts"

/** The refusals that are about the call. Any other means that Belay cannot follow this write, which then goes ahead. */
const MISTAKES = new Set(["E_ANCHOR_IN_TEXT", "E_BAD_ARGUMENTS"])

/** Runs the host's write, once at most. */
type HostWrite = () => Promise<ToolResult>

export const applyAnchoredWrite = (plugin: Plugin, shadows: Shadows): void => {
  const { ctx } = plugin
  const writtenVersions = new WeakMap<Execution, string>()
  const reports = new WeakMap<Execution, string>()

  /** `Files` in which the only way to change the call's target is the host's write. */
  const filesAround = async (exec: Execution, { session }: Agent, hostWrite: HostWrite): Promise<FilesService> => {
    const files = plugin.filesFor(session, exec.signal)
    const { file_path: path, content } = exec.arguments as { file_path: string; content: string }
    const { key } = await plugin.run(files.resolve(path))
    const throughHost = Effect.fnUntraced(function* (bytes: Uint8Array) {
      if (Buffer.from(content).equals(bytes)) yield* Effect.promise(hostWrite)
      return writtenVersions.get(exec) ?? (yield* new FileError({ reason: "Denied", path }))
    })
    return {
      ...files,
      write: (file, bytes, expected) => (file.key === key ? throughHost(bytes) : files.write(file, bytes, expected)),
    }
  }

  /** The call's arguments, without those that only the host's write knows the meaning of. */
  const argumentsForBelay = ({ arguments: args, agent }: Execution): object => {
    const { properties = {} } = Object(ctx.tools.get("write", agent)?.parameters) as { properties?: object }
    const isForBelay = (name: string): boolean => name in hostWriteTool.inputSchema.properties || !(name in properties)
    return Object.fromEntries(Object.entries(args as object).filter(([name]) => isForBelay(name)))
  }

  const write = async (exec: Execution, agent: Agent, hostWrite: HostWrite): Promise<ToolResult | undefined> => {
    const outcome = await plugin.runFor(agent.session, hostWriteTool.call(argumentsForBelay(exec)), {
      caller: { ...(await callerOfCall(agent.session, exec)), observed: undefined },
      files: await filesAround(exec, agent, hostWrite),
    })
    if (outcome.isError) return MISTAKES.has(outcome.value.code) ? refusalResult(outcome) : undefined
    reports.set(exec, outcome.value.report)
    expectDelivery(exec, outcome.value.report)
    return undefined
  }

  ctx.on("fs/observed", (_, observation, exec) => {
    if (exec?.name === "write" && observation.kind === "present") writtenVersions.set(exec, observation.version)
  })

  ctx.on("tools/execute", async (exec, next) => {
    if (exec.name !== "write" || !shadows.covers(exec.agent) || !ctx.tools.get("write", exec.agent)) return next()
    // What the host's write refuses by itself, it refuses in its own words.
    if (typeof Object(exec.arguments).content !== "string") return next()
    let started: Promise<ToolResult> | undefined
    // A fiber may resume in another agent's asynchronous context, where DSH keeps who is acting.
    const hostWrite = AsyncResource.bind(() => (started ??= next()))
    return (await write(exec, exec.agent, hostWrite).catch(() => undefined)) ?? hostWrite()
  })

  ctx.on("tools/post-execute", async (exec, result, next) => {
    const decision = await next()
    const report = reports.get(exec)
    // A program gets only the value, which has no room for rows.
    if (!report || result.isError || exec.parent || decision.kind !== "accept" || "value" in decision) return decision
    return { ...decision, content: [...(decision.content ?? result.content), ...textBlocks(`\n${report}`)] }
  })
}
