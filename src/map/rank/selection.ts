/** Chooses the files that a map shows, gives each its role and rank, and puts them in order. */
import type { FileFacts } from "../index/facts.ts"
import { isAgentGuide, isManifest, isOwnCode, isReadme } from "../index/kinds.ts"
import { depthOf, nameOf } from "../../walk/paths.ts"

const ROLES = ["config", "entrypoint", "code", "other"] as const
export type Role = (typeof ROLES)[number]

export interface Choice {
  readonly file: FileFacts
  readonly role: Role
  readonly rank: number
}

export interface Candidates {
  readonly files: ReadonlyArray<FileFacts>
  /** With the evidence for each. */
  readonly entryPoints: ReadonlyMap<FileFacts, number>
  readonly importance: Float64Array
  readonly configs: ReadonlyArray<FileFacts>
  /** `-Infinity` for a file that does not match the query. */
  readonly relevance: Float64Array | undefined
}

const CONFIGS_CONSIDERED = 1000
const MAX_MANIFESTS = 8
/** How many files are sure of a slot: one in so many of a map's files, up to a most. */
export const SURE_SLOTS = { configs: { oneIn: 5, most: 4 }, entryPoints: { oneIn: 10, most: 3 } }

/** The first `count` indexes below `length` in an order, without sorting them all. Ties keep the lower index. */
export const firstBy = (length: number, count: number, compare: (a: number, b: number) => number): Array<number> => {
  let best: Array<number> = []
  let last: number | undefined
  for (let at = 0; at < length; at++) {
    if (last !== undefined && compare(at, last) >= 0) continue
    if (best.push(at) < 2 * count) continue
    best = best.sort(compare).slice(0, count)
    last = best.at(-1)
  }
  return best.sort(compare).slice(0, count)
}

/** The README, the guide for agents and the manifests that are nearest the top. */
export const leadingConfigs = (files: ReadonlyArray<FileFacts>): Array<FileFacts> => {
  const configs = files.filter(({ kind }) => kind === "config").slice(0, CONFIGS_CONSIDERED)
  const nearestTop = (matches: (name: string) => boolean): Array<FileFacts> => {
    const found = configs.filter(({ path }) => matches(nameOf(path)))
    return found.filter(({ path }) => depthOf(path) === depthOf(found[0]!.path))
  }
  const plainest = (found: Array<FileFacts>): Array<FileFacts> =>
    found
      .filter(({ path }) => depthOf(path) === 0)
      .sort((a, b) => a.path.length - b.path.length)
      .slice(0, 1)
  const tellsOfProject = ({ manifest }: FileFacts): number => (manifest?.name ? 2 : manifest?.commands?.length ? 1 : 0)
  const manifests = nearestTop(isManifest).sort((a, b) => tellsOfProject(b) - tellsOfProject(a))
  return [
    ...manifests.slice(0, 1),
    ...plainest(nearestTop(isReadme)),
    ...plainest(nearestTop(isAgentGuide)),
    ...manifests.slice(1, MAX_MANIFESTS),
  ]
}

/** A step of evidence makes up for two folders of depth, and length does little more than break ties. */
const leadingEntryPoints = ({ entryPoints }: Candidates): Array<FileFacts> =>
  Array.from(entryPoints, ([file, evidence]) => ({
    file,
    worth: evidence - depthOf(file.path) / 2 + Math.log10(1 + file.lines) / 4,
  }))
    .sort((a, b) => b.worth - a.worth)
    .map(({ file }) => file)

export const choose = (candidates: Candidates, maxFiles: number): Array<Choice> => {
  const { files, entryPoints, importance, relevance } = candidates
  const roleOf = (file: FileFacts): Role =>
    file.kind === "config" ? "config" : entryPoints.has(file) ? "entrypoint" : isOwnCode(file.kind) ? "code" : "other"
  const ranked = (chosen: ReadonlyArray<FileFacts>): Array<Choice> =>
    chosen.map((file, at) => ({ file, role: roleOf(file), rank: at + 1 }))

  const byImportance = (a: number, b: number): number => importance[b]! - importance[a]!
  const compare = relevance
    ? (a: number, b: number) => relevance[b]! - relevance[a]! || byImportance(a, b)
    : byImportance
  const best = firstBy(files.length, maxFiles, compare).map((at) => files[at]!)
  if (relevance) return ranked(best)

  const slots = ({ oneIn, most }: typeof SURE_SLOTS.configs): number => Math.min(most, Math.ceil(maxFiles / oneIn))
  const configs = candidates.configs.slice(0, slots(SURE_SLOTS.configs))
  const entrySlots = Math.min(slots(SURE_SLOTS.entryPoints), maxFiles - configs.length)
  const entries = leadingEntryPoints(candidates).slice(0, entrySlots)
  const chosen = new Set([...new Set([...configs, ...entries, ...best])].slice(0, maxFiles))
  // An entry point is sure of a slot, but its rank is its own: a three-line `main` is not much worth reading.
  const inRankOrder = [...new Set([...configs, ...best, ...entries])].filter((file) => chosen.has(file))
  return ranked(inRankOrder).sort((a, b) => ROLES.indexOf(a.role) - ROLES.indexOf(b.role))
}
