/**
 * Hooks, guards and the loading of a folder's AGENTS.md all go by a call's `file_path`. A call that names a file in any
 * other way therefore runs inside a nested call that names it so, which they can deny or follow up.
 */
import { isDeepStrictEqual } from "node:util"
import { MAX_FILES } from "../../../src/hashline/edit/edits.ts"
import { textBlocks, textOf } from "../conversation.ts"
import type { CallBody, Execution, HostTool, NestedCalls, ToolResult } from "../host/index.ts"
import { callOf, findCall } from "./calls.ts"

type PathsIn = (args: unknown, exec: Execution) => ReadonlyArray<string> | Promise<ReadonlyArray<string>>

const REWRITTEN = "A plugin changes what is shown of this file. Read it, naming it as file_path."

/** A nested result is rendered as its value's JSON. A plugin that has changed it, to redact it say, has not changed the outer one. */
const wasRewritten = (result: ToolResult, value: unknown): boolean =>
  !isDeepStrictEqual(result.value, value) || !textOf(result.content).includes(JSON.stringify(value))

/**
 * Fails as `body` does, or with the words of a hook that denied the nested call. What a hook holds against its result
 * goes to `objections` instead, so that the calls around it still succeed, and their hooks still run.
 */
const insideCallFor = async (
  nestedCalls: NestedCalls,
  outer: Execution,
  file_path: string,
  objections: Array<string>,
  body: CallBody,
): Promise<unknown> => {
  let running: Promise<unknown> | undefined
  const result = await nestedCalls.run(outer, file_path, (nested) => (running = body(nested)))
  for (const context of result.additionalContexts ?? []) outer.deferContext(context)
  const reason = (): string => `${file_path}: ${result.error?.message ?? textOf(result.content)}`
  if (!running) throw new Error(`${reason()}\nNothing was done.`)
  const value = await running
  // The outer call reports an abort by itself, and knows whether a change was made before it.
  if (outer.signal.aborted) return value
  if (result.isError) objections.unshift(reason())
  else if (wasRewritten(result, value)) objections.unshift(`${file_path}: ${REWRITTEN}`)
  return value
}

export const announcingFiles = (nestedCalls: NestedCalls, tool: HostTool, pathsIn: PathsIn): HostTool => {
  const announce = async (args: unknown, exec: Execution, paths: ReadonlyArray<string>): Promise<unknown> => {
    const objections: Array<string> = []
    const nest = (outer: Execution, [path, ...rest]: ReadonlyArray<string>): Promise<unknown> =>
      path === undefined
        ? tool.execute(args, exec)
        : insideCallFor(nestedCalls, outer, path, objections, (inner) => nest(inner, rest))
    const value = await nest(exec, paths)
    if (objections.length === 0) return value
    const complaint = [...objections, `The ${tool.name} itself was done.`].join("\n")
    callOf(exec).complaint = complaint
    throw new Error(complaint)
  }

  return {
    ...tool,
    execute: async (args, exec) => {
      const nestedBody = nestedCalls.bodyOf(exec)
      if (nestedBody) return nestedBody(exec)
      const { file_path: named } = Object(args) as { file_path?: unknown }
      const others = (await pathsIn(args, exec)).filter((path) => path !== named)
      // A call with more files than this is refused whole.
      return others.length === 0 ? tool.execute(args, exec) : announce(args, exec, others.slice(0, MAX_FILES))
    },
    finalizeContent: (exec, result) => {
      const content = tool.finalizeContent?.(exec, result)
      const complaint = findCall(exec)?.complaint
      // A hook that objects to the call's own file replaces the result, and with it what was said of the others.
      const isLost = complaint !== undefined && !textOf(result.content).includes(complaint)
      return isLost ? [...(content ?? result.content), ...textBlocks(`\n${complaint}`)] : content
    },
  }
}
