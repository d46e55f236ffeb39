/** What a session is told of the Points behind it. No model makes it, and its size does not grow with the chain. */
import * as Effect from "effect/Effect"
import type { Files } from "../../ports/Files.ts"
import { tokenCost } from "../../text/tokenCost.ts"
import { maskConversation } from "../../text/secrets/secrets.ts"
import type { Point, PointFile } from "../../ports/Point.ts"
import { checkFiles, type FileNow } from "../log/touchedFiles.ts"
import { excerpt } from "./transcript.ts"

export const DIGEST_TOKENS = 1500
const MAX_CHECKED_FILES = 2000
const COMMIT_CHARS = 12

export interface Digest {
  readonly text: string
  /** The files of the whole chain, the most recently touched first. */
  readonly files: ReadonlyArray<FileNow>
}

/** A high estimate, so that `cutToTokens` starts with too much text and only has to shorten it. */
const CHARS_PER_TOKEN = 5
const SHRINK_STEP = 0.9

const cutToTokens = (text: string, tokens: number): string => {
  let length = CHARS_PER_TOKEN * tokens
  while (tokenCost(excerpt(text, length)) > tokens) length = Math.floor(length * SHRINK_STEP)
  return excerpt(text, length)
}

interface Section {
  readonly heading: string
  readonly items: ReadonlyArray<string>
  /** The most that one item may cost. */
  readonly itemTokens: number
  /** Set if the items are in order of time. The oldest usually states the task, so cuts come from the middle. */
  readonly isHistory?: boolean
  /** Set if the items may hold secrets. Each is masked only once it is picked, since a chain can be long. */
  readonly needsMasking?: boolean
  /** How many more items there were than `items` holds. */
  readonly unlisted?: number
}

const omissionNote = ({ items, unlisted = 0 }: Section, shown: number): Array<string> => {
  const count = items.length + unlisted - shown
  return count > 0 ? [`- (${count} more)`] : []
}

/** The newest of a history is picked first, then the oldest, then the rest from new to old. */
const nextItem = ({ items, isHistory }: Section, taken: number): string | undefined => {
  if (taken >= items.length || !isHistory) return items[taken]
  if (taken === 0) return items.at(-1)
  return taken === 1 ? items[0] : items.at(-taken)
}

const arrange = (section: Section, picked: ReadonlyArray<string>): Array<string> => {
  const note = omissionNote(section, picked.length)
  if (!section.isHistory) return [...picked, ...note]
  const oldest = picked.slice(1, 2)
  const newestFirst = picked.toSpliced(1, 1)
  return [...oldest, ...note, ...newestFirst.reverse()]
}

/** Fills the budget round-robin, an item from each section at a time, so a short section leaves more for the others. */
const fit = (sections: ReadonlyArray<Section>, budget: number): Array<string> => {
  const present = sections
    .filter(({ items }) => items.length > 0)
    .map((section) => ({ section, picked: new Array<string>() }))
  let left = budget
  for (const { section } of present) left -= tokenCost(["\n", section.heading, ...omissionNote(section, 0)].join("\n"))
  const growing = new Set(present)
  while (growing.size > 0) {
    for (const each of growing) {
      const item = nextItem(each.section, each.picked.length)
      const line = `- ${cutToTokens(each.section.needsMasking ? maskConversation(item ?? "") : (item ?? ""), each.section.itemTokens)}`
      const cost = tokenCost(`\n${line}`)
      if (item === undefined || cost > left) growing.delete(each)
      else {
        left -= cost
        each.picked.push(line)
      }
    }
  }
  return present.map(({ section, picked }) => [section.heading, ...arrange(section, picked)].join("\n"))
}

const filesOf = (chain: ReadonlyArray<Point>): Array<PointFile> => {
  const latest = new Map<string, PointFile>()
  for (const file of chain.flatMap(({ files }) => files).reverse()) {
    const newer = latest.get(file.path) ?? file
    latest.set(file.path, { ...newer, changed: newer.changed || file.changed })
  }
  return [...latest.values()]
}

interface Omissions {
  readonly uncheckedFiles: number
  readonly unlistedRequests: number
}

const render = (
  chain: ReadonlyArray<Point>,
  files: ReadonlyArray<FileNow>,
  { uncheckedFiles, unlistedRequests }: Omissions,
): string => {
  const { id, commit } = chain.at(-1) as Point
  const stale = files.filter(({ since }) => since !== "same")
  const paths = (changed: boolean): Array<string> =>
    files.filter((file) => file.changed === changed).map(({ path }) => path)
  const opening = [
    `Earlier work is stored up to Point ${id}${commit ? `, at git commit ${commit.slice(0, COMMIT_CHARS)}` : ""}.`,
    "What follows is a record, not a new request. Use point_search and point_read for the detail.",
    "Read a file again before editing it.",
    ...(files.length > 0 && stale.length === 0 ? ["None of its files has changed on disk since."] : []),
    ...(uncheckedFiles > 0 ? [`${uncheckedFiles} older files were not checked.`] : []),
  ].join(" ")
  const titles = chain.map(({ id, title, gaps }) => `${id} ${gaps.length > 0 ? "(has gaps) " : ""}${title}`)
  const requests = chain.flatMap((point) => point.requests)
  const answers = chain.flatMap(({ answer }) => answer || [])
  const sections: Array<Section> = [
    { heading: "Points, oldest first:", items: titles, needsMasking: true, itemTokens: 60, isHistory: true },
    {
      heading: "The user's requests:",
      items: requests,
      needsMasking: true,
      itemTokens: 110,
      isHistory: true,
      unlisted: unlistedRequests,
    },
    { heading: "Changed on disk since:", items: stale.map(({ path, since }) => `${path} (${since})`), itemTokens: 100 },
    { heading: "Files changed in that work:", items: paths(true), itemTokens: 90 },
    { heading: "Files read:", items: paths(false), itemTokens: 90 },
    {
      heading: "How earlier Points ended:",
      items: answers.slice(0, -1),
      needsMasking: true,
      itemTokens: 90,
      isHistory: true,
    },
    { heading: "The last answer:", items: answers.slice(-1), needsMasking: true, itemTokens: 260 },
  ]
  return [opening, ...fit(sections, DIGEST_TOKENS - tokenCost(opening))].join("\n\n")
}

/** `chain` runs from the first Point to the one that is continued. Its Points omit `unlistedRequests` requests. */
export const makeDigest = (chain: ReadonlyArray<Point>, unlistedRequests = 0): Effect.Effect<Digest, never, Files> => {
  const recorded = filesOf(chain)
  return Effect.map(checkFiles(recorded.slice(0, MAX_CHECKED_FILES)), (files) => ({
    text: render(chain, files, { uncheckedFiles: recorded.length - files.length, unlistedRequests }),
    files,
  }))
}
