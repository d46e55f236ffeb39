/**
 * Network and FUSE mounts. Their files can change without this machine's kernel knowing, so it may answer from a stale
 * cache, and its file locks and shared memory do not reach whoever else has the files mounted.
 */
import { LRUCache } from "lru-cache"
import * as fs from "node:fs"
import { dirname } from "node:path"
import { isMissing } from "./nodeErrors.ts"
import { realPath } from "./localPaths.ts"

/** Linux's numbers for them, as `statfs` gives them. FUSE covers sshfs, virtiofs and rclone; 9p covers WSL's drives. */
const REMOTE_TYPES = {
  afs: 0x6b414653,
  beegfs: 0x19830326,
  ceph: 0x00c36400,
  cifs: 0xff534d42,
  coda: 0x73757245,
  fuse: 0x65735546,
  gfs2: 0x01161970,
  gpfs: 0x47504653,
  lustre: 0x0bd00bd0,
  nfs: 0x6969,
  ocfs2: 0x7461636f,
  openafs: 0x5346414f,
  orangefs: 0x20030528,
  panfs: 0xaad7aaea,
  parallels: 0x7c7c6673,
  smb: 0x517b,
  smb2: 0xfe534d42,
  v9fs: 0x01021997,
  virtualbox: 0x786f4256,
  vmware: 0xbacbacbc,
  weka: 0x18031977,
}

export type Mount = "local" | "other" | keyof typeof REMOTE_TYPES

const MOUNT_BY_TYPE = new Map(Object.entries(REMOTE_TYPES).map(([name, type]) => [type, name as Mount]))

const typeAt = (path: string): number => Number(BigInt.asUintN(32, fs.statfsSync(path, { bigint: true }).type))

const askSystem = (path: string): Mount => {
  if (process.platform === "linux") return MOUNT_BY_TYPE.get(typeAt(path)) ?? "local"
  // The real path of a mapped drive is `\\server\share`.
  if (process.platform === "win32") return realPath(path).startsWith("\\\\") ? "other" : "local"
  // macOS numbers file systems in the order that they load, so only the system disk's own kind is known to be local.
  return typeAt(path) === typeAt("/") ? "local" : "other"
}

/** One call asks about one path several times. */
const recent = new LRUCache<string, Mount>({ max: 512, ttl: 1000, ttlResolution: 0 })

/** The kind of mount that `path` is on, or would be made on. One that will not say is not taken for local. */
export const mountOf = (path: string): Mount => {
  let mount = recent.get(path)
  if (mount) return mount
  try {
    mount = askSystem(path)
  } catch (cause) {
    const askParent = (isMissing(cause) || !fs.existsSync(path)) && dirname(path) !== path
    mount = askParent ? mountOf(dirname(path)) : "other"
  }
  recent.set(path, mount)
  return mount
}

export const isRemote = (path: string): boolean => mountOf(path) !== "local"

const READ = fs.constants.O_RDONLY | fs.constants.O_NONBLOCK

/** Makes the next `stat` of `path` tell what the server has now, also of a file that was just made or removed there. */
export const revalidate = (path: string): void => {
  if (!isRemote(path)) return
  try {
    // NFS, SMB and sshfs ask the server when a file is opened. Opening a FIFO or a device would disturb its users.
    if (fs.statSync(path).isFile()) fs.closeSync(fs.openSync(path, READ))
  } catch {
    // The caller's own use of the path reports what is wrong with it.
  }
  try {
    // FUSE asks only for a name that is about to be created. This creates none: a folder can never be hard-linked.
    if (process.platform === "linux") fs.linkSync("/", path)
  } catch {
    // It always fails, having looked the name up.
  }
}

/**
 * Opens a file for reading, past the pages that a FUSE mount may keep from one open to the next. Without `O_NONBLOCK`,
 * opening a FIFO would wait for a writer.
 */
export const openUncached = (path: string, flags = 0): number => {
  if (mountOf(path) !== "fuse") return fs.openSync(path, READ | flags)
  let descriptor: number | undefined
  try {
    descriptor = fs.openSync(path, READ | flags | fs.constants.O_DIRECT)
    // Some servers take direct reads only in whole blocks.
    fs.readSync(descriptor, Buffer.alloc(1), 0, 1, 1)
    return descriptor
  } catch {
    if (descriptor !== undefined) fs.closeSync(descriptor)
    return fs.openSync(path, READ | flags)
  }
}
