/**
 * What is logged for the cards of reads and changes, which `web/cards` draws. DSH's own presenters are served too, for
 * its details panel and its other clients.
 */
import type { ChangeResult } from "../../../src/tools/render/changeText.ts"
import { numberedRows, parseReadResult } from "../../../src/hashline/anchors/rows.ts"
import { extensionOf, fileNameOf, languageOf } from "../../../src/text/languages.ts"
import { pathsNamedBy } from "../../../src/tools/arguments/editArguments.ts"
import { fileNamedBy } from "../../../src/text/callArguments.ts"
import type { ReadValue } from "../../../src/tools/read.ts"
import { textOf } from "../conversation.ts"
import { type ChangeMeta, type FileChange, toFileChanges } from "../fileChanges.ts"
import type { HostContext } from "../host/index.ts"
import { type Call, findCall } from "./calls.ts"
import type { HostToolOptions } from "./hostTool.ts"

/**
 * As many as DSH's own card shows in the chat. DSH copies `meta` several times for each call, and an object per line is what
 * makes its own `read` slow.
 */
const LOGGED_LINES = 8

const readMeta = ({ path, offset, totalLines, rows }: ReadValue): object => {
  // DSH's highlighter knows most languages by their extension.
  const lang = languageOf(path).highlight ?? extensionOf(fileNameOf(path))
  const lines = numberedRows(rows.split("\n", LOGGED_LINES).join("\n"), offset)
  return {
    path,
    offset,
    lines,
    totalLines,
    ...(lang && { lang }),
  }
}

export const readCards: HostToolOptions<ReadValue> = {
  meta: readMeta,
  presentCall: (args) => {
    const [path] = fileNamedBy(args)
    const { offset } = Object(args) as Record<string, unknown>
    const line = typeof offset === "number" ? offset : 1
    return path === undefined
      ? undefined
      : { card: "generic", title: `Read ${path}`, kind: "read", locations: [{ path, line }] }
  },
  presentResult: (_, { isError, content, meta }) => {
    // For a result in the log, DSH hands back only its text and `meta`.
    const result = parseReadResult(textOf(content))
    const logged = meta as { offset: number; lines: ReadonlyArray<unknown> } | undefined
    if (isError || !result || !logged?.lines?.length) return undefined
    const lines = numberedRows(result.rows, logged.offset)
    return { card: "read", ...logged, lines, content: [{ type: "text", text: result.body }] }
  },
}

/** Some thousands of lines. DSH keeps a session's whole log in memory, and sends it to the page. */
const LOGGED_DIFF_CHARS = 200_000

/** The files that a call changed. If a plugin has replaced its value, they are named and not shown. */
export const changesOf = (paths: ReadonlyArray<string>, call: Call | undefined): ReadonlyArray<FileChange> => {
  if (!call?.outcome || call.outcome.isError) return paths.map((path) => ({ path }))
  const { diffs, syntaxErrors } = call.outcome.value as ChangeResult
  return toFileChanges(diffs, LOGGED_DIFF_CHARS).map((change) => {
    const error = syntaxErrors?.find(({ path }) => path === change.path)
    return error ? { ...change, syntaxError: error.message } : change
  })
}

/** DSH's diff counts every line that it is given as changed, so it gets the changed ones alone. */
const hostHunks = ({ path, patch = "" }: FileChange): Array<object> => {
  const hunks: Array<{ path: string; oldText: string | null; newText: string }> = []
  let isInChange = false
  for (const line of patch.split("\n")) {
    const isChanged = /^[-+\\]/.test(line)
    if (isChanged && !isInChange) hunks.push({ path, oldText: null, newText: "" })
    isInChange = isChanged
    const hunk = hunks.at(-1)!
    if (line[0] === "-") hunk.oldText = `${hunk.oldText ?? ""}${line.slice(1)}\n`
    if (line[0] === "+") hunk.newText += `${line.slice(1)}\n`
  }
  return hunks
}

const changeCards = (verb: string, pathsIn: (args: unknown) => Array<string>): HostToolOptions<ChangeResult> => {
  const title = (paths: ReadonlyArray<string>): string => `${verb} ${paths.join(", ")}`.trim()
  return {
    // DSH copies a value several times for each call, and a program may print it.
    leavesOut: "diffs",
    meta: ({ paths }, call) => ({ changes: changesOf(paths, call) }),
    presentCall: (args) => ({
      card: "generic",
      title: title(pathsIn(args)),
      kind: "edit",
      locations: pathsIn(args).map((path) => ({ path })),
    }),
    presentResult: (_, { isError, meta }) => {
      const { changes = [] } = Object(meta) as ChangeMeta
      const diffs = changes.flatMap(hostHunks)
      // DSH's card has no way to say that it is cut.
      if (isError || diffs.length === 0 || changes.some(({ omitted }) => omitted)) return undefined
      return { card: "diff", title: title(changes.map(({ path }) => path)), diffs }
    },
  }
}

export const editCards = changeCards("Edit", pathsNamedBy)
export const undoCards = changeCards("Undo", fileNamedBy)

/** DSH asks a tool for no `meta` when its call fails, yet the card must say which files it was about. */
export const logFailedChanges = (ctx: HostContext, changingTools: ReadonlyMap<string, unknown>): void =>
  void ctx.on(
    "tools/execute",
    async (exec, next) => {
      const result = await next()
      const call = findCall(exec)
      if (!result.isError || !call?.outcome || exec.parent !== undefined || !changingTools.has(exec.name)) return result
      const named = exec.name === "edit" ? pathsNamedBy(exec.arguments) : fileNamedBy(exec.arguments)
      // A hook may object to a change that has been made.
      const meta: ChangeMeta = call.outcome.isError
        ? { named: call.proposal?.paths ?? named }
        : { changes: changesOf([], call) }
      return { ...result, meta }
    },
    { prepend: true },
  )
