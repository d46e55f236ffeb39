/** Three-way merge of one file's bytes. Lines are compared as bytes, endings included, so no encoding is assumed. */
import * as Effect from "effect/Effect"

/** Between the first and the last line that differ. A merge of lines that repeat takes time by the square of this. */
const MAX_MERGED_LINES = 50_000

const linesOf = (text: string): Array<string> => text.match(/[^\n]*\n|[^\n]+/g) ?? []

const endingOf = (text: string): string | undefined =>
  !text.includes("\r\n") ? (text.includes("\n") ? "\n" : undefined) : /(?<!\r)\n/.test(text) ? undefined : "\r\n"

/** `now` with the change from `from` to `to` made in it, or `undefined` if that conflicts with how `now` differs. */
export const mergeBytes = Effect.fnUntraced(function* (now: Buffer, from: Buffer, to: Buffer) {
  if ([now, from, to].some((bytes) => bytes.includes(0))) return undefined
  let texts = [now, from, to].map((bytes) => bytes.toString("latin1"))
  // Where one side converted every line ending, that is merged apart from the lines, which would all conflict.
  const [nowEnding, fromEnding, toEnding] = texts.map(endingOf)
  if (nowEnding && fromEnding && toEnding) {
    const ending = nowEnding === fromEnding ? toEnding : nowEnding
    texts = texts.map((text) => text.replace(/\r?\n/g, ending))
  }
  const [ours, base, theirs] = texts.map(linesOf) as [Array<string>, Array<string>, Array<string>]
  const shortest = Math.min(ours.length, base.length, theirs.length)
  const agreeAt = (at: number): boolean => ours.at(at) === base.at(at) && theirs.at(at) === base.at(at)
  let [head, tail] = [0, 0]
  while (head < shortest && agreeAt(head)) head++
  while (head + tail < shortest && agreeAt(-tail - 1)) tail++
  if (Math.max(ours.length, base.length, theirs.length) - head - tail > MAX_MERGED_LINES) return undefined
  const middle = (lines: Array<string>): Array<string> => lines.slice(head, lines.length - tail)

  const { diff3Merge } = yield* Effect.promise(() => import("node-diff3"))
  const regions = diff3Merge(middle(ours), middle(base), middle(theirs), { excludeFalseConflicts: true })
  if (regions.some(({ conflict }) => conflict)) return undefined
  const merged = [base.slice(0, head), regions.flatMap(({ ok = [] }) => ok), base.slice(base.length - tail)]
  return Buffer.from(merged.flat().join(""), "latin1")
})
