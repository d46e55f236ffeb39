/**
 * Writes a local file whole, and keeps its mode, owner, access list, extended attributes and links. The usual way is a
 * synced temporary file, renamed over the old one. Where that would lose one of those, or the folder forbids it, or on
 * Windows a program keeps the file open, it is overwritten under a journal.
 */
import { execFile } from "node:child_process"
import * as fs from "node:fs"
import { dirname, join } from "node:path"
import { promisify } from "node:util"
import { attributesOf, setAttributes } from "./attributes.ts"
import { FileError, type FileRef } from "../../../ports/Files.ts"
import { makeFolder } from "./makeFolder.ts"
import { isRemote, openUncached, revalidate } from "./mounts.ts"
import { errorCode, isMissing } from "./nodeErrors.ts"
import { noteTemporaryFile, overwrite, pendingPath, rollBack, uniqueName, writeJournal } from "./pendingWrites.ts"
import { inTurn } from "./writeTurn.ts"
import { hasSameProperties } from "../windows/fileProperties.ts"
import { discard, whileHeld } from "../windows/heldFiles.ts"

/** Up to this size, a trip to the thread pool costs more than the reading or writing. */
export const SYNC_BYTES = 4 * 1024 * 1024

const SETGID_OR_GROUP_WRITE = 0o2020
const CANNOT_REPLACE = new Set(["EPERM", "EACCES", "EINVAL", "EBUSY", "EXDEV", "ENOTSUP", "ENOSYS"])

const fsync = promisify(fs.fsync)
const writeFile = promisify(fs.writeFile)

export const versionOf = (stats: fs.BigIntStats): string =>
  `${stats.dev}:${stats.ino}:${stats.size}:${stats.mtimeNs}:${stats.ctimeNs}`

export const statIfPresent = (path: string): fs.BigIntStats | undefined => {
  revalidate(path)
  try {
    return fs.statSync(path, { bigint: true, throwIfNoEntry: false })
  } catch (cause) {
    if (isMissing(cause)) return undefined
    throw cause
  }
}

export const requireVersion = (file: FileRef, expected: string | undefined): fs.BigIntStats | undefined => {
  const stats = statIfPresent(file.key)
  if ((stats && versionOf(stats)) !== expected) throw new FileError({ reason: "Changed", path: file.path })
  return stats
}

export const syncFolder = async (folder: string): Promise<void> => {
  let descriptor: number | undefined
  try {
    descriptor = fs.openSync(folder, "r")
    await fsync(descriptor)
  } catch {
    // Windows and some network file systems cannot sync a folder, and the change has been made by now.
  } finally {
    if (descriptor !== undefined) fs.closeSync(descriptor)
  }
}

/**
 * A temporary file outside the workspace cannot be left in it by a kill. But it has to be on the same device, and it
 * would miss what a folder hands down to the files made in it: a group, an access list or a security label.
 */
const canStage = (staged: string, folder: string): boolean => {
  if (process.platform !== "linux" || fs.existsSync("/sys/fs/selinux/enforce")) return false
  const { dev, mode } = fs.statSync(folder)
  if ((mode & SETGID_OR_GROUP_WRITE) !== 0 || dev !== fs.statSync(dirname(staged)).dev) return false
  return attributesOf(folder)?.size === 0
}

const copyOwner = (descriptor: number, old: fs.BigIntStats): void => {
  const { uid, gid } = fs.fstatSync(descriptor, { bigint: true })
  if (uid !== old.uid || gid !== old.gid) fs.fchownSync(descriptor, Number(old.uid), Number(old.gid))
}

/** Says whether the empty file `to` now has the access list and extended attributes of `from`. */
const copyAttributes = async (from: string, to: string): Promise<boolean> => {
  // There a new file gets them from its folder, as most old ones did.
  if (process.platform === "win32") return hasSameProperties(from, to)
  if (process.platform !== "darwin") {
    const attributes = attributesOf(from)
    return attributes !== undefined && setAttributes(to, attributes)
  }
  // On macOS an access list is not an attribute. Its own `cp` copies both, along with the content.
  const copied = await new Promise<boolean>((done) => execFile("/bin/cp", ["-p", from, to], (error) => done(!error)))
  fs.truncateSync(to)
  return copied
}

/** A link, unlike a rename, fails if somebody has made the file meanwhile. */
const publishNew = (temporary: string, file: FileRef): void => {
  try {
    fs.linkSync(temporary, file.key)
  } catch {
    // FAT and some shared folders have no links.
    requireVersion(file, undefined)
    return fs.renameSync(temporary, file.key)
  }
  discard(temporary)
}

