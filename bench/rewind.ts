/**
 * Snapshots beside a shadow git repository (`git add -A`, `git write-tree`), on copies of one folder.
 * `npm run bench:rewind -- FOLDER` measures that folder. Without one, it takes 7,800 files of the installed packages.
 */
import { execFileSync } from "node:child_process"
import * as fs from "node:fs"
import { tmpdir } from "node:os"
import { dirname, join, resolve } from "node:path"
import { monitorEventLoopDelay } from "node:perf_hooks"
import { setTimeout as sleep } from "node:timers/promises"
import { markdownTable, median, milliseconds, times, verdict } from "./support/report.ts"

const { createBelay } = await import(new URL("../dist/promise.mjs", import.meta.url).href)

const [SAMPLE_FILES, FIRST_ROUNDS, LATER_ROUNDS, CHANGED_FILES] = [7800, 3, 11, 3]

const filesIn = (folder: string): Array<string> =>
  fs
    .readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => join(parentPath, name).slice(folder.length + 1))
    .filter((path) => !/(^|[\\/])\.git[\\/]/.test(path))
    .sort()

const given = process.argv[2] && resolve(process.env.INIT_CWD ?? ".", process.argv[2])
const source = given || join(import.meta.dirname, "..", "node_modules")
const paths = given
  ? filesIn(source)
  : filesIn(source)
      .filter((path) => /\.([cm]?[jt]s|md|json)$/.test(path))
      .slice(0, SAMPLE_FILES)
const base = fs.mkdtempSync(join(tmpdir(), "belay-bench-"))

/** With a `mark`, each copy's content is its own, so that storing by content gains nothing from the copying. */
const copy = (chosen: Array<string>, to: string, mark = ""): void => {
  for (const path of chosen) {
    fs.mkdirSync(dirname(join(to, path)), { recursive: true })
    fs.writeFileSync(join(to, path), Buffer.concat([fs.readFileSync(join(source, path)), Buffer.from(mark)]))
  }
}

const megabytesIn = (folder: string): number =>
  filesIn(folder).reduce((sum, path) => sum + fs.statSync(join(folder, path)).blocks * 512, 0) / 1e6

const timed = async (run: () => unknown): Promise<number> => {
  const began = performance.now()
  await run()
  return performance.now() - began
}

let longestHold = 0
/** The monitor runs only while Belay does. */
const watched = async (run: () => unknown): Promise<number> => {
  const monitor = monitorEventLoopDelay({ resolution: 1 })
  monitor.enable()
  await sleep(3)
  const taken = await timed(run)
  await sleep(3)
  monitor.disable()
  longestHold = Math.max(longestHold, monitor.max / 1e6)
  return taken
}

const measure = async (root: string, withGit: boolean) => {
  const [home, shadow] = [join(base, "home"), join(base, "shadow")]
  const env = { PATH: process.env.PATH, GIT_DIR: shadow, GIT_WORK_TREE: root, GIT_CONFIG_NOSYSTEM: "1" }
  const git = (...args: Array<string>) => withGit && execFileSync("git", args, { cwd: root, env, stdio: "ignore" })
  const gitSnapshot = () => [git("add", "-A"), git("write-tree")]
  const sides = { git: { first: [], later: [] }, belay: { first: [], later: [], start: [] } }
  const changed = filesIn(root).filter((path) => /\.(ts|md)$/.test(path))
  const sizes = { git: 0, belay: 0 }
  // Git reads a file again while it is as new as the index.
  await sleep(1100)
  for (let round = 0; round < FIRST_ROUNDS; round++) {
    for (const folder of [home, shadow]) fs.rmSync(folder, { recursive: true, force: true })
    git("init")
    sides.git.first.push(await timed(gitSnapshot))
    const belay = await createBelay({ root, home })
    sides.belay.first.push(await watched(() => belay.agent("bench").beginTurn("first")))
    await belay.agent("bench").endTurn()
    if (withGit) Object.assign(sizes, { git: megabytesIn(shadow), belay: megabytesIn(home) })
    await belay.close()
  }
  const belay = await createBelay({ root, home })
  const agent = belay.agent("bench")
  for (let round = 0; round < LATER_ROUNDS; round++) {
    await watched(async () => {
      sides.belay.start.push(await timed(() => agent.beginTurn("later", { wait: false })))
      await agent.runTool(() => {})
    })
    for (let at = 0; at < CHANGED_FILES; at++) {
      fs.appendFileSync(join(root, changed[((round * CHANGED_FILES + at) * 97) % changed.length]), `// ${round}\n`)
    }
    sides.belay.later.push(await watched(() => agent.endTurn()))
    sides.git.later.push(await timed(gitSnapshot))
  }
  await belay.close()
  const medians = (side) => Object.fromEntries(Object.entries(side).map(([key, all]) => [key, median(all)]))
  return { git: medians(sides.git), belay: medians(sides.belay), sizes }
}

try {
  copy(paths, join(base, "whole"))
  const { git, belay, sizes } = await measure(join(base, "whole"), true)
  const tenth = paths.filter((_, at) => at % 10 === 0)
  for (let part = 0; part < 10; part++) copy(tenth, join(base, "ten", `${part}`), `\n${part}`)
  copy(tenth, join(base, "one"))
  const [one, ten] = [(await measure(join(base, "one"), false)).belay, (await measure(join(base, "ten"), false)).belay]
  const growth = (key: string) => ["", times(ten[key] / one[key]), "at most 12x", verdict(ten[key] <= 12 * one[key])]
  console.log(`${paths.length} files, ${megabytesIn(join(base, "whole")).toFixed(0)} MB\n`)
  console.log(
    markdownTable(
      ["", "Shadow git", "Belay", "Target", ""],
      [
        [
          "First snapshot",
          milliseconds(git.first),
          milliseconds(belay.first),
          "2x as fast",
          verdict(2 * belay.first <= git.first),
        ],
        [
          "Its size on disk",
          `${sizes.git.toFixed(0)} MB`,
          `${sizes.belay.toFixed(0)} MB`,
          "no larger",
          verdict(sizes.belay <= sizes.git),
        ],
        [
          `After ${CHANGED_FILES} files changed`,
          milliseconds(git.later),
          milliseconds(belay.later),
          "within 1.5x",
          verdict(belay.later <= 1.5 * git.later),
        ],
        ["Starting one without waiting", "", milliseconds(belay.start), "", ""],
        ["Ten times the files, first", ...growth("first")],
        ["Ten times the files, later", ...growth("later")],
        ["Longest hold of the event loop", "", milliseconds(longestHold), "under 50 ms", verdict(longestHold < 50)],
      ],
    ),
  )
} finally {
  fs.rmSync(base, { recursive: true, force: true })
}
