/** Belay's `read`, `edit` and `undo_last_edit` as DSH tools, each with the built-in that it stands in for. */
import { pathsNamedBy } from "../../src/tools/editArguments.ts"
import { fileNamedBy } from "../../src/calls/arguments.ts"
import { editTool, GUIDANCE, readTool, undoTool } from "../../src/tools/index.ts"
import { announcingFiles } from "./announcing.ts"
import { editCards, readCards, undoCards } from "./cards.ts"
import type { HostTool } from "./host.ts"
import { hostTool } from "./hostTool.ts"
import type { Plugin } from "./Plugin.ts"

export interface Shadow {
  /** The built-in. An agent without it gets none of `tools`. */
  readonly name: string
  readonly tools: ReadonlyArray<HostTool>
  /** Replaces the built-in's advice in the system prompt. */
  readonly section: { readonly name: string; readonly order: number; readonly text: string }
}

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

export const fileToolShadows = (plugin: Plugin): ReadonlyArray<Shadow> => {
  const { ctx } = plugin
  const change = { showsRows: true, valueSchema: CHANGE_VALUE }

  const section = (tool: string, order: number, text: string): Shadow["section"] => ({
    name: `tool:${tool}`,
    order: ctx.systemPrompt.getSectionOrder?.(`TOOL_${tool.toUpperCase()}`) ?? order,
    text,
  })

  const reading = hostTool(plugin, readTool, { showsRows: true, valueSchema: READ_VALUE, ...readCards })
  const editing = hostTool(plugin, editTool, { ...change, ...editCards })
  const undoing = hostTool(plugin, undoTool, { ...change, ...undoCards })
  const read = announcingFiles(ctx, reading, fileNamedBy)
  const edit = announcingFiles(ctx, editing, pathsNamedBy)
  const undo = announcingFiles(ctx, undoing, fileNamedBy)
  return [
    { name: "read", tools: [read], section: section("read", 100, "") },
    { name: "edit", tools: [edit, undo], section: section("edit", 102, GUIDANCE) },
  ]
}
