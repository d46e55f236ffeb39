/** Builds, packs and installs this checkout on first need. Test workers share the result until a source changes. */
import { execFile } from "node:child_process"
import {
  cpSync,
  existsSync,
  globSync,
  mkdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs"
import { join } from "node:path"
import { setTimeout as sleep } from "node:timers/promises"
import { promisify } from "node:util"
import { addPlugins, PROJECT } from "./dshProcess.ts"

const CACHE = join(PROJECT, "node_modules", ".cache", "belay-packed")
const LOCK = `${CACHE}.lock`

const runNode = (script: string, ...args: Array<string>) =>
  promisify(execFile)(process.execPath, [join(PROJECT, "node_modules", script), ...args], { cwd: PROJECT })

const changedAt = (path: string) => statSync(join(PROJECT, path), { throwIfNoEntry: false })?.mtimeMs ?? 0

const ownerIsDead = () => {
  try {
    process.kill(Number(readFileSync(LOCK, "utf8")) || process.pid, 0)
    return false
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "ESRCH"
  }
}

const exclusively = async <A>(job: () => Promise<A>): Promise<A> => {
  mkdirSync(CACHE, { recursive: true })
  for (;;) {
    try {
      writeFileSync(LOCK, String(process.pid), { flag: "wx" })
      break
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error
      if (ownerIsDead()) rmSync(LOCK, { force: true })
      await sleep(100)
    }
  }
  try {
    return await job()
  } finally {
    rmSync(LOCK, { force: true })
  }
}

const pack = async () => {
  const sources = globSync(["{src,adapters,build}/**", "property-tests/{laws,model}/*", "package.json"], {
    cwd: PROJECT,
  })
  if (Math.max(...sources.map(changedAt)) > changedAt("dist/dsh.mjs")) await runNode("tsdown/dist/run.mjs")
  const tarball = join(CACHE, `dsh-belay-${Math.round(changedAt("dist/dsh.mjs"))}.tgz`)
  if (!existsSync(tarball)) {
    rmSync(CACHE, { recursive: true, force: true })
    await runNode("pnpm/bin/pnpm.cjs", "pack", "--config.ignore-scripts=true", "--out", tarball)
  }
  return tarball
}

/** The path of a tarball of this checkout. */
export const packedTarball = () => exclusively(pack)

/** Gives `home` a profile that `dsh plugin add <tarball>` made, sharing its installed files. */
export const installPlugin = (home: string, profile: string) =>
  exclusively(async () => {
    const tarball = await pack()
    const installed = join(CACHE, "profiles", profile)
    const done = join(CACHE, `${profile}.done`)
    if (!existsSync(done)) await addPlugins(CACHE, profile, [tarball])
    writeFileSync(done, "")
    const modules = join(installed, "node_modules")
    cpSync(installed, join(home, "profiles", profile), { recursive: true, filter: (path) => path !== modules })
    symlinkSync(modules, join(home, "profiles", profile, "node_modules"), "junction")
  })
