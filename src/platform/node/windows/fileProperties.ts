/** What a file has on Windows besides its content, and would lose if another were renamed over it. Node cannot ask. */
import { createRequire } from "node:module"
import { toNamespacedPath } from "node:path"

type SystemCall = (...args: Array<unknown>) => number | bigint
type Koffi = { load(library: string): { func(declaration: string): SystemCall } }

const OWNER_GROUP_ACCESS_AND_LABEL = 0x17
/** The most that an access list can take, twice, and the rest of a security descriptor. */
const MAX_SECURITY_BYTES = 140_000
const STREAM_RECORD_BYTES = 600
/** These two only say whether the file has changed since the last backup. */
const ARCHIVE_OR_NORMAL = 0xa0
const HIDDEN = 0x2
const NO_HANDLE = -1

/** The addon is optional. It is koffi's binary alone, since the package around it has an install script. */
const bind = () => {
  const koffi: Koffi = createRequire(import.meta.url)(`@koromix/koffi-win32-${process.arch}`)
  const [kernel, security] = [koffi.load("kernel32.dll"), koffi.load("advapi32.dll")]
  return {
    getSecurity: security.func("int GetFileSecurityW(str16, uint32_t, void *, uint32_t, void *)"),
    getFlags: kernel.func("uint32_t GetFileAttributesW(str16)"),
    firstStream: kernel.func("intptr_t FindFirstStreamW(str16, int, void *, uint32_t)"),
    nextStream: kernel.func("int FindNextStreamW(intptr_t, void *)"),
    closeSearch: kernel.func("int FindClose(intptr_t)"),
  }
}

type System = ReturnType<typeof bind>

let loaded: { system?: System } | undefined

const systemCalls = (): System | undefined => {
  try {
    loaded ??= { system: bind() }
  } catch {
    loaded = {}
  }
  return loaded.system
}

const securityOf = (system: System, path: string): Buffer | undefined => {
  const [descriptor, length] = [Buffer.alloc(MAX_SECURITY_BYTES), new Uint32Array(1)]
  return system.getSecurity(path, OWNER_GROUP_ACCESS_AND_LABEL, descriptor, descriptor.length, length)
    ? descriptor
    : undefined
}

/** The first stream is the content. A download has another, which says where it came from. */
const hasOtherStreams = (system: System, path: string): boolean => {
  const record = Buffer.alloc(STREAM_RECORD_BYTES)
  const search = system.firstStream(path, 0, record, 0)
  if (Number(search) === NO_HANDLE) return false
  const hasNext = system.nextStream(search, record) !== 0
  system.closeSearch(search)
  return hasNext
}

/** Whether `old` is known to have no owner, access list, stream or flag, such as hidden, that `fresh` lacks. */
export const hasSameProperties = (old: string, fresh: string): boolean => {
  const system = systemCalls()
  if (!system) return false
  const [before, after] = [toNamespacedPath(old), toNamespacedPath(fresh)]
  // Samba and Wine report a name that starts with a dot as hidden, but only for as long as the file has that name.
  const differing = Number(system.getFlags(before)) ^ (Number(system.getFlags(after)) & ~HIDDEN)
  if ((differing & ~ARCHIVE_OR_NORMAL) !== 0) return false
  const [had, has] = [securityOf(system, before), securityOf(system, after)]
  return had !== undefined && has !== undefined && had.equals(has) && !hasOtherStreams(system, before)
}
