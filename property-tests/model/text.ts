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

/**
 * The one excuse that the model allows. Some changes leave the very bytes of a smaller change: a line is removed and
 * its twin put in the same place, say. No tool can tell the two apart, and it has to carry on after the smaller one. So
 * where every shortest account of the bytes has a line staying, that line counts as the same, whatever really happened.
 * If what really happened is one of the shortest accounts, this adds nothing to the truth.
 */
export const indistinguishable = (path: string, before: ReadonlyArray<Line>, after: ReadonlyArray<Line>) =>
  forcedPairs(
    before.map(({ text }) => meaning(path, text)),
    after.map(({ text }) => meaning(path, text)),
  )
