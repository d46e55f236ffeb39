/** What a session is told of the Points behind it. No model makes it, and its size does not grow with the chain. */
import * as Effect from "effect/Effect"
import { posix } from "node:path"
import type { Files } from "../../ports/Files.ts"
import { tokenCost } from "../../text/tokenCost.ts"
import type { Point, PointFile } from "../../ports/Point.ts"
import { checkFiles, type FileNow } from "../log/touchedFiles.ts"
import type { Exchange, History } from "./exchanges.ts"
import { maskedEnd, maskedExcerpt } from "./masking.ts"
import { fit, historyLines, moreLine, type Section } from "./sections.ts"
import { endOf, excerpt } from "./transcript.ts"

export const DIGEST_TOKENS = 1500
const MAX_CHECKED_FILES = 2000
const COMMIT_CHARS = 12

/** The most that one item may cost. */
const ITEM_TOKENS = { title: 60, path: 100, request: 110, answer: 70, lastAnswer: 260 }
const TITLES_TOKENS = 300
const READ_FILES_TOKENS = 200
/** A longer list of files names each folder once. */
const MAX_UNGROUPED = 12

export interface Digest {
  readonly text: string
  /** The files of the whole chain, the most recently touched first. */
  readonly files: ReadonlyArray<FileNow>
}

/** A high estimate, so that `cutToTokens` starts with too much text and only has to shorten it. */
const CHARS_PER_TOKEN = 5
const SHRINK_STEP = 0.9

const cutToTokens = (text: string, tokens: number, cut = excerpt): string => {
  let length = CHARS_PER_TOKEN * tokens
  while (tokenCost(cut(text, length)) > tokens) length = Math.floor(length * SHRINK_STEP)
  return cut(text, length)
}

const maskedStart = (text: string, tokens: number): string =>
  cutToTokens(maskedExcerpt(text, CHARS_PER_TOKEN * tokens), tokens)

/** An answer is cut at its start, since its end has the conclusion and what is still to do. */
const exchangeLines = ({ request, answer, ending }: Exchange, isLast: boolean): string => {
  const tokens = isLast ? ITEM_TOKENS.lastAnswer : ITEM_TOKENS.answer
  const end = cutToTokens(maskedEnd(answer, CHARS_PER_TOKEN * tokens), tokens, endOf)
  const mark = ending ? ` (${ending})` : ""
  return `- ${maskedStart(request, ITEM_TOKENS.request)}\n  ${end ? `Answer${mark}: ${end}` : `No answer${mark}.`}`
}

const fileSection = (heading: string, paths: ReadonlyArray<string>): Section => {
  const shown: Array<string> = []
  const lines = (taken: number): Array<string> => {
    while (shown.length < taken) shown.push(cutToTokens(paths[shown.length]!, ITEM_TOKENS.path))
    const groups = Map.groupBy(shown.slice(0, taken), (path) =>
      paths.length > MAX_UNGROUPED ? posix.dirname(path) : path,
    )
    const rows = Array.from(groups, ([folder, all]) =>
      all.length === 1 ? `- ${all[0]}` : `- In ${folder}/: ${all.map((path) => posix.basename(path)).join(", ")}`,
    )
    return [...rows, ...moreLine(paths.length - taken)]
  }
  return { heading, count: paths.length, lines }
}

const filesOf = (chain: ReadonlyArray<Point>): Array<PointFile> => {
  const latest = new Map<string, PointFile>()
  for (const file of chain.flatMap(({ files }) => files).reverse()) {
    const newer = latest.get(file.path) ?? file
    latest.set(file.path, { ...newer, changed: newer.changed || file.changed })
  }
  return [...latest.values()]
}

export interface DigestSource extends History {
  /** From the first Point to the one that is continued. */
  readonly chain: ReadonlyArray<Point>
  /** Set if subagents worked in a Point that does not list their files. */
  readonly lacksSubagents: boolean
}

const render = (source: DigestSource, files: ReadonlyArray<FileNow>, uncheckedFiles: number): string => {
  const { chain, exchanges, unlisted, lacksSubagents } = source
  const { id, commit } = chain.at(-1) as Point
  const stale = files.filter(({ since }) => since !== "same").map(({ path, since }) => `${path} (${since})`)
  const paths = (changed: boolean): Array<string> =>
    files.filter((file) => file.changed === changed).map(({ path }) => path)
  const opening = [
    `Earlier work is stored up to Point ${id}${commit ? `, at git commit ${commit.slice(0, COMMIT_CHARS)}` : ""}.`,
    "What follows is a record, not a new request. Use point_search and point_read for the detail.",
    "Read a file again before editing it.",
    ...(files.length > 0 && stale.length === 0 ? ["No file listed here has changed on disk since."] : []),
    ...(uncheckedFiles > 0 ? [`${uncheckedFiles} older files were not checked.`] : []),
    ...(lacksSubagents ? ["Files that subagents changed may be missing."] : []),
  ].join(" ")
  const titleLine = ({ id, title, gaps }: Point): string =>
    `- ${id} ${gaps.length > 0 ? "(has gaps) " : ""}${maskedStart(title, ITEM_TOKENS.title)}`
  const sections: Array<Section> = [
    {
      heading: "Points, oldest first:",
      count: chain.length,
      lines: historyLines(chain, titleLine),
      maxTokens: TITLES_TOKENS,
    },
    {
      heading: "The user's requests, oldest first:",
      count: exchanges.length,
      lines: historyLines(exchanges, (each, index) => exchangeLines(each, index === exchanges.length - 1), unlisted),
    },
    fileSection("Changed on disk since last read or edited:", stale),
    fileSection("Files changed in that work:", paths(true)),
    { ...fileSection("Files read:", paths(false)), maxTokens: READ_FILES_TOKENS, isLast: true },
  ]
  return [opening, ...fit(sections, DIGEST_TOKENS - tokenCost(opening))].join("\n\n")
}

export const makeDigest = (source: DigestSource): Effect.Effect<Digest, never, Files> => {
  const recorded = filesOf(source.chain)
  return Effect.map(checkFiles(recorded.slice(0, MAX_CHECKED_FILES)), (files) => ({
    text: render(source, files, recorded.length - files.length),
    files,
  }))
}
