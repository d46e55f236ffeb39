/** The ports other than the stores, with nothing on disk. */
import * as Layer from "effect/Layer"
import * as MemoryDisk from "../platform/memory/MemoryDisk.ts"
import * as MemoryGit from "../platform/memory/MemoryGit.ts"
import * as MemoryLocks from "../platform/memory/MemoryLocks.ts"
import * as MemoryMapIndexStore from "../platform/memory/MemoryMapIndexStore.ts"
import * as ParserProcess from "../platform/node/ParserProcess.ts"
import * as FilesSearch from "../platform/memory/FilesSearch.ts"

export const memorySystem = Layer.mergeAll(
  FilesSearch.layer,
  MemoryDisk.layer,
  MemoryGit.layer,
  MemoryLocks.layer,
  MemoryMapIndexStore.layer,
  ParserProcess.layer,
)
