/** What a session is told of the Points behind it. No model makes it, and its size does not grow with the chain. */
import * as Effect from "effect/Effect"
import type { Files } from "../files/Files.ts"
import { tokenCost } from "../map/tokenCost.ts"
import type { Point, PointFile } from "./events.ts"
import { checkFiles, type FileNow } from "./touchedFiles.ts"
import { excerpt } from "./transcript.ts"

export const DIGEST_TOKENS = 1500
const MAX_CHECKED_FILES = 2000

export interface Digest {
  readonly text: string
  /** The files of the whole chain, the most recently touched first. */
  readonly files: ReadonlyArray<FileNow>
}

const within = (text: string, budget: number): string => {
  let length = 5 * budget
  while (tokenCost(excerpt(text, length)) > budget) length = Math.floor(length * 0.9)
  return excerpt(text, length)
}

interface Section {
  readonly heading: string
  /** The most useful first. */
  readonly items: ReadonlyArray<string>
  /** The most that one item may cost. */
  readonly each: number
}

const NOTE_COST = tokenCost("\n- and 1000000 more")

/** Lets the sections take an item each in turn, so that what one does not need goes to the others. */
const fit = (sections: ReadonlyArray<Section>, budget: number): Array<string> => {
  const present = sections.filter(({ items }) => items.length > 0).map((section) => ({ ...section, lines: [""] }))
  let left = budget - present.reduce((sum, { heading }) => sum + tokenCost(`\n\n${heading}`) + NOTE_COST, 0)
  for (let growing = present, round = 0; growing.length > 0; round++) {
    growing = growing.filter(({ items, each, lines }) => {
      if (round >= items.length) return false
      const line = `- ${within(items[round] ?? "", each)}`
      if (tokenCost(line) + 1 > left) return false
      left -= tokenCost(line) + 1
      return lines.push(line)
    })
  }
  return present.map(({ heading, items, lines }) => {
    const more = items.length - (lines.length - 1)
    return `${heading}${lines.join("\n")}${more > 0 ? `\n- and ${more} more` : ""}`
  })
}

/** The newest, then the oldest, which usually states the task, then the rest from new to old. */
const endsFirst = <A>(oldestFirst: ReadonlyArray<A>): Array<A> => {
  const [oldest, ...rest] = oldestFirst
  return oldest === undefined ? [] : rest.reverse().toSpliced(1, 0, oldest)
}

const filesOf = (chain: ReadonlyArray<Point>): Array<PointFile> => {
  const latest = new Map<string, PointFile>()
  for (const file of chain.flatMap(({ files }) => files).reverse()) {
    const newer = latest.get(file.path) ?? file
    latest.set(file.path, { ...newer, changed: newer.changed || file.changed })
  }
  return [...latest.values()]
}

const render = (chain: ReadonlyArray<Point>, files: ReadonlyArray<FileNow>, unchecked: number): string => {
  const { id, commit } = chain.at(-1) as Point
  const stale = files.filter(({ since }) => since !== "same")
  const paths = (changed: boolean): Array<string> =>
    files.filter((file) => file.changed === changed).map(({ path }) => path)
  const opening = [
    `Earlier work is stored up to Point ${id}${commit ? `, at git commit ${commit.slice(0, 12)}` : ""}.`,
    "What follows is a record, not a new request. Use point_search and point_read for the detail.",
    "Read a file again before editing it.",
    ...(files.length > 0 && stale.length === 0 ? ["None of its files has changed on disk since."] : []),
    ...(unchecked > 0 ? [`${unchecked} older files were not checked.`] : []),
  ].join(" ")
  const sections: Array<Section> = [
    {
      heading: "Points, numbered from the oldest:",
      items: endsFirst(
        chain.map(({ id, title, gaps }, i) => `${i + 1}. ${id} ${gaps.length > 0 ? "(has gaps) " : ""}${title}`),
      ),
      each: 60,
    },
    {
      heading: "The user's requests, numbered from the oldest:",
      items: endsFirst(chain.flatMap(({ requests }) => requests).map((request, i) => `${i + 1}. ${request}`)),
      each: 110,
    },
    { heading: "Files changed:", items: paths(true), each: 90 },
    { heading: "Files read:", items: paths(false), each: 90 },
    { heading: "Changed on disk since:", items: stale.map(({ path, since }) => `${path} (${since})`), each: 100 },
    { heading: "The last answer:", items: chain.flatMap(({ answer }) => answer || []).slice(-1), each: 260 },
  ]
  return [opening, ...fit(sections, DIGEST_TOKENS - tokenCost(opening))].join("\n\n")
}

/** `chain` runs from the first Point to the one that is continued. */
export const digestOf = (chain: ReadonlyArray<Point>): Effect.Effect<Digest, never, Files> => {
  const recorded = filesOf(chain)
  return Effect.map(checkFiles(recorded.slice(0, MAX_CHECKED_FILES)), (files) => ({
    text: render(chain, files, recorded.length - files.length),
    files,
  }))
}
