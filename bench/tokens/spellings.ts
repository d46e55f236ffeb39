/** One change to a file, spelled as cheaply as each tool allows. Every text here ends in a line break, and has no CR. */
import * as TextDiff from "effect/TextDiff"
import { o200kTokens } from "./counting.ts"

export interface Hunk {
  readonly start: number
  readonly end: number
  readonly lines: ReadonlyArray<string>
}

export interface StringEdit {
  readonly old_string: string
  readonly new_string: string
}

export const linesOf = (text: string): Array<string> => text.split("\n").slice(0, -1)
export const textOf = (lines: ReadonlyArray<string>): string => lines.map((line) => `${line}\n`).join("")

/** Unchanged lines that are cheaper to retype than to step over, for every tool alike. */
const RETYPED_CHARS = 24

export const hunksBetween = (before: ReadonlyArray<string>, after: ReadonlyArray<string>): Array<Hunk> => {
  const hunks: Array<{ start: number; end: number; lines: Array<string> }> = []
  let line = 0
  for (const { _tag, items } of TextDiff.diff(before, after, { maxEdits: 2000 })) {
    if (_tag !== "Equal") {
      const last = hunks.at(-1)
      const between = last ? before.slice(last.end, line) : []
      if (last && textOf(between).length <= RETYPED_CHARS) last.lines.push(...between)
      else hunks.push({ start: line, end: line, lines: [] })
      hunks.at(-1)!.end = _tag === "Delete" ? line + items.length : line
      if (_tag === "Insert") hunks.at(-1)!.lines.push(...items)
    }
    if (_tag !== "Insert") line += items.length
  }
  return hunks
}

const UNITS = { lines: /[^\n]*\n/g, words: /[\p{L}\p{N}_]+|[^\S\n]+|[^]/gu }

/** The least text, in whole lines or whole words, that occurs once in `before` and takes it to `after`. */
export const leastUnique = (before: string, after: string, unit: keyof typeof UNITS): StringEdit => {
  const [old, now] = [before, after].map((text): Array<string> => text.match(UNITS[unit]) ?? []) as [
    Array<string>,
    Array<string>,
  ]
  let [head, tail] = [0, 0]
  while (head < Math.min(old.length, now.length) && old[head] === now[head]) head++
  while (head + tail < Math.min(old.length, now.length) && old.at(-1 - tail) === now.at(-1 - tail)) tail++
  for (let extra = 0; ; extra += 1 + (extra >> 4)) {
    for (const above of new Set([extra, 0, extra >> 1])) {
      const [from, fromEnd] = [Math.max(0, head - above), Math.max(0, tail - (extra - above))]
      const old_string = old.slice(from, old.length - fromEnd).join("")
      const isWhole = from === 0 && fromEnd === 0
      if (isWhole || (old_string !== "" && before.indexOf(old_string) === before.lastIndexOf(old_string))) {
        return { old_string, new_string: now.slice(from, now.length - fromEnd).join("") }
      }
    }
  }
}

/** One replacement for each hunk, to be made in order. */
export const stringEdits = (before: ReadonlyArray<string>, hunks: ReadonlyArray<Hunk>, unit: keyof typeof UNITS) => {
  let lines = before
  return hunks.toReversed().map(({ start, end, lines: added }) => {
    const old = textOf(lines)
    lines = lines.toSpliced(start, end - start, ...added)
    return leastUnique(old, textOf(lines), unit)
  })
}

const asText = (lines: ReadonlyArray<string>): string => (lines.at(-1) === "" ? textOf(lines) : lines.join("\n"))

/** Belay's entry for a hunk, or `undefined` if the agent lacks an anchor that it needs. */
export const anchoredEdit = (
  before: ReadonlyArray<string>,
  anchors: ReadonlyArray<string | undefined>,
  { start, end, lines }: Hunk,
): Array<string> | undefined => {
  if (before.length === 0) return ["", "", asText(lines)]
  if (start === end) {
    const [above, below] = [anchors[start - 1], anchors[start]]
    return above ? ["after", above, asText(lines)] : below ? ["before", below, asText(lines)] : undefined
  }
  if (!anchors[start] || !anchors[end - 1]) return undefined
  const whole = [anchors[start]!, anchors[end - 1]!, asText(lines)]
  if (end - start > 1 || lines.length !== 1 || before[start] === "") return whole
  const { old_string, new_string } = leastUnique(before[start]!, lines[0]!, "words")
  const words = ["in", anchors[start]!, old_string, new_string]
  return o200kTokens(JSON.stringify(words)) < o200kTokens(JSON.stringify(whole)) ? words : whole
}

/** The same hunks in oh-my-pi's patch language. */
export const linePatch = (path: string, tag: string, hunks: ReadonlyArray<Hunk>): string => {
  const header = ({ start, end, lines }: Hunk): string => {
    if (start === end) return start === 0 ? "PUT <1:" : `PUT >${start}:`
    return lines.length === 0 ? `CUT ${start + 1}.=${end}` : `PUT ${start + 1}.=${end}:`
  }
  return [`[${path}#${tag}]`, ...hunks.flatMap((hunk) => [header(hunk), ...hunk.lines.map((line) => `+${line}`)])].join(
    "\n",
  )
}
