/** Real FUSE mounts, which are gone when the test ends. A test is skipped, and says so, where there can be none. */
import { execFileSync } from "node:child_process"
import * as fs from "node:fs"
import { join } from "node:path"
import { onTestFinished } from "vitest"
import { folderWith } from "../files/support.ts"

const run = (program, ...args) => execFileSync(program, args, { encoding: "utf8", stdio: "pipe" }).trim()

const orSkip = (skip, what, mount) => {
  const point = folderWith()
  try {
    mount(point)
  } catch (cause) {
    skip(`${what} cannot be mounted here: ${String(cause)}`)
  }
  onTestFinished(() => void run("fusermount", "-uz", point))
  return point
}

/** Keeps what it has heard of each name for a minute, as NFS does by default. */
export const CACHING = ["-o", "attr_timeout=60,entry_timeout=60,negative_timeout=60"]
/** Keeps the content too. */
export const CACHING_PAGES = [...CACHING, "-o", "kernel_cache"]

/** Another way into `folder`, with caches and file locks of its own, as another machine would have. */
export const mountOf = (skip, folder, options = CACHING) =>
  orSkip(skip, "bindfs", (point) => run("bindfs", "--no-allow-other", ...options, folder, point))

/** `folder` through sshfs, whose server is a child process. It has a cache of its own, besides the kernel's. */
export const mountSshfs = (skip, folder) => {
  const [server, sftp] = [join(folderWith(), "server"), "/usr/lib/openssh/sftp-server"]
  fs.writeFileSync(server, `#!/bin/sh\nexec ${sftp}\n`, { mode: 0o700 })
  const options = `ssh_command=${server},dcache_timeout=3600`
  return orSkip(skip, "sshfs", (point) =>
    execFileSync("sshfs", ["-o", options, `unused:${folder}`, point], { stdio: "ignore" }),
  )
}

/** An empty disk that folds case. */
export const mountExfat = (skip) => {
  const image = join(folderWith(), "disk.img")
  fs.writeFileSync(image, "")
  fs.truncateSync(image, 8 << 20)
  return orSkip(skip, "exFAT", (point) => {
    run("mkfs.exfat", image)
    const device = run("losetup", "--find", "--show", image)
    try {
      run("mount.exfat-fuse", device, point)
    } finally {
      // The device goes once nothing uses it.
      run("losetup", "--detach", device)
    }
  })
}
