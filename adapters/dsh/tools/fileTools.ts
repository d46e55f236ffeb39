/** Belay's `read`, `edit`, `undo_last_edit`, `write` and `grep` as DSH tools, each with the built-in that it stands in for. */
import { fileNamedBy } from "../../../src/text/callArguments.ts"
import { mayReplaceInFolder, pathsNamedBy } from "../../../src/tools/arguments/editArguments.ts"
import { REMOVING_FORMS } from "../../../src/tools/edit.ts"
import { editTool, GUIDANCE, hostWriteTool, readTool, undoTool } from "../../../src/tools/index.ts"
import {
  adviceOrder,
  extraWrites,
  findTool,
  showEditsAsChanges,
  makeNestedCalls,
  RIVALS_OF_EDIT,
} from "../host/index.ts"
import type { Plugin } from "../Plugin.ts"
import { countRequests } from "../stats.ts"
import { anchoredGrep, isHostGrep } from "./anchoredGrep.ts"
import { anchorWrites } from "./anchoredWrite.ts"
import { announcingFiles } from "./announcing.ts"
import { previewedPaths, serveProposals } from "./approval.ts"
import { applyCachedRead } from "./cachedRead.ts"
import { editCards, logFailedChanges, readCards, undoCards } from "./cards.ts"
import { followDeliveries } from "./delivery.ts"
import { hostTool } from "./hostTool.ts"
import { deliverLateFindings } from "./lateFindings.ts"
import { applyShadows, type Shadow } from "./shadows.ts"

const objectOf = (properties: object): object => ({ type: "object", properties, required: Object.keys(properties) })

const [string, integer] = [{ type: "string" }, { type: "integer" }]

const READ_VALUE = objectOf({
  path: string,
  offset: integer,
  end: integer,
  totalLines: integer,
  rows: string,
  note: string,
})
const CHANGE_VALUE = objectOf({
  path: string,
  changed: { type: "boolean" },
  paths: { type: "array", items: string },
  report: string,
})

const CHANGING_TOOLS = new Map([editTool, undoTool, hostWriteTool].map((tool) => [tool.name, tool]))

const GREP_ADVICE = "Search with the grep tool, not shell grep, git grep or rg: only its rows have anchors."
/** A model that is told only of `grep` starts every task there. */
const MAP_ADVICE = "If the task names no file or symbol, start with reading_map, and give it the task as query."

const fileToolShadows = (plugin: Plugin): ReadonlyArray<Shadow> => {
  const { ctx } = plugin
  const nestedCalls = makeNestedCalls(ctx)
  const change = { showsRows: true, valueSchema: CHANGE_VALUE }
  const advice = (tool: "read" | "edit" | "grep", text: string): Shadow["advice"] => ({
    name: `tool:${tool}`,
    order: adviceOrder(ctx, tool),
    text,
  })

  const reading = hostTool(plugin, readTool, { showsRows: true, valueSchema: READ_VALUE, ...readCards })
  const description = extraWrites(ctx.fs).deleteFile
    ? editTool.description
    : editTool.description.replace(REMOVING_FORMS, "")
  const editing = hostTool(plugin, { ...editTool, description }, { ...change, ...editCards })
  const undoing = hostTool(plugin, undoTool, { ...change, ...undoCards })
  const read = announcingFiles(nestedCalls, reading, fileNamedBy)
  const edit = announcingFiles(nestedCalls, editing, (args, exec) =>
    mayReplaceInFolder(args) ? previewedPaths(plugin, editTool, exec) : pathsNamedBy(args),
  )
  const undo = announcingFiles(nestedCalls, undoing, async (args, exec) => {
    const paths = await previewedPaths(plugin, undoTool, exec)
    return paths.length > 0 ? paths : fileNamedBy(args)
  })
  const anchoredWrite = anchorWrites(plugin)
  return [
    { name: "read", tools: () => [read], advice: advice("read", "") },
    { name: "edit", tools: () => [edit, undo], advice: advice("edit", GUIDANCE), hides: RIVALS_OF_EDIT },
    { name: "write", tools: (builtIn) => [anchoredWrite(builtIn)] },
    {
      name: "grep",
      tools: (builtIn) => (isHostGrep(builtIn) ? [anchoredGrep(plugin, builtIn)] : []),
      advice: advice("grep", plugin.settings.map ? `${MAP_ADVICE} ${GREP_ADVICE}` : GREP_ADVICE),
    },
  ]
}

/** `shared` names Belay's tools for every agent that reads. */
export const applyFileTools = (plugin: Plugin, shared: ReadonlyArray<string>): void => {
  const { hashline, cache } = plugin.settings
  followDeliveries(plugin)
  deliverLateFindings(plugin)
  const shadowTokens = applyShadows(plugin, { shadows: hashline ? fileToolShadows(plugin) : [], shared })
  countRequests(plugin, shared, shadowTokens)
  // An agent that kept DSH's `edit` and `write` has no undo.
  serveProposals(plugin, ({ name, agent }) =>
    CHANGING_TOOLS.has(name) && findTool(plugin.ctx, undoTool.name, agent) ? CHANGING_TOOLS.get(name) : undefined,
  )
  logFailedChanges(plugin.ctx, CHANGING_TOOLS)
  if (hashline) showEditsAsChanges(plugin.ctx)
  else if (cache) applyCachedRead(plugin)
}
