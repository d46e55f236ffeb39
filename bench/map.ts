/** Times the map beside repomix: `npm run bench:map -- REPOSITORY`. The targets are for one of some 8,000 files. */
import assert from "node:assert/strict"
import { execFileSync } from "node:child_process"
import { lstatSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { join, resolve } from "node:path"
import { encode } from "gpt-tokenizer"
import { git } from "./map-history.ts"
import { realCode } from "./support/realCode.ts"
import { markdownTable, median, milliseconds, times, verdict } from "./support/report.ts"

const repository = resolve(process.argv[2] ?? ".")
const scratch = mkdtempSync(join(tmpdir(), "belay-bench-"))
const freshHome = (): string => mkdtempSync(join(scratch, "home-"))
const ROUNDS = 3

const node = (program: string, args: Array<string>, env = {}): string =>
  execFileSync(process.execPath, [join(import.meta.dirname, program), ...args], {
    encoding: "utf8",
    env: { ...process.env, ...env },
    stdio: "pipe",
  })

const timed = (run: (round: number) => unknown): number =>
  median(
    Array.from({ length: ROUNDS }, (_, round) => {
      const started = performance.now()
      run(round)
      return performance.now() - started
    }),
  )

/** An empty query asks for the plain map. */
const probe = (root: string, queries: Array<string>, rounds = ROUNDS) =>
  Array.from({ length: rounds }, (): { ms: Array<number>; megabytes: number; stallMs: number } =>
    JSON.parse(node("map-probe.ts", [root, freshHome(), ...queries])),
  )

const command = (home: string, ...args: Array<string>): string =>
  node("../dist/belay.mjs", ["map", repository, ...args], { BELAY_HOME: home })

const treeOf = (count: number): string => {
  const root = join(scratch, `tree-${count}`)
  const lines = realCode(200_000, 0)
  for (let file = 0; file < count; file++) {
    const folder = join(root, `package${Math.floor(file / 200)}`, `part${Math.floor(file / 10)}`)
    const from = (file * 97) % (lines.length - 200)
    mkdirSync(folder, { recursive: true })
    writeFileSync(join(folder, `file${file}.ts`), lines.slice(from, from + 20 + (file % 150)).join("\n"))
  }
  return root
}

try {
  const queries = git(repository, "log", "--no-merges", "-n7", "--format=%s").trim().split("\n")
  assert(queries.length > ROUNDS, `${repository} has too few commits to take queries from. Use a full clone.`)
  const pack = () =>
    node("peers/node_modules/repomix/bin/repomix.cjs", [repository, "--quiet", "-o", join(scratch, "pack")])
  pack()
  const repomix = timed(pack)

  const listed = () => git(repository, "ls-files", "-z", "-co", "--exclude-standard").split("\0").slice(0, -1)
  const files = () =>
    listed()
      .map((path) => join(repository, path))
      .filter((path) => lstatSync(path, { throwIfNoEntry: false })?.isFile())
  const statAll = `${milliseconds(timed(files))} to list and stat`
  const readAll = `${milliseconds(timed(() => files().forEach((path) => readFileSync(path))))} to read all`
  const startUp = `${milliseconds(timed(() => node("../dist/belay.mjs", ["--version"])))} to start`

  const plain = probe(repository, ["", "", "", ""])
  const asked = probe(repository, queries)
  const home = freshHome()
  const row = (call: string, ms: number, target: number, floor: string) => [
    call,
    milliseconds(ms),
    milliseconds(repomix),
    times(repomix / ms),
    `${target}x`,
    verdict(repomix / ms >= target),
    floor,
  ]
  const rows = [
    row("first map", median(plain.map(({ ms }) => ms[0])), 4, readAll),
    row("first query", median(asked.map(({ ms }) => ms[0])), 2, readAll),
    row("the same map again", median(plain.flatMap(({ ms }) => ms.slice(1))), 25, statAll),
    row("a new query", median(asked.flatMap(({ ms }) => ms.slice(1))), 25, statAll),
    row(
      "`belay map`, first",
      timed(() => command(freshHome())),
      4,
      startUp,
    ),
    row(
      "`belay map --query`, first",
      timed(() => command(freshHome(), "--query", queries[0])),
      2,
      startUp,
    ),
  ]
  const tokens = encode(command(home)).length
  rows.push(
    row(
      "`belay map`, again",
      timed(() => command(home)),
      12,
      startUp,
    ),
  )
  command(home, "--query", queries[0])
  rows.push(
    row(
      "`belay map --query`, a new one",
      timed((round) => command(home, "--query", queries.at(-1 - round)!)),
      12,
      startUp,
    ),
  )
  console.log(`${listed().length} files.\n`)
  console.log(markdownTable(["Call", "Belay", "repomix", "Faster by", "Target", "", "Floor"], rows))

  const [[small], [large]] = [4000, 40_000].map((count) => probe(treeOf(count), ["cache entry", "stream channel"], 1))
  const megabytes = Math.max(...[...plain, ...asked].map((run) => run.megabytes))
  const stall = median([...plain, ...asked].map((run) => run.stallMs))
  const bounds: Array<[string, number, number, string]> = [
    ["tokens in the map (o200k)", tokens, 3000, ""],
    ["peak memory, with the parser's process", megabytes, 300, " MB"],
    ["longest hold on the event loop", stall, 50, " ms"],
    ["the same, on 40,000 files", large.stallMs, 50, " ms"],
    ["first query, 40,000 files against 4,000", large.ms[0] / small.ms[0], 12, "x"],
    ["a new query, 40,000 files against 4,000", large.ms[1] / small.ms[1], 12, "x"],
  ]
  const cells = bounds.map(([what, value, most, unit]) => [
    what,
    `${Number(value.toPrecision(3))}${unit}`,
    `${most}${unit}`,
    verdict(value <= most),
  ])
  console.log(`\n${markdownTable(["Measure", "Belay", "At most", ""], cells)}`)
} finally {
  rmSync(scratch, { recursive: true, force: true })
}
