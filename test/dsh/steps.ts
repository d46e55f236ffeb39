/** What the DSH tests' scripts are written in. */
import { readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { call, type Call, type RequestBody, type Result, type Step, type StepInput } from "../support/scriptedModel.ts"

export const numbered = (count: number, word = "line") =>
  Array.from({ length: count }, (_, index) => `${word} ${index + 1} of a file that the tests read\n`).join("")

export const line = (number: number, word = "line") => `${word} ${number} of a file that the tests read`

/** The anchor of the newest row that showed `text`. */
export const anchorOf = (results: Array<Result>, text: string) => {
  const rows = results.flatMap((result) => [...(result.text ?? "").matchAll(/(\w{3})│(.*)$/gm)])
  const anchor = rows.findLast((row) => row[2] === text)?.[1]
  if (!anchor) throw new Error(`No row shows "${text}" in:\n${results.map((result) => result.text).join("\n")}`)
  return anchor
}

export const rowCount = (text: string) => text.match(/^\w{3}│/gm)?.length ?? 0

export const read = (file_path: string, more = {}) => call("read", { file_path, ...more })
export const write = (file_path: string, content: string, more = {}) => call("write", { file_path, content, ...more })
export const undo = (file_path: string, more = {}) => call("undo_last_edit", { file_path, ...more })
export const meddle = (action: string, value?: string) => call("meddle", { action, value })
export const program = (code: string) => call("run_code", { code, description: "A test program" })
export const delegate = (tool = "subagent") =>
  call(tool, { description: "help", prompt: "help", run_in_background: false })

/** Replaces the shown lines `from` to `to`. `shown` is for rows that came in an earlier turn or to another agent. */
export const replace =
  (file_path: string, from: string, text: string, { to = from, shown = [] as Array<Result>, ...more } = {}) =>
  ({ results }: StepInput) => {
    const anchors = [from, to].map((end) => anchorOf([...shown, ...results], end))
    return call("edit", { file_path, edits: [[...anchors, text]], ...more })
  }

/** Does something in the workspace while the model thinks, then takes `step`. */
export const after =
  (action: (workspace: string) => unknown, step: Step): Step =>
  async (input) => {
    await action(input.workspace)
    return typeof step === "function" ? step(input) : step
  }

export const changeOutside = (name: string, content: string) => (workspace: string) =>
  writeFileSync(join(workspace, name), content)

export const contentOf = (workspace: string, name: string) => readFileSync(join(workspace, name), "utf8")

export const withMeddler = (config = {}) => [
  { insert: [{ id: "meddler", name: import.meta.resolve("./meddler.ts"), config }] },
]

export const toolNames = (body: RequestBody) => body.tools!.map((tool) => tool.function.name)

export const toolOf = (body: RequestBody, name: string) =>
  body.tools!.find((tool) => tool.function.name === name)?.function

export const hasAnchoredEdit = (body: RequestBody) => "edits" in (toolOf(body, "edit")?.parameters.properties ?? {})

/** Gives a call an id, under which `byLabel` finds its result. */
export const as =
  (id: string, step: Step): Step =>
  async (input) => ({ ...((typeof step === "function" ? await step(input) : step) as Call), id })

export const byLabel = (results: Array<Result>) => Object.fromEntries(results.map(({ id, text }) => [id, text]))
