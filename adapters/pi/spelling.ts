/** Belay's schemas, arguments and diffs, as pi spells them. */
import { homedir } from "node:os"
import { fileURLToPath } from "node:url"
import { type Arguments, argumentsIn, fileNamedBy, isEmpty, PATH_FIELDS } from "../../src/text/callArguments.ts"
import { asList, pathsNamedBy } from "../../src/tools/arguments/editArguments.ts"
import type { DiffHunk, FileDiff, ToolDescription } from "../promise/index.ts"

/** pi's own form of an entry, `{ oldText, newText }`, must pass its check too. */
const EDITS = { type: "array", items: { anyOf: [{ type: "array", items: { type: "string" } }, { type: "object" }] } }

/** pi's guards and summaries look for `path`. Bounds go, as pi would refuse a 0 that Belay takes for "left out". */
export const parametersOf = ({ inputSchema }: ToolDescription): unknown =>
  JSON.parse(JSON.stringify(inputSchema).replaceAll("file_path", "path"), (key, value) =>
    key === "edits" ? EDITS : key === "minimum" ? undefined : value,
  )

/** pi checks the schema and asks its guards before Belay sees a call, so other spellings are mended first. */
export const prepareArguments = (tool: string, given: unknown): unknown => {
  const args = argumentsIn(given, tool)
  if (!args) return given
  const [path] = [
    ...fileNamedBy({ path: args.path }),
    ...fileNamedBy(args),
    ...(tool === "edit" ? pathsNamedBy(args) : []),
  ]
  // A second, different path stays, for Belay to refuse.
  const isRepeat = (name: string, value: unknown) => PATH_FIELDS.includes(name) && (value === path || isEmpty(value))
  const rest = Object.entries(args).filter(([name, value]) => !isRepeat(name, value))
  return {
    ...(path !== undefined && { path }),
    ...Object.fromEntries(rest),
    ...(tool === "edit" && "edits" in args && { edits: isEmpty(args.edits) ? [] : asList(args.edits) }),
  }
}

/** pi's tools take `~` and file URLs, so its guards expect them. */
export const withPathExpanded = (args: Arguments): Arguments => {
  const { path } = args
  if (typeof path !== "string") return args
  return { ...args, path: path.startsWith("file://") ? fileURLToPath(path) : path.replace(/^~(?=[\\/]|$)/, homedir) }
}

const linesOf = ({ lines }: DiffHunk): Array<string> =>
  lines.filter((line) => !line.startsWith("\\")).map((line) => line.replace(/\r$/, ""))

const side = (hunk: DiffHunk, without: string): string =>
  linesOf(hunk)
    .flatMap((line) => (line.startsWith(without) ? [] : line.slice(1)))
    .join("\n")

/** A change as the entries of pi's own `edit`. */
export const asReplacements = (diff: FileDiff | undefined): Array<{ oldText: string; newText: string }> =>
  (diff?.hunks ?? []).map((hunk) => ({ oldText: side(hunk, "+"), newText: side(hunk, "-") }))

const numbered = (hunk: DiffHunk, width: number): string => {
  let [before, after] = [hunk.oldStart, hunk.newStart]
  const rows = linesOf(hunk).map((line) => {
    const number = line.startsWith("+") ? after : before
    if (!line.startsWith("+")) before++
    if (!line.startsWith("-")) after++
    return `${line[0]}${String(number).padStart(width)} ${line.slice(1)}`
  })
  return rows.join("\n")
}

/** What pi draws in colour: a sign, a line number and the text. With several files, each has a heading. */
export const drawnDiff = (diffs: ReadonlyArray<FileDiff>): string =>
  diffs
    .map(({ path, status, hunks }) => {
      const last = hunks.at(-1)
      const width = last ? String(Math.max(last.oldStart + last.oldLines, last.newStart + last.newLines)).length : 0
      const body = hunks.map((hunk) => numbered(hunk, width)).join(`\n ${" ".repeat(width)} ...\n`)
      return diffs.length > 1 || status === "deleted" ? `${JSON.stringify(path)} (${status})\n${body}` : body
    })
    .join("\n\n")
