/**
 * Replays real commits through the syntax check: `npm run bench:syntax -- [--edits N] REPOSITORY...`.
 * Committed code is taken to be valid, so each alarm is listed, to be judged by reading it.
 */
import * as Effect from "effect/Effect"
import * as ManagedRuntime from "effect/ManagedRuntime"
import { parseArgs } from "node:util"
import { grammarOf, hasSyntaxCheck } from "../src/syntax/grammars.ts"
import { Outlines } from "../src/syntax/Outlines.ts"
import { changesIn, textsOf } from "./map-history.ts"
import { markdownTable, median, milliseconds } from "./support/report.ts"

const { values, positionals } = parseArgs({
  options: { edits: { type: "string", default: "300" } },
  allowPositionals: true,
})
const runtime = ManagedRuntime.make(Outlines.layer)
const faults = (path: string, text: string) =>
  runtime.runPromise(Effect.flatMap(Outlines, (outlines) => outlines.faults(path, text)))

/** The commonest slip in a ranged edit: the line that closes a block, or in Python opens one, is lost. */
const withoutALine = (path: string, text: string): string | undefined => {
  const lines = text.split("\n")
  const bound = grammarOf(path) === "python" ? /^\s*(?:def|class) .*:\s*$|^\s*\)\s*$/ : /^\s*(?:[})]+;?|end)\s*$/
  const at = lines.findIndex((line, index) => index >= lines.length / 2 && bound.test(line))
  return at < 0 ? undefined : lines.toSpliced(at, 1).join("\n")
}

const tallies = new Map<
  string,
  { unchecked: number; alarms: number; broken: number; caught: number; ms: Array<number> }
>()
const alarms: Array<string> = []

for (const repository of positionals.length > 0 ? positionals : ["."]) {
  const edits = changesIn(repository, "-n2000", "HEAD")
    .flatMap(({ commit, modified }) =>
      modified
        .filter(hasSyntaxCheck)
        .slice(0, 3)
        .map((path) => ({ commit, path })),
    )
    .slice(0, Number(values.edits))
  const texts = textsOf(
    repository,
    edits.flatMap(({ commit, path }) => [`${commit}^:${path}`, `${commit}:${path}`]),
  )
  for (const { commit, path } of edits) {
    const [oldText, newText] = texts.splice(0, 2)
    const tally = tallies.get(grammarOf(path)!) ?? { unchecked: 0, alarms: 0, broken: 0, caught: 0, ms: [] }
    tallies.set(grammarOf(path)!, tally)
    const before = await faults(path, oldText)
    const started = performance.now()
    const after = await faults(path, newText)
    tally.ms.push(performance.now() - started)
    if (!before || !after) tally.unchecked++
    else if (after.length > before.length) {
      tally.alarms++
      const { line, message } = after.at(-1)!
      alarms.push(
        `${commit.slice(0, 10)} ${path}:${line} ${message}: ${newText.split("\n")[line - 1].trim().slice(0, 100)}`,
      )
    }
    const broken = withoutALine(path, newText)
    if (broken === undefined) continue
    tally.broken++
    if (after && ((await faults(path, broken))?.length ?? 0) > after.length) tally.caught++
  }
}
await runtime.dispose()

console.log(
  markdownTable(
    ["Grammar", "Edits", "Not checked", "Alarms (target 0)", "Lost lines caught", "Median check"],
    Array.from(tallies, ([grammar, { unchecked, alarms, broken, caught, ms }]) =>
      [grammar, ms.length, unchecked, alarms, `${caught} of ${broken}`, milliseconds(median(ms))].map(String),
    ),
  ),
)
if (alarms.length > 0) console.log(`\n${alarms.join("\n")}`)
