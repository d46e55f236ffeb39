/** What a project is, and how it builds and tests. */
import type { FileFacts } from "../index/facts.ts"
import type { ScanResult } from "../index/FolderIndex.ts"
import { isOwnCode } from "../index/kinds.ts"
import { childOf, folderOf } from "../../walk/paths.ts"
import { maskSecrets } from "../../text/secrets/secrets.ts"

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

const MAX_NAME_CHARS = 80
const MAX_DESCRIPTION_CHARS = 240
const MAX_COMMANDS = 8
const MAX_LANGUAGES = 3
/** A language is named if it has this share of the lines of the most used one. */
const LEAST_LANGUAGE_SHARE = 0.05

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
    .filter(([, count]) => count >= LEAST_LANGUAGE_SHARE * sorted[0]![1])
    .slice(0, MAX_LANGUAGES)
    .map(([language]) => language)
}

/** The command as this project runs it, and where, if that is not the top. */
const inPractice = (command: string, folder: string, { atPackageTops }: ScanResult): string => {
  const runnerIn = (place: string) =>
    RUNNERS.find(([usual, sign]) => command.startsWith(usual) && atPackageTops.has(childOf(place, sign)))
  const own = runnerIn(folder)
  const [usual = "", , actual = ""] = own ?? runnerIn("") ?? []
  const run = command.replace(usual, actual)
  const isWrapperAtTop = !own && actual.startsWith("./")
  return folder === "" || isWrapperAtTop ? run : `${run} (in ${folder})`
}

export const describeProject = (scanned: ScanResult, leading: ReadonlyArray<FileFacts>): Project => {
  const atTop = leading.filter(({ path }) => folderOf(path) === "")
  const first = (key: "name" | "description"): string | undefined =>
    atTop.find(({ manifest }) => manifest?.[key])?.manifest?.[key]
  const commands = leading.flatMap(({ path, manifest }) =>
    (manifest?.commands ?? []).map((command) => inPractice(command, folderOf(path), scanned)),
  )
  return {
    name: oneLine(first("name"), MAX_NAME_CHARS),
    description: oneLine(first("description"), MAX_DESCRIPTION_CHARS),
    languages: mainLanguages(scanned.files),
    commands: [...new Set(commands)].slice(0, MAX_COMMANDS),
    malformed: leading.filter(({ manifest }) => manifest?.malformed).map(({ path }) => path),
  }
}
