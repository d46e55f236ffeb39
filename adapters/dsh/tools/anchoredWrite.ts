/**
 * DSH's own `write`, checked by Belay, made undoable and answered with anchors. DSH still does the writing, so its
 * guard stays, unless the call asks for a wider sandbox.
 */
import * as Effect from "effect/Effect"
import { AsyncResource } from "node:async_hooks"
import { isUtf8 } from "node:buffer"
import type { CallerInfo } from "../../../src/ports/Caller.ts"
import { asBuffer } from "../../../src/text/Document.ts"
import { FileError, type FilesService } from "../../../src/ports/Files.ts"
import { keptNameIn } from "../../../src/hashline/edit/keptContent.ts"
import { hostWriteTool, writeTool } from "../../../src/tools/index.ts"
import { printable } from "../../../src/tools/render/readingMapBudget.ts"
import type { Outcome } from "../../../src/tools/Tool.ts"
import { textBlocks } from "../conversation.ts"
import type { Agent, Execution, HostTool } from "../host/index.ts"
import { intentFor } from "../files/hostFiles.ts"
import { keepingAttributes } from "../files/keepingAttributes.ts"
import type { Plugin } from "../Plugin.ts"
import { requestedPolicy } from "../sandbox.ts"
import { callWithApproval } from "./approval.ts"
import { callOf, callThatGave, findCall, keepReturned } from "./calls.ts"
import { changesOf } from "./cards.ts"
import { callerOfCall, emitObserved } from "./delivery.ts"

interface WriteArguments {
  readonly file_path: string
  readonly content: string
}

/** Refusals that say only that Belay cannot keep a way back, or show rows. */
const CANNOT_FOLLOW = new Set(["E_STORE", "E_NOT_TEXT", "E_BAD_TEXT", "E_TOO_LARGE", "E_NOT_FILE"])

/** For each file, the version that the agent's last `write` made. */
const ownVersions = new WeakMap<Agent, Map<string, string>>()

const isWellFormed = (args: unknown): args is WriteArguments =>
  typeof Object(args).file_path === "string" && typeof Object(args).content === "string"

/** The call's arguments, without those that only DSH's write knows the meaning of. */
const argumentsForBelay = (builtIn: HostTool, args: object): object => {
  const { properties = {} } = builtIn.parameters as { properties?: object }
  const isForBelay = (name: string): boolean => name in hostWriteTool.inputSchema.properties || !(name in properties)
  return Object.fromEntries(Object.entries(args).filter(([name]) => isForBelay(name)))
}

/** For a write that Belay cannot follow, DSH asks the user itself, and shows only the justification. */
const namingFile = (args: WriteArguments & { readonly justification?: unknown }): object =>
  typeof args.justification === "string" && args.justification.trim() !== ""
    ? { ...args, justification: `Writes ${printable(args.file_path)}. ${args.justification}` }
    : args

/** DSH leaves the byte order mark out of `before`, so its card would show the first line as changed. */
const withoutMark = (value: unknown): unknown => {
  const { after } = Object(value) as { after?: unknown }
  return typeof after === "string" ? { ...(value as object), after: after.replace(/^\uFEFF/, "") } : value
}

const answer = (exec: Execution, outcome: Outcome, value: unknown): unknown => {
  Object.assign(callOf(exec), { outcome, sent: outcome.text })
  if (outcome.isError) throw new Error(outcome.text)
  // A program gets only the value, which has no room for rows.
  if (!exec.parent) keepReturned(exec, value, outcome.text)
  return value
}

