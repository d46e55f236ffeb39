/** What a logged call changed, whoever logged it: Belay, an earlier Belay, or DSH's own `edit` and `write`. */
import { roughDiff } from "../../../../src/hashline/tracking/alignment.ts"
import type { ChangeMeta, FileChange } from "../../fileChanges.ts"
import type { ToolCall } from "../../host/browser.ts"

/** A hunk in DSH's shape. Both texts include the unchanged lines around the change. */
interface HostHunk {
  readonly path: string
  readonly oldText: string | null
  readonly newText: string
}

const SIGNS = { Equal: " ", Delete: "-", Insert: "+" }

const linesIn = (text: string | null): Array<string> => (text ? text.split("\n") : [])

const fromHunks = (hunks: ReadonlyArray<HostHunk>): Array<FileChange> =>
  Array.from(
    Map.groupBy(hunks, ({ path }) => path),
    ([path, own]) => {
      const rows = own.flatMap(({ oldText, newText }) => [
        "@@",
        ...roughDiff(linesIn(oldText), linesIn(newText)).flatMap(({ _tag, items }) =>
          items.map((line) => SIGNS[_tag] + line),
        ),
      ])
      const count = (sign: string): number => rows.filter((row) => row[0] === sign).length
      return { path, added: count("+"), removed: count("-"), patch: rows.join("\n") }
    },
  )

const isHunk = (hunk: unknown): hunk is HostHunk =>
  typeof Object(hunk).path === "string" && typeof Object(hunk).newText === "string"

const hunksIn = (meta: unknown): Array<HostHunk> | undefined => {
  const { diffs } = Object(meta) as { diffs?: unknown }
  return Array.isArray(diffs) && diffs.every(isHunk) ? diffs : undefined
}

/** The files that the arguments name, as far as that can be told without the tool. */
export const namedFiles = ({ args, meta }: ToolCall): ReadonlyArray<string> => {
  const { named } = Object(meta) as ChangeMeta
  if (named?.length) return named
  const edits = Array.isArray(args.edits) ? args.edits : []
  const switches = edits.map((edit) => (Array.isArray(edit) && edit[0] === "file" ? edit[1] : undefined))
  // The call's own file is not edited if its first entry goes to another.
  const paths = [switches[0] ?? args.file_path ?? args.path, ...switches]
  return [...new Set(paths.filter((path) => typeof path === "string" && path !== ""))]
}

/** The change that the arguments spell out, if they do. */
export const changesAsSent = (call: ToolCall): Array<FileChange> | undefined => {
  const [path] = namedFiles(call)
  const { content, old_string: oldText, new_string: newText } = call.args
  if (path === undefined) return undefined
  if (typeof content === "string") return fromHunks([{ path, oldText: null, newText: content.replace(/\n$/, "") }])
  return typeof oldText === "string" && typeof newText === "string"
    ? fromHunks([{ path, oldText, newText }])
    : undefined
}

/** How an earlier Belay began the result of a change. DSH's own tools begin otherwise. */
const EARLIER_BELAY = /^(?:Edited|Undid|Created) /
/** It kept 40 lines of a change, of which a hunk's old side had half of what was left, and 300 characters of a line. */
const [OLD_LINES, OLD_CHARS] = [40, 300]

const reachedOldLimits = (hunks: ReadonlyArray<HostHunk>): boolean => {
  let room = OLD_LINES
  const fills = (text: string | null, most: number): boolean => {
    const lines = text?.split("\n") ?? []
    room -= lines.length
    return lines.length >= most || lines.some((line) => line.length >= OLD_CHARS)
  }
  return hunks.some(({ oldText, newText }) => fills(oldText, room >> 1) || fills(newText, room)) || room < 2
}

/** DSH logs no hunks for a file that `write` made. */
const isCreation = (call: ToolCall): boolean => call.name === "write" && call.text.includes("<content>\nCreated file")

/** Undefined if the log does not say, as for a call that a program made. A change with no totals may be cut. */
export const loggedChanges = (call: ToolCall): ReadonlyArray<FileChange> | undefined => {
  const { changes } = Object(call.meta) as ChangeMeta
  if (changes || call.state !== "done") return changes
  if (isCreation(call)) return changesAsSent(call)?.map((change) => ({ ...change, status: "created" }))
  const hunks = hunksIn(call.meta)
  // Nor does it log any for a file whose old text it could not read.
  if (!hunks || (hunks.length === 0 && call.name !== "edit")) return undefined
  if (!EARLIER_BELAY.test(call.text) || !reachedOldLimits(hunks)) return fromHunks(hunks)
  const kept = fromHunks(hunks).map(({ path, patch = "" }) => ({ path, patch }))
  const others = Array.from(call.text.matchAll(/^(?:Edited|Undid the last edit of) (.+)$/gm), ([, path]) => path!)
  return [...kept, ...others.filter((path) => !kept.some((file) => file.path === path)).map((path) => ({ path }))]
}
