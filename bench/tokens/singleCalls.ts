/** What single calls cost on this checkout's own source, including those where Belay costs more. */
import { globSync, readFileSync } from "node:fs"
import { join } from "node:path"
import { anchorsOf, type Workspace } from "../../test/support/belay.ts"
import { counts, percent, printTable, type Tokens, tokensOf } from "./counting.ts"
import { linesOf, textOf } from "./spellings.ts"

const MIN_LINES = 60

export const benchSingleCalls = async (belay: Workspace): Promise<void> => {
  const project = join(import.meta.dirname, "..", "..")
  const texts = { bare: [], numbered: [], rows: [], again: [], changed: [], edited: [] } as Record<
    string,
    Array<string>
  >
  let rowCount = 0
  for (const path of globSync("{src,adapters}/**/*.ts", { cwd: project })) {
    const lines = linesOf(readFileSync(join(project, path), "utf8"))
    if (lines.length < MIN_LINES) continue
    const results: Array<string> = []
    const agent = belay.agent(path, { results, context: () => results })
    belay.put(path, textOf(lines))
    const first = await agent.read(path)
    rowCount += lines.length
    texts.bare!.push(lines.join("\n"))
    texts.numbered!.push(lines.map((line, index) => `${index + 1}: ${line}`).join("\n"))
    texts.rows!.push(first.value.rows)
    texts.again!.push((await agent.read(path)).text)
    belay.put(path, textOf(lines.with(30, "const changed = true")))
    texts.changed!.push((await agent.read(path)).text)
    const anchor = anchorsOf(first)[50]
    texts.edited!.push((await agent.edit(path, [anchor, anchor, "const edited = true"])).text)
  }
  const [bare, numbered, rows] = [texts.bare!, texts.numbered!, texts.rows!].map(tokensOf) as [Tokens, Tokens, Tokens]
  const perRow = (tokens: Tokens): string =>
    tokens.map((count, by) => ((count - bare[by]!) / rowCount).toFixed(2)).join(" / ")
  const worst = (all: Array<string>): string =>
    counts([0, 1].map((by) => Math.max(...all.map((text) => tokensOf([text])[by]!))) as never)
  const mean = (all: Array<string>): string =>
    counts(tokensOf(all).map((count) => Math.round(count / all.length)) as never)
  printTable(`Single calls, on ${texts.bare!.length} of Belay's own files`, [
    ["Tokens", "Belay", "DSH's built-ins", "Target"],
    ["Added to each row", perRow(rows), perRow(numbered), "3.15"],
    ["A file read once and never edited", percent(rows, numbered), "100%", ""],
    ["A re-read, at worst", worst(texts.again!), worst(texts.numbered!), "80"],
    ["A re-read after one line changed, at worst", worst(texts.changed!), worst(texts.numbered!), "250"],
    ["The result of a one-line edit, on average", mean(texts.edited!), "one sentence, with no rows", ""],
  ])
}
