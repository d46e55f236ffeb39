/**
 * How often a line that a commit left alone would lose its anchor: `following.ts [--commits N] REPOSITORY...`. A line
 * counts as left alone if git's own diff has it so.
 */
import { basename, resolve } from "node:path"
import { parseArgs } from "node:util"
import { Document } from "../src/text/Document.ts"
import { survivors } from "../src/hashline/ledger/View.ts"
import { git, textsOf } from "./map-history.ts"
import { markdownTable } from "./support/report.ts"

/** Lock files are long and change little, so they would flatter the figure. */
const GENERATED = /(^|\/)([^/]*[-.]lock(\.\w+)?|go\.sum)$|\.(snap|svg|min\.js)$/
const FILE = /^index (\w+)\.\.(\w+) 100\d+\n--- a\/(.*?)\t?$/m
const HUNK = /^@@ -(\d+)(?:,(\d+))? /gm

const measure = (repository: string, commits: number) => {
  const log = git(repository, "log", `-${commits}`, "--no-merges", "--no-renames", "--full-index", "-U0", "--format=")
  const files = log.split(/^diff --git /m).flatMap((diff) => {
    const [, old, now, path] = FILE.exec(diff) ?? []
    return path === undefined || GENERATED.test(path) ? [] : [{ diff, path, blobs: [old!, now!] }]
  })
  const texts = textsOf(
    repository,
    files.flatMap(({ blobs }) => blobs),
  )
  let [unchanged, lost] = [0, 0]
  files.forEach(({ diff, path }, index) => {
    const [before, after] = texts.slice(2 * index, 2 * index + 2).map((text) => new Document(Buffer.from(text)))
    const lines = new Uint8Array(before!.lineCount).fill(1)
    const count = (): number => lines.reduce((sum, line) => sum + line, 0)
    for (const [, start, length = 1] of diff.matchAll(HUNK)) {
      lines.fill(0, Number(start) - 1, Number(start) - 1 + Number(length))
    }
    unchanged += count()
    for (const { from, length } of survivors(path, before!, after!)) lines.fill(0, from, from + length)
    lost += count()
  })
  return { name: basename(resolve(repository)), files: files.length, unchanged, lost }
}

const { values, positionals } = parseArgs({
  options: { commits: { type: "string", default: "300" } },
  allowPositionals: true,
})
if (positionals.length === 0) throw new Error("Give the paths of one or more git repositories.")
const results = positionals.map((repository) => measure(repository, Number(values.commits)))
const total = (key: "files" | "unchanged" | "lost"): number => results.reduce((sum, result) => sum + result[key], 0)
const all = { name: "All", files: total("files"), unchanged: total("unchanged"), lost: total("lost") }
console.log(
  markdownTable(
    ["Repository", "Changed files", "Unchanged lines", "Not followed", "Share"],
    [...results, all].map(({ name, files, unchanged, lost }) => [
      name,
      ...[files, unchanged, lost].map((count) => count.toLocaleString("en")),
      `${((100 * lost) / unchanged).toFixed(2)}%`,
    ]),
  ),
)
