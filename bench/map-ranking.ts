/**
 * Scores the map against what a repository's developers went on to do: `npm run bench:map-ranking -- REPOSITORY...`.
 * Each is rewound by `--commits` (400) and mapped there, with no later history in sight.
 */
import { mkdtempSync, rmSync, statSync } from "node:fs"
import { tmpdir } from "node:os"
import { join, resolve } from "node:path"
import { parseArgs } from "node:util"
import { createBelay, type FolderMap } from "../adapters/promise/index.ts"
import { rewind } from "./map-history.ts"
import { markdownTable } from "./support/report.ts"

const { values, positionals } = parseArgs({
  options: { commits: { type: "string", default: "400" }, tasks: { type: "string", default: "40" } },
  allowPositionals: true,
})

const sum = (numbers: Iterable<number>): number => [...numbers].reduce((total, number) => total + number, 0)

const score = async (repository: string, scratch: string): Promise<Array<number>> => {
  const root = join(scratch, "tree")
  const { touches, tasks: all } = rewind(repository, root, Number(values.commits))
  if (all.length === 0)
    throw new Error(`${repository} has no commit to make a task of. Use a full clone of source code.`)
  const count = Math.min(all.length, Number(values.tasks))
  const tasks = Array.from({ length: count }, (_, at) => all[Math.floor((at * all.length) / count)])

  const belay = await createBelay({ root, home: join(scratch, "home") })
  const rank = async (query?: string, max_files = 90): Promise<Array<string>> => {
    const result = await belay.agent("bench").call("reading_map", { path: ".", query, max_files, max_file_size: 2e6 })
    if (result.isError) throw new Error(result.text)
    return (result.value as FolderMap).files
      .filter(({ role }) => role === "code" || role === "entrypoint")
      .sort((a, b) => a.rank - b.rank)
      .map(({ path }) => path)
  }
  const top60 = (paths: Array<string>): number =>
    sum(paths.slice(0, 60).map((path) => touches.get(path) ?? 0)) / sum(touches.values())

  const ranked = await rank()
  const bySize = (await rank(undefined, 600)).sort(
    (a, b) => statSync(join(root, b)).size - statSync(join(root, a)).size,
  )
  const byFuture = [...touches.keys()].sort((a, b) => touches.get(b)! - touches.get(a)!)
  const holdsAll = (paths: Array<string>, files: ReadonlyArray<string>) =>
    files.every((file) => paths.slice(0, 10).includes(file))
  let [first, found] = [0, 0]
  for (const { query, files } of tasks) {
    const paths = await rank(query)
    if (files.includes(paths[0])) first++
    if (holdsAll(paths, files)) found++
  }
  await belay.close()
  const unasked = tasks.filter(({ files }) => holdsAll(ranked, files)).length
  return [top60(ranked), top60(bySize), top60(byFuture), found / count, unasked / count, first / count]
}

const rows: Array<[string, Array<number>]> = []
for (const repository of positionals.length > 0 ? positionals : ["."]) {
  const scratch = mkdtempSync(join(tmpdir(), "belay-bench-"))
  try {
    const name = resolve(repository)
      .split(/[\\/]/)
      .findLast((part) => !/^(repo|\.git)$/.test(part))!
    rows.push([name, await score(repository, scratch)])
  } finally {
    rmSync(scratch, { recursive: true, force: true })
  }
}
rows.push(["mean", rows[0][1].map((_, column) => sum(rows.map(([, scores]) => scores[column])) / rows.length)])

console.log(
  markdownTable(
    [
      "Repository",
      "top60 (target 66)",
      "by size alone",
      "knowing the future",
      "allInTop10 (target 88)",
      "with no query",
      "first is right",
    ],
    rows.map(([name, scores]) => [name, ...scores.map((share) => (100 * share).toFixed(1))]),
  ),
)
