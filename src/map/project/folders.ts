/** How a project's folders are laid out. */
import * as Effect from "effect/Effect"
import type { FileFacts } from "../index/facts.ts"
import { eachPaced, type Pace } from "../../walk/pace.ts"
import { compareText, folderOf } from "../../walk/paths.ts"

export interface FolderSummary {
  readonly path: string
  /** Counts those in its subfolders too. */
  readonly files: number
}

const MAX_FOLDERS = 24
const WEIGHT_OF_OTHER_FILES = 0.05
const NEARLY_ALL = 0.9
/** To be shown beside its parent. The share is of the whole project's weight. */
const SUBFOLDER_NEEDS = { weight: 2, share: 0.02 }

interface Tally {
  readonly path: string
  files: number
  /** Source counts for more than the rest, so the detail goes where the code is. */
  weight: number
  readonly children: Array<Tally>
}

const heavierFirst = (a: Tally, b: Tally): number => b.weight - a.weight

/** A folder whose files are nearly all in a single subfolder gives way to that. */
const narrowed = (tally: Tally): Tally => {
  const only = tally.children.find((child) => child.files >= NEARLY_ALL * tally.files)
  return only ? narrowed(only) : tally
}

/** The heaviest folders, in path order. */
export const summariseFolders = Effect.fnUntraced(function* (files: ReadonlyArray<FileFacts>, pace: Pace) {
  const tallies = new Map<string, Tally>([["", { path: "", files: 0, weight: 0, children: [] }]])
  const tallyOf = (path: string): Tally => {
    let tally = tallies.get(path)
    if (tally) return tally
    tally = { path, files: 0, weight: 0, children: [] }
    tallyOf(folderOf(path)).children.push(tally)
    tallies.set(path, tally)
    return tally
  }
  yield* eachPaced(files, pace, ({ path, kind }) => {
    const tally = tallyOf(folderOf(path))
    tally.files++
    tally.weight += kind === "source" ? 1 : WEIGHT_OF_OTHER_FILES
  })
  // A parent is always made before its children.
  yield* eachPaced([...tallies.values()].reverse(), pace, (tally) => {
    for (const child of tally.children) {
      tally.files += child.files
      tally.weight += child.weight
    }
  })

  const top = tallies.get("")!
  const shown = top.children
    .toSorted(heavierFirst)
    .slice(0, MAX_FOLDERS / 2)
    .map(narrowed)
  const leastWeight = Math.max(SUBFOLDER_NEEDS.weight, SUBFOLDER_NEEDS.share * top.weight)
  let waiting = shown.flatMap(({ children }) => children)
  while (shown.length < MAX_FOLDERS) {
    const next = waiting.sort(heavierFirst).shift()
    if (!next || next.weight < leastWeight) break
    const folder = narrowed(next)
    shown.push(folder)
    waiting = waiting.concat(folder.children)
  }
  return shown.map(({ path, files }): FolderSummary => ({ path, files })).sort((a, b) => compareText(a.path, b.path))
})
