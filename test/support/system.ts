/** What some tests need and Windows, or Wine, may lack. There such a test is skipped, with the reason. Elsewhere none is. */
import { execFileSync, spawnSync } from "node:child_process"
import * as fs from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { TestRunner } from "vitest"

export const isWindows = process.platform === "win32"
export const isWine = isWindows && "WINEPREFIX" in process.env

export const skipOnWindows = (reason: string): void => {
  if (isWindows) TestRunner.getCurrentTest()!.context.skip(reason)
}

const starts = (program: string): boolean => !spawnSync(program, ["--version"]).error

export const OPEN_DATABASE = "Windows lets nobody delete a database that is open"

let gitStarts: boolean | undefined

export const hasGit = (): boolean => !isWindows || (gitStarts ??= starts("git"))

export const git = (folder: string, ...args: Array<string>): string => {
  if (!hasGit()) skipOnWindows("Git for Windows is not installed")
  const settings = ["user.name=T", "user.email=t@example.com", "commit.gpgsign=false"].flatMap((each) => ["-c", each])
  return execFileSync("git", ["-C", folder, ...settings, ...args], { encoding: "utf8", stdio: "pipe" })
}

export const canLink = (): boolean => {
  if (!isWindows) return true
  const link = join(tmpdir(), `belay-link-${process.pid}`)
  try {
    fs.symlinkSync(process.execPath, link)
    // Wine 8 reports success and makes nothing.
    fs.unlinkSync(link)
    return true
  } catch {
    return false
  }
}

export const needLinks = (): void => {
  if (!canLink()) skipOnWindows("Wine makes no symbolic links, and Windows only in developer mode")
}

export const symlink = (target: string, path: string): void => {
  needLinks()
  fs.symlinkSync(target, path)
}

export const mkfifo = (path: string): void => {
  skipOnWindows("Windows has no FIFOs")
  execFileSync("mkfifo", [path])
}

const SHELL_WAIT_MS = 30_000

/** Wine starts a Linux program but cannot wait for it, so the script leaves its status in a file. */
const runLinuxShell = (command: string, cwd: string): void => {
  const folder = fs.mkdtempSync(join(tmpdir(), "belay-sh-"))
  const onLinux = (path: string): string => `"$WINEPREFIX/drive_c${path.slice(2).replaceAll("\\", "/")}"`
  fs.writeFileSync(join(folder, "script"), `cd ${onLinux(cwd)}\n${command}`)
  const wrapper = `cd ${onLinux(folder)}; sh -e script; echo $? > ending; mv ending status`
  execFileSync("start", ["/unix", "/bin/sh", "-c", wrapper], { stdio: "ignore" })
  for (const deadline = Date.now() + SHELL_WAIT_MS; !fs.existsSync(join(folder, "status")) && Date.now() < deadline;)
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5)
  const status = fs.readFileSync(join(folder, "status"), "utf8").trim()
  fs.rmSync(folder, { recursive: true })
  if (status !== "0") throw new Error(`${command} ended with ${status}`)
}

/** Changes files as another program would. */
export const runShell = (command: string, cwd: string): void => {
  if (/\bln -s\b/.test(command)) skipOnWindows("a shell's `ln -s` makes no Windows link")
  if (isWine) return runLinuxShell(command, cwd)
  if (isWindows && !starts("sh")) skipOnWindows("Git Bash's sh is not on the PATH")
  execFileSync("sh", ["-ec", command], { cwd })
}
