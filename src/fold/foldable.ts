/** Which results may ever be folded: those that only report on the workspace, and that tell the model nothing to obey. */
import { type Arguments, fileNamedBy } from "../text/callArguments.ts"
import { anyOf } from "../text/patterns.ts"
import { isSecretFile } from "../text/secrets/secretFiles.ts"

export type ToolKind = "read" | "write" | "edit" | "search" | "shell"

/** Any other tool is left alone: skills, questions to the user, to-do lists, subagents, and programs that may call them. */
const TOOLS: Record<ToolKind, ReadonlyArray<string>> = {
  read: ["read"],
  write: ["write"],
  edit: ["edit", "undo_last_edit"],
  search: ["grep", "glob", "find", "ls", "list", "reading_map"],
  shell: ["bash", "pwsh", "powershell", "shell"],
}
const KINDS = new Map(Object.entries(TOOLS).flatMap(([kind, names]) => names.map((name) => [name, kind as ToolKind])))

export const kindOf = (tool: string): ToolKind | undefined => KINDS.get(tool.toLowerCase())

const INSTRUCTIONS = anyOf(
  "i",
  /\b(?:agents?|claude|gemini|qwen|skill|rules|conventions|contributing|instructions|memory|todos?|plan)(?:\.\w{1,12})?\.md/,
  /\.(?:cursor|windsurf|cline)rules\b/,
  /\.\w{1,20}[\\/](?:\w{1,20}[\\/])?(?:skills|rules|commands|prompts|instructions|steering)\b/,
  /\bskills[\\/]\S{0,200}\.md/,
)

/** Commands that may print instructions without their file's name: `cat *.md`, `cat AGENT*`, `cat docs/*`, `grep -rh`. */
const UNNAMED_FILES = anyOf(
  "i",
  /\*\S{0,40}\.md/,
  /\b(?:agents?|claude|skill)\w?\.?[*?]/,
  /\b(?:cat|head|tail|type|Get-Content)\s[^|;&\n]{0,200}\*(?![.\w])/,
  /\bgrep\s(?:-\w+\s){0,5}-[a-z]{0,5}h|--no-filename/,
)
const SKILL_HEADER = /^---\r?\nname: /m

const FILE_NAME = /^[^.].*\.[a-z]\w*$|^\.[a-z][\w.-]*$/i
const MAX_NAME_CHARS = 255

export const baseName = (path: string): string =>
  path.slice(Math.max(path.lastIndexOf("/"), path.lastIndexOf("\\")) + 1)

/** The words of a command or a prompt that look like the name of a file. */
export const fileNamesIn = (text: string): Array<string> =>
  (text.match(/[\p{L}\p{N}_.@+-]+/gu) ?? []).flatMap((word) => {
    const name = word.length > MAX_NAME_CHARS ? "" : word.replace(/(?<!\.)\.+$/, "")
    return FILE_NAME.test(name) ? [name] : []
  })

/** The files that a prompt may be telling the model to follow. In Chinese, no space sets a name off from the words around it. */
export const documentsNamedIn = (prompt: string): Array<string> =>
  [prompt, prompt.replace(/\P{ASCII}+/gu, " ")]
    .flatMap(fileNamesIn)
    .filter((name) => /\.(?:md|mdc|mdx|txt|rst)$/i.test(name))

const wordsOf = (args: Arguments): string =>
  Object.values(args)
    .filter((value) => typeof value === "string")
    .join("\n")

/** Whether a call asks for instructions, whose text may then name further documents to follow. */
export const asksForInstructions = (tool: string, args: Arguments): boolean => {
  const kind = kindOf(tool)
  if (kind === "read" || kind === "shell") return INSTRUCTIONS.test(wordsOf(args))
  return tool.toLowerCase() === "skill"
}

/**
 * Whether a result must stay. A secret file's does too: hooks and the masking in Points know such a result by the path in
 * its call, and a recall has none.
 */
export const mustStay = (kind: ToolKind, args: Arguments, text: string): boolean => {
  if (kind !== "search" && kind !== "shell") {
    return fileNamedBy(args).some((path) => INSTRUCTIONS.test(path) || isSecretFile(path))
  }
  const words = wordsOf(args)
  return (
    INSTRUCTIONS.test(words) ||
    INSTRUCTIONS.test(text) ||
    (kind === "shell" && (UNNAMED_FILES.test(words) || SKILL_HEADER.test(text))) ||
    words.split(/[\s"';|&<>()]+/).some(isSecretFile)
  )
}
