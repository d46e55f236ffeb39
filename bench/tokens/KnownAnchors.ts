import * as TextDiff from "effect/TextDiff"
import type { Hunk } from "./spellings.ts"

type Anchors = Array<string | undefined>

const ROW = /^[+ ]?(\w{3,5})│([^]*)$/
const SKIPPED_LINES = /^\[lines \d+-(\d+) /

/**
 * Which line each anchor that came in a result stands for. It goes by the rows' text and order, and by what the call
 * asked for, so that it does not depend on how a result is worded. A row that could be several lines is not learned.
 */
export class KnownAnchors {
  #files = new Map<string, { lines: ReadonlyArray<string>; anchors: Anchors }>()

  forget(path: string): void {
    this.#files.delete(path)
  }

  /** For each of `lines`, the anchor that it was last seen under. */
  anchorsFor(path: string, lines: ReadonlyArray<string>): Anchors {
    const old = this.#files.get(path) ?? { lines: [], anchors: [] }
    let from = 0
    const anchors = TextDiff.diff(old.lines, lines, { maxEdits: 2000 }).flatMap(({ _tag, items }) => {
      if (_tag === "Insert") return items.map(() => undefined)
      const kept = old.anchors.slice(from, (from += items.length))
      return _tag === "Equal" ? kept : []
    })
    this.#files.set(path, { lines, anchors })
    return anchors
  }

  /** Applies the agent's own edit. Gives the first and last line of each new block, and the lines next to them. */
  edited(path: string, before: ReadonlyArray<string>, hunks: ReadonlyArray<Hunk>): Array<number> {
    let [lines, anchors] = [before, this.anchorsFor(path, before)]
    const edges = hunks.flatMap(({ start, end, lines: added }) => {
      const first = start + lines.length - before.length
      lines = lines.toSpliced(first, end - start, ...added)
      anchors = anchors.toSpliced(first, end - start, ...added.map(() => undefined))
      return [first, first + added.length - 1, first - 1, first + added.length]
    })
    this.#files.set(path, { lines, anchors })
    return edges
  }

  /** Takes in a result about a file that now has `lines`. A run of rows is likeliest to start at one of `edges`. */
  learn(path: string, lines: ReadonlyArray<string>, result: string, edges: ReadonlyArray<number>): void {
    const anchors = this.anchorsFor(path, lines)
    let previous = -1
    let expected: number | undefined
    for (const row of result.split("\n")) {
      const [, anchor, text = ""] = ROW.exec(row) ?? []
      if (anchor === undefined) {
        // A removed row of a diff does not interrupt the rows of the file.
        if (!/^-\w*│/.test(row)) expected = Number(SKIPPED_LINES.exec(row)?.[1]) || undefined
        continue
      }
      const fits = (line: number | undefined): boolean =>
        line !== undefined &&
        line > previous &&
        (lines[line] === text || (text.endsWith("…") && lines[line]?.startsWith(text.slice(0, -1)) === true))
      const onlyFit = (): number | undefined => {
        const all = [...lines.keys()].filter(fits)
        return all.length === 1 ? all[0] : undefined
      }
      const knownAt = anchors.indexOf(anchor)
      const line = [expected, knownAt, ...edges].find(fits) ?? onlyFit()
      if (knownAt >= 0) anchors[knownAt] = undefined
      if (line !== undefined) anchors[(previous = line)] = anchor
      expected = line === undefined ? undefined : line + 1
    }
  }
}
