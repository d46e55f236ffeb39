/** A disk that is really full, a limit on file size, and a home that really cannot be written. */
import assert from "node:assert/strict"
import { spawnSync } from "node:child_process"
import * as fs from "node:fs"
import { dirname, join } from "node:path"
import { contentsOf, finding, inChild, inScratch, type Part, type Place, putFiles } from "./support.ts"
import { attempt, expectHealthy, FILES, prepare, withAgent } from "./trial.ts"

const KIB = 1024
const NOBODY = 65_534
const FILLER = "x".repeat(40 * KIB)
const LOG = [
  { type: "user", content: "Go." },
  { type: "assistant", content: FILLER },
] as const

/** Fills the disk of `folder`, then gives back `free` bytes. */
export const fill = (folder: string, free: number): (() => void) => {
  const ballast = join(folder, "ballast")
  assert.throws(() => fs.writeFileSync(ballast, Buffer.alloc(8 * KIB * KIB)), { code: "ENOSPC" })
  fs.truncateSync(ballast, Math.max(0, fs.statSync(ballast).size - free))
  return () => fs.rmSync(ballast)
}

/** Leaves ever more room, so that the disk fills at each step of the edit in turn. */
const squeeze = async (place: Place, disk: string): Promise<string> => {
  const outcomes = new Set<string>()
  for (let free = 0; !outcomes.has("made"); free += 12 * KIB) {
    putFiles(place.root, FILES)
    await withAgent(place, async (agent, belay) => {
      const edit = await prepare(agent, place.root, FILLER)
      const empty = fill(disk, free)
      const outcome = await attempt(agent, place.root, edit, ["E_STORE", "E_IO", "made"])
      const read = await agent.call("read", { file_path: "a.txt" })
      assert(!read.isError, read.text)
      const point = await belay
        .agent(`stash ${free}`)
        .stash(LOG)
        .catch((error) => assert.equal(error.code, "E_STORE", error.message))
      empty()
      if (point) assert((await belay.points()).some(({ id }) => id === point.id))
      outcomes.add(outcome)
      await expectHealthy(agent, place.root)
    })
  }
  assert(outcomes.size > 1, "The disk was never too full")
  return `${[...outcomes].join(", then ")} as room is freed`
}

export const onFullDisk = (full: keyof Place, check = squeeze) =>
  inScratch({}, async (scratch) => {
    const disk = scratch[full]
    const canMount = process.platform === "linux" && process.getuid!() === 0
    if (!canMount || spawnSync("mount", ["-t", "tmpfs", "-o", "size=2m", "tmpfs", disk]).status !== 0) {
      return "skipped: needs Linux and the right to mount a small tmpfs"
    }
    try {
      const place = { ...scratch, [full]: join(disk, "inner") }
      fs.mkdirSync(place[full])
      return await check(place, disk)
    } finally {
      spawnSync("umount", ["--lazy", disk])
    }
  })

export const underSizeLimit = (place: Place): Promise<string> =>
  withAgent(place, async (agent) => {
    const edit = await prepare(agent, place.root, "x".repeat(3 * KIB * KIB))
    const outcome = await attempt(agent, place.root, edit, ["E_IO"])
    await expectHealthy(agent, place.root)
    return `${outcome}; the file already written was put back`
  })

export const withReadOnlyHome = (place: Place): Promise<string> => {
  fs.chmodSync(place.home, 0o500)
  return withAgent(place, async (agent) => {
    const outcome = await attempt(agent, place.root, await prepare(agent, place.root), ["E_STORE"])
    assert.deepEqual(contentsOf(place.home), {})
    fs.chmodSync(place.home, 0o700)
    await expectHealthy(agent, place.root)
    return `reads go on with line numbers; edit gives ${outcome}`
  })
}

/** Root may write anywhere, so it hands the scratch folders to a user who may not. */
const asPlainUser = async (place: Place): Promise<string> => {
  const uid = process.getuid!() === 0 ? NOBODY : undefined
  if (uid !== undefined) {
    const probe = spawnSync(process.execPath, ["-e", "fs.accessSync(process.argv[1])", import.meta.filename], { uid })
    if (probe.status !== 0) return "skipped: root may write anywhere, and no other user can read this checkout"
    const base = dirname(place.root)
    for (const path of ["", ...fs.readdirSync(base, { recursive: true })]) fs.chownSync(join(base, path), uid, uid)
  }
  return inChild(import.meta.url, "withReadOnlyHome", place, { uid })
}

const withSizeLimit = (place: Place) => inChild(import.meta.url, "underSizeLimit", place, { shell: "ulimit -f 2048" })

const onPosix = (check: (place: Place) => Promise<string>) => async () =>
  process.platform === "win32" ? "skipped: needs a POSIX system" : inScratch(FILES, check)

export const disks: Part = async () => [
  await finding("The workspace's disk is full", () => onFullDisk("root")),
  await finding("The home's disk is full", () => onFullDisk("home")),
  await finding("A file would pass `ulimit -f`", onPosix(withSizeLimit)),
  await finding("The home is read-only", onPosix(asPlainUser)),
]