const replaceThrough = async (
  temporary: string,
  file: FileRef,
  bytes: Uint8Array,
  old: fs.BigIntStats | undefined,
  mode: number | undefined,
): Promise<string> => {
  const descriptor = fs.openSync(temporary, "wx", mode === undefined ? 0o666 : 0o600)
  let isOpen = true
  try {
    if (old) copyOwner(descriptor, old)
    // A file that is leaving its package store cannot be overwritten instead.
    if (old && !(await copyAttributes(file.key, temporary)) && old.nlink === 1n) {
      throw Object.assign(new Error("its attributes cannot be copied"), { code: "ENOTSUP" })
    }
    if (bytes.length <= SYNC_BYTES) fs.writeFileSync(descriptor, bytes)
    else await writeFile(descriptor, bytes)
    if (mode !== undefined) fs.fchmodSync(descriptor, mode)
    await fsync(descriptor)
    // Windows settles a file's times when it is closed, and until then keeps some programs from opening it.
    if (process.platform === "win32") {
      isOpen = false
      fs.closeSync(descriptor)
    }
    const publish = (): string => {
      requireVersion(file, old && versionOf(old))
      if (old) fs.renameSync(temporary, file.key)
      else publishNew(temporary, file)
      if (!isOpen) return versionOf(fs.statSync(file.key, { bigint: true }))
      // FUSE may number the file anew under its new name.
      const published = isRemote(file.key) ? statIfPresent(file.key) : undefined
      return versionOf(published ?? fs.fstatSync(descriptor, { bigint: true }))
    }
    return await whileHeld("replace", () => inTurn(file.key, publish))
  } catch (cause) {
    discard(temporary)
    throw cause
  } finally {
    if (isOpen) fs.closeSync(descriptor)
  }
}

const replace = async (
  file: FileRef,
  bytes: Uint8Array,
  old: fs.BigIntStats | undefined,
  mode: number | undefined,
): Promise<string> => {
  const folder = dirname(file.key)
  const staged = pendingPath("staged")
  try {
    if (canStage(staged, folder)) return await replaceThrough(staged, file, bytes, old, mode)
  } catch (cause) {
    // Two mounts of one device pass for the same, yet nothing can be renamed from one to the other.
    if (errorCode(cause) !== "EXDEV") throw cause
  }
  const beside = join(folder, `.belay-${uniqueName()}.tmp`)
  const note = noteTemporaryFile(beside)
  try {
    return await replaceThrough(beside, file, bytes, old, mode)
  } finally {
    discard(note)
  }
}

const contentOf = (path: string): Buffer => {
  const descriptor = openUncached(path)
  try {
    return fs.readFileSync(descriptor)
  } finally {
    fs.closeSync(descriptor)
  }
}

const overwriteUnderJournal = (file: FileRef, bytes: Uint8Array, expected: string): string => {
  const journal = { path: file.key, before: contentOf(file.key), after: bytes }
  const entry = writeJournal(journal)
  try {
    requireVersion(file, expected)
    overwrite(file.key, bytes)
  } catch (cause) {
    if (!(cause instanceof FileError)) rollBack(journal)
    discard(entry)
    throw cause
  }
  discard(entry)
  revalidate(file.key)
  return versionOf(fs.statSync(file.key, { bigint: true }))
}

const overwriteInPlace = async (file: FileRef, bytes: Uint8Array, expected: string): Promise<string> =>
  whileHeld("open", () => inTurn(file.key, () => overwriteUnderJournal(file, bytes, expected)))

/**
 * Gives the new version. `file.key` is a real path, so the symbolic links that lead to it stay as they are. Hard links
 * stay joined, except to a dependency: its other names are in a package store, and in every project that uses it.
 */
export const writeLocal = async (
  file: FileRef,
  bytes: Uint8Array,
  expected: string | undefined,
  isDependency: (file: FileRef) => boolean,
  modeIfNew?: number,
): Promise<string> => {
  const old = requireVersion(file, expected)
  const isLinked = old !== undefined && old.nlink > 1n
  if (isLinked && !isDependency(file)) return overwriteInPlace(file, bytes, versionOf(old))
  if (!old) makeFolder(dirname(file.key))
  try {
    const version = await replace(file, bytes, old, old ? Number(old.mode) & 0o7777 : modeIfNew)
    await syncFolder(dirname(file.key))
    return version
  } catch (cause) {
    if (!old || !CANNOT_REPLACE.has(errorCode(cause))) throw cause
    if (!isLinked) return overwriteInPlace(file, bytes, versionOf(old))
    const detail = "It is hard-linked to a package store, and cannot be replaced by a copy. Ask the user to patch it."
    throw new FileError({ reason: "Denied", path: file.path, detail })
  }
}
