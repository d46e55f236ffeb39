/** The files that one search has passed over, and why. */
import { pathWithin, syntaxOf } from "../../text/pathWithin.ts"

/** The first three have matches that are not shown. The others were not searched, or not all of them. */
export type SkipReason =
  | "secret"
  | "binary"
  | "ignored"
  | "ignoredUnsearched"
  | "hiddenUnsearched"
  | "encoding"
  | "link"
  | "unreadable"

export interface Skipped {
  readonly reason: SkipReason
  readonly count: number
  /** The first few, apart from secret files. */
  readonly paths: ReadonlyArray<string>
}

const PATHS_NAMED = 3

/** Folder by folder, so that `a/b` comes before `a.txt`. */
export const inPathOrder = (keys: Iterable<string>): Array<string> => {
  const all = [...keys]
  const { sep } = syntaxOf(all[0] ?? "")
  return all
    .map((key) => key.replaceAll(sep, "\0"))
    .sort()
    .map((key) => key.replaceAll("\0", sep))
}

export class Skips {
  /** For each reason its files, and whether each may be named. */
  readonly #files = new Map<SkipReason, Map<string, boolean>>()

  add(reason: SkipReason, keys: Iterable<string>, { mayName = reason !== "secret" } = {}): void {
    for (const key of keys) this.#files.set(reason, (this.#files.get(reason) ?? new Map()).set(key, mayName))
  }

  summary(workspace: string): Array<Skipped> {
    // Several checks run at once, and the answer must not depend on which ends first.
    return [...this.#files]
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .map(([reason, keys]) => {
        const named = inPathOrder([...keys.keys()].filter((key) => keys.get(key))).slice(0, PATHS_NAMED)
        return { reason, count: keys.size, paths: named.map((key) => pathWithin(workspace, key) ?? key) }
      })
  }
}
