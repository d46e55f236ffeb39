/** Reads a tool's result as a model would, and checks each row against the true file. */
import assert from "node:assert/strict"
import type { Mind } from "./Mind.ts"
import type { Line, Text } from "./text.ts"

const ROW = /^[+ ]?([A-Za-z0-9]{3,4})│([^]*)$/
const FILE = /^(?:<path>|Edited |Wrote |Created |Undid the last edit of )(\w+\.\w+)/
const CURRENT = /^Now at lines? (\d+)(?:-\d+)? of (\S+):$/
const HUNK = /^@@ line (\d+): -\d+ \+(\d+)/
const LEFT_OUT = /^\[lines (\d+)-(\d+) unchanged, (\w+) to (\w+) still valid\]$/
const SKIPPED = /^\[lines \d+-(\d+) /
/** Stands where the host cut a row from a result. */
export const SPILLED = "[spilled]"

/** The anchor under which the context holds this line, word for word. One that it had in another file does not count. */
const heldAs = (mind: Mind, held: ReadonlySet<string>, path: string, { id, text }: Line): string | undefined => {
  const anchor = mind.shown.get(id)?.anchor
  const holds = (name: string): boolean => mind.anchors.get(name)?.path === path && held.has(`${name}│${text}`)
  if (anchor !== undefined && holds(anchor)) return anchor
  for (const [other, { ids }] of mind.anchors) if (ids.has(id) && holds(other)) return other
  return undefined
}

/** Gives how many lines the result accounts for, and how many of those it left out. `start` is a read's first line. */
export const takeIn = (mind: Mind, files: ReadonlyMap<string, Text>, result: string, start = 0) => {
  let [path, next, covered, leftOut] = ["", start, 0, 0]
  let isNew = false
  let held: Set<string> | undefined
  for (const row of result.split("\n")) {
    const lines = files.get(path)?.lines ?? []
    let match: RegExpExecArray | null
    if ((match = ROW.exec(row))) {
      const { id, text } = lines[next] ?? {}
      // Only the rows of a change may be cut short, and only if the agent knows the rest.
      const isCut = isNew && match[2]!.endsWith("…") && mind.knows(id)
      const due = isCut ? `${text?.slice(0, match[2]!.length - 1)}…` : text
      assert.equal(match[2], due, `Promise 4: the row for line ${next + 1} of ${path} is not that line`)
      mind.see(path, lines, next++, match[1]!)
      covered++
    } else if ((match = LEFT_OUT.exec(row))) {
      assert.equal(Number(match[1]), next + 1, "A marker stands in the wrong place")
      held ??= new Set(mind.context.flatMap((text) => text.split("\n").map((line) => line.replace(/^[+ ]/, ""))))
      for (const [first, end] = [next, Number(match[2])]; next < end; next++, covered++, leftOut++) {
        const anchor = heldAs(mind, held, path, lines[next]!)
        assert(anchor, `Promise 5: line ${next + 1} of ${path} was left out, but is not in the context`)
        mind.see(path, lines, next, next === first ? match[3]! : next === end - 1 ? match[4]! : anchor)
        // Undoing a write brings back a line's earlier anchor. If the context has both, a marker does not say which holds.
        const { id, text } = lines[next]!
        const holdsAnother = ([other, { ids }]) => other !== anchor && ids.has(id) && held!.has(`${other}│${text}`)
        if (next > first && next < end - 1 && mind.anchors.entries().some(holdsAnother)) {
          mind.shown.get(id)!.unsure = true
        }
      }
    } else if ((match = FILE.exec(row))) [path, next, isNew] = [match[1]!, start, !row.startsWith("<")]
    else if ((match = CURRENT.exec(row))) [path, next, isNew] = [match[2]!, Number(match[1]) - 1, false]
    else if ((match = HUNK.exec(row))) next = Math.max(0, Number(match[1]) - (match[2] === "0" ? 2 : 1))
    else if ((match = SKIPPED.exec(row))) next = Number(match[1])
    else if (row === SPILLED) [next, covered] = [next + 1, covered + 1]
    else if (/empty/.test(row)) for (const [name, file] of files) if (file.lines.length === 0) mind.seams.delete(name)
  }
  return { covered, leftOut }
}

/** `result` as a host passes it on after cutting `count` rows out of it. */
export const spill = (result: string, from: number, count: number): string => {
  const rows = result.split("\n")
  const first = from % rows.length
  return rows.map((row, at) => (at >= first && at <= first + count && ROW.test(row) ? SPILLED : row)).join("\n")
}
