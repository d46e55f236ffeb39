import * as TextDiff from "effect/TextDiff"

/** What a model could know of anchors: only the rows in the results that it still has. */
export class KnownAnchors {
  #files = new Map<string, { lines: ReadonlyArray<string>; anchors: Array<string | undefined> }>()

  forget(): void {
    this.#files.clear()
  }

  /** For each of `lines`, the anchor that it was last seen under. */
  anchorsFor(path: string, lines: ReadonlyArray<string>): Array<string | undefined> {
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

  /** Takes in a result about a file that now has `lines`. Its rows start at line `offset` unless it says otherwise. */
  learn(path: string, lines: ReadonlyArray<string>, result: string, offset: number): void {
    const anchors = this.anchorsFor(path, lines)
    let next = offset - 1
    let mayBeContext = false
    for (const row of result.split("\n")) {
      const [, at, skippedTo] = /^(?:@@ line|Now at lines?) (\d+)|^\[lines \d+-(\d+) /.exec(row) ?? []
      if (at ?? skippedTo) {
        next = at ? Number(at) - 1 : Number(skippedTo)
        mayBeContext = row.startsWith("@@")
        // The lines of a hunk are new, whatever a diff of the file makes of them.
        if (mayBeContext) anchors.fill(undefined, next, next + Number(/\+(\d+)$/.exec(row)?.[1]))
      }
      const [, sign, anchor, text] = /^([+ ]?)(\w{3,4})│([^]*)$/.exec(row) ?? []
      if (anchor === undefined) continue
      if (mayBeContext && sign === " " && lines[next - 1] === text) next--
      mayBeContext = false
      if (lines[next] === text) anchors[next] = anchor
      next++
    }
  }
}
