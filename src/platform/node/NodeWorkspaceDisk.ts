/** `WorkspaceDisk` on this machine. Calls are synchronous, since the thread pool is slower, and callers rest between them. */
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { isUtf8 } from "node:buffer"
import * as fs from "node:fs"
import { homedir, hostname } from "node:os"
import { dirname, join, sep } from "node:path"
import { Files, type FolderEntry } from "../../ports/Files.ts"
import { clockTickMs } from "../../ports/LocalDisk.ts"
import { type DirectWrites, type PathInfo, WorkspaceDisk, type WorkspaceTree } from "../../ports/WorkspaceDisk.ts"
import { pathWithin } from "../../text/pathWithin.ts"
import { realPath } from "./files/localPaths.ts"
import { statIfPresent, versionOf as exactVersionOf, writeLocal } from "./files/localWrite.ts"
import { isRemote, revalidate } from "./files/mounts.ts"
import { listLocal, orUndefined, typeOf, versionOf } from "./files/NodeDisk.ts"
import { attemptAsync } from "./files/nodeErrors.ts"
import { isPlainLocal } from "./files/plainFiles.ts"
import { isBeforeBoot, isRunning } from "./locks/processes.ts"
import { attemptWhileHeld, makePatientReads } from "./windows/heldFiles.ts"
import { removeEmptyFolder } from "./locks/folderLock.ts"

const ESCAPE = 0xdc00
/** A process on another machine cannot be asked about. It is taken to be dead once it has been silent for this long. */
const SILENCE_MS = 120_000
const { O_RDONLY, O_NONBLOCK, O_NOFOLLOW } = fs.constants

const nameOf = (bytes: Buffer): string =>
  isUtf8(bytes)
    ? bytes.toString()
    : bytes.toString("latin1").replace(/[\x80-\xff]/g, (byte) => String.fromCharCode(ESCAPE + byte.charCodeAt(0)))

/** On Windows a lone surrogate is simply part of the name. */
const onDisk = (path: string): string | Buffer =>
  path.isWellFormed() || process.platform === "win32"
    ? path
    : Buffer.concat(
        Array.from(path, (char) => (char.isWellFormed() ? Buffer.from(char) : Buffer.of(char.charCodeAt(0) - ESCAPE))),
      )

const listBytes = (folder: string): Array<FolderEntry> =>
  fs
    .readdirSync(onDisk(folder), { withFileTypes: true, encoding: "buffer" })
    .map((entry) => ({ name: nameOf(entry.name), type: typeOf(entry) }))

const infoOf = (path: string, now: number): PathInfo | undefined => {
  try {
    const stats = fs.lstatSync(onDisk(path))
    const { size, ino, mode, mtimeMs, ctimeMs } = stats
    return {
      type: typeOf(stats),
      size,
      mode: mode & 0o777,
      version: versionOf(ino, size, mtimeMs, ctimeMs),
      settled: now - ctimeMs > clockTickMs(ctimeMs % 1000 === 0),
      changedAt: ctimeMs,
    }
  } catch {
    return undefined
  }
}

/** The flags cover a file that became a FIFO or a link since its stat. One that grew is cut, and read again next time. */
const readFile = (path: string | Buffer, size: number): Buffer => {
  const descriptor = fs.openSync(path, O_RDONLY | O_NONBLOCK | O_NOFOLLOW)
  try {
    const bytes = Buffer.allocUnsafe(size)
    let length = 0
    for (let count = 1; count > 0 && length < size; length += count) {
      count = fs.readSync(descriptor, bytes, length, size - length, length)
    }
    return bytes.subarray(0, length)
  } finally {
    fs.closeSync(descriptor)
  }
}

const directWrites = (prefix: string): DirectWrites => {
  const at = (path: string, run: (place: string | Buffer) => unknown) =>
    Effect.asVoid(attemptWhileHeld("replace", path, () => run(onDisk(prefix + path))))
  const makeParent = (path: string) => fs.mkdirSync(onDisk(dirname(prefix + path)), { recursive: true })
  const write = async (path: string, bytes: Buffer): Promise<void> => {
    const key = join(prefix, path)
    if (path.isWellFormed()) {
      const old = statIfPresent(key)
      await writeLocal({ key, path }, bytes, old && exactVersionOf(old), () => false)
      return
    }
    const draft = join(prefix, `.belay-${process.pid}.tmp`)
    try {
      makeParent(path)
      fs.writeFileSync(draft, bytes, { flush: true })
      fs.renameSync(draft, onDisk(key))
    } finally {
      fs.rmSync(draft, { force: true })
    }
  }
  return {
    isSpelledSo: (path) => {
      const real = orUndefined(() => realPath(join(prefix, path)))
      return real === join(prefix, path) || real?.toLowerCase() !== join(prefix, path).toLowerCase()
    },
    write: (path, bytes) => attemptAsync(path, () => write(path, bytes)),
    link: (path, target) => at(path, (place) => [makeParent(path), fs.symlinkSync(target, place)]),
    makeFolder: (path) => at(path, (place) => fs.mkdirSync(place, { recursive: true })),
    setMode: (path, mode) => at(path, (place) => fs.chmodSync(place, mode)),
    remove: (path) =>
      at(path, (place) => {
        if (!fs.lstatSync(place).isDirectory()) fs.unlinkSync(place)
        else if (typeof place === "string") removeEmptyFolder(place)
        else fs.rmdirSync(place)
      }),
  }
}

const localTree = (root: string, pace: Effect.Effect<void>): WorkspaceTree => {
  const prefix = root.endsWith(sep) ? root : root + sep
  const remote = isRemote(root)
  const patiently = makePatientReads()
  return {
    list: (folder) =>
      Effect.map(
        folder.isWellFormed() ? Effect.suspend(() => listLocal(prefix + folder, pace)) : Effect.undefined,
        (entries) =>
          entries?.every(({ name }) => !name.includes("\ufffd"))
            ? entries
            : orUndefined(() => listBytes(prefix + folder)),
      ),
    stat: (paths) =>
      Effect.sync(() => {
        if (remote) for (const path of paths) revalidate(prefix + path)
        const now = Date.now()
        return paths.map((path) => infoOf(prefix + path, now))
      }),
    read: (path, { type, size }) =>
      patiently(
        () =>
          type === "link" ? fs.readlinkSync(onDisk(prefix + path), "buffer") : readFile(onDisk(prefix + path), size),
        (bytes) => bytes,
      ),
    direct: directWrites(prefix),
  }
}

export const layer: Layer.Layer<WorkspaceDisk> = Layer.sync(WorkspaceDisk, () => ({
  open: Effect.fnUntraced(function* (root, pace) {
    return isPlainLocal(yield* Files) ? localTree(root.key, pace) : undefined
  }),
  holdsHome: (folder) => orUndefined(() => pathWithin(folder, realPath(homedir()))) !== undefined,
  realPath: (path) => orUndefined(() => realPath(path)) ?? path,
  process: `${process.pid}@${hostname()}`,
  isRunning: (name, lastSeenAt) =>
    name.endsWith(`@${hostname()}`)
      ? isRunning(Number.parseInt(name)) && !isBeforeBoot(lastSeenAt)
      : Date.now() - lastSeenAt < SILENCE_MS,
}))
