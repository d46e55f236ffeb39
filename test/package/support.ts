import { cpSync, existsSync } from "node:fs"
import { join } from "node:path"
import { pathToFileURL } from "node:url"
import { expect } from "vitest"
import { runProgram } from "../cli/support.ts"
import { folderWith } from "../files/support.ts"
import { pathWithTools, PROJECT } from "../support/dshProcess.ts"

/** A git install fetches the whole toolchain and builds. */
export const GIT_INSTALL_MS = 900_000

/** Runs a program that must succeed, with the project's Node and tools on its path. Gives its stdout. */
export const succeed = async (cwd, command, args, env = {}) => {
  const { code, stdout, stderr } = await runProgram(command, args, { cwd, env: { PATH: pathWithTools(), ...env } })
  expect(code, `${command} ${args.join(" ")}\n${stdout}${stderr}`).toBe(0)
  return stdout
}

/** The `git+file://` URL of a repository that holds this checkout as it is now, committed or not. */
export const gitUrl = async () => {
  const repository = folderWith()
  const git = (...args) => succeed(repository, "git", args)
  await git("init", "--quiet")
  const listed = await git("--work-tree", PROJECT, "ls-files", "-z", "--others", "--exclude-standard")
  for (const path of listed.split("\0").filter((path) => path && existsSync(join(PROJECT, path)))) {
    cpSync(join(PROJECT, path), join(repository, path))
  }
  await git("add", ".")
  const author = ["user.name=test", "user.email=test@example.com", "commit.gpgsign=false"]
  await git(...author.flatMap((setting) => ["-c", setting]), "commit", "--quiet", "--no-verify", "--message", "test")
  return `git+${pathToFileURL(repository).href}`
}
