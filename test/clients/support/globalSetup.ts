/** Installs the pinned programs and this checkout's tarball, once for all test files. */
import { execFileSync } from "node:child_process"
import { existsSync, mkdirSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import type { TestProject } from "vitest/node"
import { PROJECT } from "../../support/dshProcess.ts"
import { packedTarball } from "../../support/packedPlugin.ts"
import { namespaceProblem } from "./namespace.ts"
import { PINNED } from "../programs/program.ts"

const pnpm = (folder: string, ...args: Array<string>) => {
  const flags = ["--ignore-scripts", "--prefer-offline", "--loglevel=error"]
  const script = join(PROJECT, "node_modules/pnpm/bin/pnpm.cjs")
  execFileSync(process.execPath, [script, ...args, ...flags], { cwd: folder, stdio: "inherit" })
}

/** The folder lies beside the tarball, so it goes when a change of the sources replaces that. */
const installBelay = async () => {
  const tarball = await packedTarball()
  const folder = `${tarball}.installed`
  const done = join(folder, "done")
  if (!existsSync(done)) {
    mkdirSync(folder, { recursive: true })
    writeFileSync(join(folder, "package.json"), "{}")
    // Hoisted, as npm would lay it out.
    pnpm(folder, "add", tarball, "--config.node-linker=hoisted")
    writeFileSync(done, "")
  }
  return { tarball, modules: join(folder, "node_modules") }
}

export default async (project: TestProject) => {
  const problem = namespaceProblem()
  if (problem) {
    const message = `The coding agents run only in a network namespace, which needs Linux, unshare and ip: ${problem}`
    if (process.env.CI) throw new Error(message)
    return console.warn(`Skipped. ${message}`)
  }
  pnpm(PINNED, "install", "--frozen-lockfile")
  project.provide("belay", await installBelay())
}
