/**
 * Runs real code through the syntax check: `npm run bench:syntax -- [--edits N] [--files N] REPOSITORY...`.
 * Committed code is taken to be valid, so each alarm is listed, to be judged by reading it.
 */
import * as Effect from "effect/Effect"
import * as ManagedRuntime from "effect/ManagedRuntime"
import { parseArgs } from "node:util"
import { decodeDocument } from "../src/text/encodings.ts"
import { checkSyntax, type Verdict } from "../src/hashline/edit/checks/syntaxCheck.ts"
import { hasSyntaxCheck } from "../src/syntax/grammars.ts"
import { Outlines } from "../src/layers/standalone.ts"
import { languageOf } from "../src/text/languages.ts"
import { changesIn, git, textsOf } from "./map-history.ts"
import { markdownTable, median, milliseconds } from "./support/report.ts"

const { values, positionals } = parseArgs({
  options: { edits: { type: "string", default: "300" }, files: { type: "string", default: "300" } },
  allowPositionals: true,
})
const runtime = ManagedRuntime.make(Outlines.layer)

/** Checks the change as one edit, from its first changed line to its last. */
const check = Effect.fnUntraced(function* (path: string, oldText: string, newText: string) {
  const [before, after] = yield* Effect.forEach([oldText, newText], (text) => decodeDocument(path, Buffer.from(text)))
  const [oldLines, newLines] = [before, after].map((document) => document.lines(0, document.lineCount))
  const most = Math.min(oldLines.length, newLines.length)
  let [start, tail] = [0, 0]
  while (start < most && oldLines[start] === newLines[start]) start++
  while (start + tail < most && oldLines.at(-1 - tail) === newLines.at(-1 - tail)) tail++
  const [from, to] = [oldLines, newLines].map((lines) => ({ start, end: lines.length - tail }))
  const ranges = [{ before: from, after: to, moved: false }]
  const began = performance.now()
  const verdict = yield* checkSyntax(yield* Outlines, path, { before, after, ranges })
  return { verdict, ms: performance.now() - began }
})

/** A common slip in a ranged edit: the first line from the middle on that matches is replaced. */
const SLIPS: Record<string, [RegExp, string]> = {
  // A line is indented one space more or less than the one above it.
  python: [/(?<=:\r?\n( +)\S.*\w\r?\n)\1(?=return |self\.|assert |\w+ = )/, "$1 "],
  yaml: [/(?<=\n( +) [\w-]+: \w.*\r?\n)\1 (?=[\w-]+: )/, "$1"],
  // A string loses its closing quote.
  toml: [/(?<== "[^"\n]*)"(?=\r?\n)/, ""],
}
/** In the other languages, the line that closes a block is lost. */
const LOST_LINE: [RegExp, string] = [/(?<=\n)[ \t]*(?:[})]+[;,]?|end)[ \t\r]*\n/, ""]

const withSlip = (path: string, text: string): string => {
  const [pattern, replacement] = SLIPS[languageOf(path).language] ?? LOST_LINE
  const middle = text.length >> 1
  return text.slice(0, middle) + text.slice(middle).replace(pattern, replacement)
}

type Trial = "edit" | "write" | "slip"
const results: Array<{ language: string; trial: Trial; verdict: Verdict; ms: number }> = []
const alarms: Array<string> = []

const run = async (trial: Trial, path: string, oldText: string, newText: string): Promise<Verdict> => {
  const result = await runtime.runPromise(Effect.catch(check(path, oldText, newText), () => Effect.undefined))
  if (!result) return undefined
  const { verdict } = result
  results.push({ language: languageOf(path).language, trial, ...result })
  if (trial !== "slip" && typeof verdict === "object") {
    const line = newText.split("\n")[verdict.line - 1]?.trim().slice(0, 80)
    alarms.push(`${trial} ${path}:${verdict.line} ${verdict.message}: ${line}`)
  }
  return verdict
}

const evenSample = (paths: Array<string>, count: number): Array<string> =>
  paths.filter((_, index) => index % Math.ceil(paths.length / count) === 0)

for (const repository of positionals.length > 0 ? positionals : ["."]) {
  const edits = changesIn(repository, "-n2000", "HEAD")
    .flatMap(({ commit, modified }) =>
      modified
        .filter(hasSyntaxCheck)
        .slice(0, 3)
        .map((path) => ({ commit, path })),
    )
    .slice(0, Number(values.edits))
  const versions = textsOf(
    repository,
    edits.flatMap(({ commit, path }) => [`${commit}^:${path}`, `${commit}:${path}`]),
  )
  for (const [index, { path }] of edits.entries()) await run("edit", path, versions[2 * index], versions[2 * index + 1])

  // A symbolic link is stored as the path that it leads to.
  const files = git(repository, "ls-tree", "-rz", "HEAD")
    .split("\0")
    .filter((entry) => entry.startsWith("100"))
    .map((entry) => entry.slice(entry.indexOf("\t") + 1))
  const byLanguage = Map.groupBy(files.filter(hasSyntaxCheck), (path) => languageOf(path).language)
  const paths = [...byLanguage.values()].flatMap((group) => evenSample(group, Number(values.files)))
  const texts = textsOf(
    repository,
    paths.map((path) => `HEAD:${path}`),
  )
  for (const [index, path] of paths.entries()) {
    const [text, broken] = [texts[index], withSlip(path, texts[index])]
    if (!(await run("write", path, "", text)) && broken !== text) await run("slip", path, text, broken)
  }
}
await runtime.dispose()

console.log(
  markdownTable(
    [
      "Language",
      "Alarms on commits",
      "Alarms on whole files",
      "Not checked",
      "Slips caught",
      "Median check of a commit",
    ],
    Array.from(
      Map.groupBy(results, ({ language }) => language),
      ([language, all]) => {
        const of = (wanted: Trial) => all.filter(({ trial }) => trial === wanted)
        const alarmed = (trial: Trial): string =>
          `${of(trial).filter(({ verdict }) => typeof verdict === "object").length} of ${of(trial).length}`
        const unchecked = all.filter(({ verdict }) => typeof verdict === "string").length
        const times = of("edit").map(({ ms }) => ms)
        const time = times.length > 0 ? milliseconds(median(times)) : ""
        return [language, alarmed("edit"), alarmed("write"), String(unchecked), alarmed("slip"), time]
      },
    ),
  ),
)
if (alarms.length > 0) console.log(`\n${alarms.join("\n")}`)
