/**
 * Reading straight from the disk, where `ctx.fs` would give the same answers. It saves a trip to the thread pool for
 * each stat, a stream for each read, and a stat for each entry of a folder.
 */
import type { FilesService } from "../../../src/ports/Files.ts"
import * as NodeFiles from "../../../src/platform/node/files/NodeFiles.ts"
import type { HostFs } from "../host/index.ts"

export type Reads = Pick<FilesService, "resolve" | "stat" | "read" | "stream" | "list" | "hasAttributes">

/**
 * True of DSH's own two local file systems, which never fence reads, while their version tokens are the same as ours.
 * A subclass, or an instance that another plugin has patched, may keep its files elsewhere or hide some.
 */
export const isStockLocal = async (fs: HostFs): Promise<boolean> => {
  if (!/^(Local|Sandboxed)FileSystem$/.test(fs.constructor.name)) return false
  const sample = await fs.resolve(process.execPath, {})
  const info = NodeFiles.infoAt(sample.targetKey)
  return info !== undefined && (await fs.stat(sample))?.version === info.version
}

const READ_METHODS = ["resolve", "stat", "readText", "readBytes", "streamText", "listDir"]

export const isPatched = (fs: HostFs): boolean => READ_METHODS.some((method) => Object.hasOwn(fs, method))

/** With no recovery, which here would be a write outside the sandbox. */
export const localReads = (root: string): Reads => {
  const { resolve, stat, read, stream, list, hasAttributes } = NodeFiles.make({
    roots: [root],
    unconfined: true,
    recovers: false,
  })
  return { resolve, stat, read, stream, list, hasAttributes }
}
