/** What Belay's tools and their arguments are called in opencode. */
import type { ToolDescription } from "../promise/index.ts"
import type { Model } from "./host.ts"

/** opencode gives these models `apply_patch`, and no tool named `edit` or `write`, even a plugin's. */
export const getsApplyPatch = ({ api: { id } }: Model): boolean =>
  id.includes("gpt-") && !id.includes("oss") && !id.includes("gpt-4")

/** So they get Belay's under these names. */
export const SECOND_NAMES: Readonly<Record<string, string>> = { edit: "edit_file", write: "write_file" }

export const SECOND_NAMES_GUIDANCE = "There is no apply_patch: use edit_file and write_file."

export const belayName = (name: string): string =>
  Object.keys(SECOND_NAMES).find((first) => SECOND_NAMES[first] === name) ?? name

/** The forms of edit that reach a second file. */
const OTHER_FILES =
  /^\["(?:file|rename_file)".*\n?|^.* to a new file\n|; (?:append the path|file_path may be).*|, needs no read/gm

/** `edit` as it is where opencode writes for Belay. */
export const inOneFile = (tool: ToolDescription): ToolDescription => ({
  ...tool,
  description: tool.description.replace(OTHER_FILES, "").trimEnd(),
})

/** opencode's screen, and the guards of other plugins, look for `filePath`. Belay takes either spelling. */
export const withFilePath = (tool: ToolDescription): ToolDescription =>
  JSON.parse(JSON.stringify(tool).replaceAll("file_path", "filePath")) as ToolDescription
