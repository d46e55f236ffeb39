export interface UnifiedHunk {
  readonly oldStart: number
  readonly oldLines: number
  readonly newStart: number
  readonly newLines: number
  readonly lines: ReadonlyArray<string>
}

/** A side with no lines is numbered by the line before it. */
const range = (start: number, lines: number): string => `${lines === 0 ? start - 1 : start},${lines}`

/** The lines of a unified diff that follow its two file names. */
export const unifiedHunks = (hunks: ReadonlyArray<UnifiedHunk>): Array<string> =>
  hunks.flatMap((hunk) => [
    `@@ -${range(hunk.oldStart, hunk.oldLines)} +${range(hunk.newStart, hunk.newLines)} @@`,
    ...hunk.lines,
  ])

/** A hunk whose lines can be gone through once. */
export interface HunkInTurn extends Omit<UnifiedHunk, "lines"> {
  readonly lines: Iterable<string>
}

const SOURCE: unique symbol = Symbol.for("dsh-belay/hunks")

interface HasHunks {
  readonly hunks: ReadonlyArray<UnifiedHunk>
}

export const wholeHunk = (hunk: HunkInTurn): UnifiedHunk => ({ ...hunk, lines: [...hunk.lines] })

/** `diff` with `hunks`, which are made when they are first read. It lets go of `source` then. */
export const withLateHunks = <A extends object>(diff: A, source: () => Iterable<HunkInTurn>): A & HasHunks => {
  let hunks: Array<UnifiedHunk> | undefined
  const late = {
    ...diff,
    get hunks() {
      hunks ??= Array.from(source(), wholeHunk)
      source = () => hunks!
      return hunks
    },
  }
  return Object.defineProperty(late, SOURCE, { value: () => source() })
}

/** For a reader that stops early: of a large diff, only the lines that it takes are made. */
export const hunksInTurn = (diff: HasHunks & { [SOURCE]?: () => Iterable<HunkInTurn> }): Iterable<HunkInTurn> =>
  diff[SOURCE]?.() ?? diff.hunks
