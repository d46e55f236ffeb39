/** What a project is, how it builds and tests, and how its folders are laid out. */
import * as Effect from "effect/Effect"
import type { FileFacts } from "./facts.ts"
import type { Survey } from "./FolderIndex.ts"
import { isOwnCode } from "./kinds.ts"
import { eachPaced, type Pace } from "./pace.ts"
import { compareText, folderOf } from "./paths.ts"
import { maskSecrets } from "./secrets.ts"

export interface Project {
  /** Empty where no manifest or README gives one. */
  readonly name: string
  readonly description: string
  /** The most used first. */
  readonly languages: ReadonlyArray<string>
  readonly commands: ReadonlyArray<string>
  /** The top manifests that could not be parsed, so that what they say is missing here. */
  readonly malformed: ReadonlyArray<string>
}

export interface FolderSummary {
  readonly path: string
  /** Counts those in its subfolders too. */
  readonly files: number
}

const MAX_NAME_CHARS = 80
const MAX_DESCRIPTION_CHARS = 240
const MAX_COMMANDS = 8
const MAX_FOLDERS = 24

/** A command's usual first word, the file that shows the project uses another, and that other. */
const RUNNERS = [
  ["npm", "pnpm-lock.yaml", "pnpm"],
  ["npm", "yarn.lock", "yarn"],
  ["npm", "bun.lock", "bun"],
  ["npm", "bun.lockb", "bun"],
  ["gradle", "gradlew", "./gradlew"],
  ["mvn", "mvnw", "./mvnw"],
  ["pytest", "uv.lock", "uv run pytest"],
  ["pytest", "poetry.lock", "poetry run pytest"],
] as const

const oneLine = (text: string | undefined, maxChars: number): string => {
  const line = maskSecrets(text?.slice(0, 4 * maxChars) ?? "", false)
    .replace(/\s+/g, " ")
    .trim()
  return line.length > maxChars ? `${line.slice(0, maxChars).toWellFormed()}…` : line
}

const mainLanguages = (files: ReadonlyArray<FileFacts>): Array<string> => {
  const lines = new Map<string, number>()
  for (const file of files)
    if (isOwnCode(file.kind)) lines.set(file.language, (lines.get(file.language) ?? 0) + file.lines)
  const sorted = [...lines].sort((a, b) => b[1] - a[1])
  return sorted
    .filter(([, count]) => count * 20 >= sorted[0]![1])
    .slice(0, 3)
    .map(([language]) => language)
}

export const describeProject = ({ files, topNames }: Survey, leading: ReadonlyArray<FileFacts>): Project => {
  const atTop = leading.filter(({ path }) => folderOf(path) === "")
  const first = (key: "name" | "description"): string | undefined =>
    atTop.find(({ manifest }) => manifest?.[key])?.manifest?.[key]
  const commands = leading.flatMap(({ path, manifest }) =>
    (manifest?.commands ?? []).map((command) => {
      const runner = RUNNERS.find(([usual, sign]) => command.startsWith(usual) && topNames.has(sign))
      const run = runner ? command.replace(runner[0], runner[2]) : command
      return folderOf(path) === "" ? run : `${run} (in ${folderOf(path)})`
    }),
  )
  return {
    name: oneLine(first("name"), MAX_NAME_CHARS),
    description: oneLine(first("description"), MAX_DESCRIPTION_CHARS),
    languages: mainLanguages(files),
    commands: [...new Set(commands)].slice(0, MAX_COMMANDS),
    malformed: leading.filter(({ manifest }) => manifest?.malformed).map(({ path }) => path),
  }
}

interface Tally {
  readonly path: string
  files: number
  /** Source counts for more than the rest, so the detail goes where the code is. */
  weight: number
  readonly children: Array<Tally>
}

/** The heaviest folders, in path order. One whose files are nearly all in a single subfolder gives way to that. */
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
    tally.weight += kind === "source" ? 1 : 0.05
  })
  // A parent is always made before its children.
  yield* eachPaced([...tallies.values()].reverse(), pace, (tally) => {
    for (const child of tally.children) {
      tally.files += child.files
      tally.weight += child.weight
    }
  })

  const narrowed = (tally: Tally): Tally => {
    const only = tally.children.find((child) => child.files >= 0.9 * tally.files)
    return only ? narrowed(only) : tally
  }
  const heaviest = (found: ReadonlyArray<Tally>, count: number): Array<Tally> =>
    found
      .toSorted((a, b) => b.weight - a.weight)
      .slice(0, count)
      .map(narrowed)
  const top = tallies.get("")!
  const shown = heaviest(top.children, MAX_FOLDERS / 2)
  let next = shown.flatMap(({ children }) => children)
  while (shown.length < MAX_FOLDERS) {
    const [original] = (next = next.sort((a, b) => b.weight - a.weight)).splice(0, 1)
    if (!original || original.weight < Math.max(2, top.weight / 50)) break
    shown.push(narrowed(original))
    next = next.concat(narrowed(original).children)
  }
  return shown.map(({ path, files }): FolderSummary => ({ path, files })).sort((a, b) => compareText(a.path, b.path))
})