const write = async (plugin: Plugin, builtIn: HostTool, args: WriteArguments, exec: Execution, agent: Agent) => {
  const call = callOf(exec)
  const files = await plugin.filesFor(exec, agent)
  const target = await plugin.run(files.resolve(args.file_path)).catch(() => undefined)
  /** What DSH's write gave or threw. */
  let hostAnswer: Promise<unknown> | undefined

  // Belay knows what the agent has seen even after a restart, which DSH's guard does not.
  let isSeen = false
  const observed: CallerInfo["observed"] = (file, version) => {
    isSeen = true
    emitObserved(plugin, exec, file, version)
  }

  /** With no version to replace, DSH refuses to overwrite a file, even where its guard is off. */
  const ifSeen = (version: string | undefined): string | undefined => (isSeen ? version : undefined)

  // A fiber may resume in another agent's asynchronous context, where DSH keeps who is acting.
  const writeText = AsyncResource.bind(async (content: string, expected: string | undefined) => {
    call.write = { intent: intentFor(expected) }
    await (hostAnswer = builtIn.execute({ ...namingFile(args), content }, exec).then(withoutMark))
    return call.write.version ?? ""
  })
  // DSH's write takes only UTF-8, so a file in another encoding goes to its file system directly.
  const writeBytes = AsyncResource.bind(async (...request: Parameters<FilesService["write"]>) => {
    const denied = (detail: string): FileError => new FileError({ reason: "Denied", path: args.file_path, detail })
    if (!isSeen) throw denied("Read it before you overwrite it.")
    const version = await plugin.run(files.write(...request))
    hostAnswer = Promise.resolve({ path: request[0].key, operation: "update", before: null, after: args.content })
    return version
  })
  const throughHost: FilesService["write"] = (file, bytes, expected) =>
    file.key !== target?.key
      ? files.write(file, bytes, expected)
      : Effect.tryPromise({
          try: () =>
            isUtf8(bytes)
              ? keepingAttributes(files.local, file, () => writeText(asBuffer(bytes).toString(), ifSeen(expected)))
              : writeBytes(file, bytes, expected),
          catch: (cause) => (cause instanceof FileError ? cause : new FileError({ reason: "Denied", path: file.path })),
        })

  // DSH's write would ask the user while Belay holds the file's lock, and name no file.
  const asksUser = requestedPolicy(plugin.ctx, exec) !== undefined
  const ownArguments = argumentsForBelay(builtIn, args)
  const outcome = asksUser
    ? await callWithApproval(plugin, writeTool, exec, agent, ownArguments)
    : await plugin.runFor(agent.session, hostWriteTool.call(ownArguments), {
        caller: {
          ...(await callerOfCall(plugin, agent.session, exec)),
          observed,
          fingerprint: call.proposal?.fingerprint,
        },
        files: { ...files, write: throughHost },
      })
  if (outcome.isError && CANNOT_FOLLOW.has(outcome.value.code) && target && !hostAnswer && !keptNameIn(args.content)) {
    // With no undo, it may only replace nothing, or what the agent itself last wrote.
    const info = await plugin.run(files.stat(target))
    const isOwn = info?.type !== "file" || ownVersions.get(agent)?.get(target.key) === info.version
    if (isOwn) return writeText(args.content, info?.version).then(() => hostAnswer)
  }
  if (asksUser && !outcome.isError) {
    const operation = outcome.value.diffs[0]?.status === "created" ? "create" : "update"
    return answer(exec, outcome, { path: target?.key ?? args.file_path, operation, before: null, after: args.content })
  }
  // What DSH's write refuses, it refuses in its own words.
  return answer(exec, outcome, await hostAnswer)
}

/** Gives what stands in for an agent's `write`. */
export const anchorWrites = (plugin: Plugin): ((builtIn: HostTool) => HostTool) => {
  // Where DSH's guard is off, the file could still change between Belay's check and the write, as while the user is asked.
  plugin.ctx.on("fs/write-intent", async (_, exec, next) => (await next()) ?? findCall(exec)?.write?.intent, {
    prepend: true,
  })
  plugin.ctx.on("fs/observed", ({ targetKey }, observation, exec) => {
    const running = findCall(exec)?.write
    if (!running || !exec?.agent || observation.kind === "absent") return
    running.version = observation.version
    ownVersions.set(exec.agent, (ownVersions.get(exec.agent) ?? new Map()).set(targetKey, observation.version))
  })

  return (builtIn) => ({
    ...builtIn,
    output: {
      ...builtIn.output,
      render: (args, value) => {
        const rows = callThatGave(args, value)?.returned?.text
        return [...builtIn.output.render(args, value), ...(rows ? textBlocks(`\n${rows}`) : [])]
      },
      presentationMeta: (args, value) => {
        const call = callThatGave(args, value)
        return {
          ...Object(builtIn.output.presentationMeta?.(args, value)),
          ...(call && { changes: changesOf([], call) }),
        }
      },
    },
    execute: (args, exec) =>
      exec.agent && isWellFormed(args) ? write(plugin, builtIn, args, exec, exec.agent) : builtIn.execute(args, exec),
  })
}
