/** The model's files: lines that each know who they are. Nothing in this folder but `Session.ts` uses Belay's code. */

export interface Line {
  readonly id: number
  readonly text: string
  /** Empty only on a last line. */
  readonly end: string
}

export interface Text {
  readonly bom: boolean
  readonly lines: ReadonlyArray<Line>
}

export const EMPTY: Text = { bom: false, lines: [] }

let lastId = 0

export const newLine = (text: string, end: string): Line => ({ id: ++lastId, text, end })

export const contentOf = (file: Text | undefined): string | undefined =>
  file && (file.bom ? "\ufeff" : "") + file.lines.map(({ text, end }) => text + end).join("")

export const indentOf = (text: string): string => /^[ \t]*/.exec(text)![0]

/** What is left of a line without the whitespace that means nothing in its kind of file. */
export const meaning = (path: string, text: string): string => {
  if (path.endsWith(".txt")) return text
  const indentation = path.endsWith(".py") && text.trim() !== "" ? /^\s*/.exec(text)![0] : ""
  return indentation + text.trim().replace(/ *([(){}]|\+=) */g, "$1")
}

/** The lines, with an ending on the last one too: that of the line above it. */
export const closed = ({ lines }: Text): Array<Line> =>
  lines.map((line, at) => (line.end === "" ? { ...line, end: lines[at - 1]?.end ?? "\n" } : line))

/** A blank last line keeps its ending, or it would be no line at all. */
export const opened = (lines: ReadonlyArray<Line>): ReadonlyArray<Line> =>
  lines.at(-1)?.text ? lines.with(-1, { ...lines.at(-1)!, end: "" }) : lines

/** `file` with these closed lines, and a final newline only if it had one. */
export const withLines = (file: Text, lines: ReadonlyArray<Line>): Text => ({
  bom: file.bom,
  lines: file.lines.at(-1)?.end === "" ? opened(lines) : lines,
})

/**
 * For each item of `before`, the place in `after` that every longest common subsequence gives it, or -1. A pair is in
 * all of them if it is in one, and no other pair can stand at its rank.
 */
export const forcedPairs = <A>(before: ReadonlyArray<A>, after: ReadonlyArray<A>): Array<number> => {
  const width = after.length + 1
  const lengths = (left: ReadonlyArray<A>, right: ReadonlyArray<A>): Int32Array => {
    const table = new Int32Array((left.length + 1) * width)
    for (let i = 1; i <= left.length; i++) {
      for (let j = 1, at = i * width + 1; j <= right.length; j++, at++) {
        table[at] =
          left[i - 1] === right[j - 1] ? table[at - width - 1]! + 1 : Math.max(table[at - 1]!, table[at - width]!)
      }
    }
    return table
  }
  const [heads, tails] = [lengths(before, after), lengths(before.toReversed(), after.toReversed())]
  const longest = heads.at(-1)!
  const atRank = Array.from({ length: longest }, (): Array<[number, number]> => [])
  for (let i = 0; i < before.length; i++) {
    for (let j = 0; j < after.length; j++) {
      if (before[i] !== after[j]) continue
      const rank = heads[i * width + j]!
      const rest = tails[(before.length - 1 - i) * width + after.length - 1 - j]!
      if (rank + 1 + rest === longest) atRank[rank]!.push([i, j])
    }
  }
  const places = before.map(() => -1)
  for (const [only, other] of atRank) if (!other) places[only![0]] = only![1]
  return places
}

/** The nearest line above an indented one that starts at the margin. */
const headingOf = (lines: ReadonlyArray<Line>, at: number): string | undefined =>
  indentOf(lines[at]!.text) === "" ? undefined : lines.slice(0, at).findLast(({ text }) => /^\S/.test(text))?.text

/** Whether anybody who reads both versions can see that two lines with the same text are two lines. */
const plainlyDiffer = (before: ReadonlyArray<Line>, at: number, after: ReadonlyArray<Line>, place: number): boolean => {
  const squeezed = (text = ""): string => text.replace(/\s/g, "")
  const times = (lines: ReadonlyArray<Line>, text?: string): number =>
    lines.filter((line) => squeezed(line.text) === squeezed(text)).length
  const isNew = (text: string | undefined, kind: RegExp): boolean => kind.test(text ?? "") && times(before, text) === 0
  if ([-1, 1].every((side) => isNew(after[place + side]?.text, /^fresh/))) return true
  const [heading, newHeading] = [headingOf(before, at), headingOf(after, place)]
  const isUnique = /^\w/.test(heading ?? "") && times(before, heading) === 1 && times(after, heading) === 1
  const headingStayed = isUnique && after.some(({ text }) => text === heading)
  const sameDepth = before[at]!.text.trim() !== "" && indentOf(before[at]!.text) === indentOf(after[place]!.text)
  return headingStayed && sameDepth && isNew(newHeading, /^block/)
}

/**
 * The one excuse that the model allows. Some changes leave the very bytes of a smaller change: a line is removed and
 * its twin put in the same place, say. No tool can tell the two apart, and it has to carry on after the smaller one. So
 * where every shortest account of the bytes has a line staying, that line counts as the same, whatever really happened,
 * unless it now stands under a new heading or between two new lines.
 */
export const indistinguishable = (path: string, before: ReadonlyArray<Line>, after: ReadonlyArray<Line>) =>
  forcedPairs(
    before.map(({ text }) => meaning(path, text)),
    after.map(({ text }) => meaning(path, text)),
  ).map((place, at) => (place >= 0 && plainlyDiffer(before, at, after, place) ? -1 : place))
