/**
 * Keeps an index between processes. It is only ever a shortcut: a file that is missing, damaged or in another format
 * counts as empty, and a failure to write one is ignored. It holds hashes, names and what manifests say,
 * never the text of a file.
 */
import * as Effect from "effect/Effect"
import { randomUUID } from "node:crypto"
import * as fs from "node:fs/promises"
import { dirname, join } from "node:path"
import { deserialize, serialize } from "node:v8"
import { crc32 } from "node:zlib"
import { makeFolder } from "../../platform/node/files/makeFolder.ts"
import type { FileFacts } from "./facts.ts"
import { emptyIndex, type FolderIndex } from "./FolderIndex.ts"
import type { History } from "../scan/history.ts"
import type { Pace } from "../scan/pace.ts"

/** Raise it with any change to what facts, terms, definitions or history hold. It seeds each block's checksum. */
const FORMAT = 5
const FILES_PER_BLOCK = 500
const HEADER_BYTES = 8
const KEPT_INDEXES = 24

const toBlock = (value: unknown): Array<Buffer> => {
  const body = serialize(value)
  const header = Buffer.alloc(HEADER_BYTES)
  header.writeUInt32LE(body.length, 0)
  header.writeUInt32LE(crc32(body, FORMAT), 4)
  return [header, body]
}

const blockAt = (bytes: Buffer, at: number): { value: unknown; next: number } => {
  const next = at + HEADER_BYTES + bytes.readUInt32LE(at)
  const body = bytes.subarray(at + HEADER_BYTES, next)
  if (crc32(body, FORMAT) !== bytes.readUInt32LE(at + 4)) throw new Error("The checksum differs.")
  return { value: deserialize(body), next }
}

export const loadIndex = (file: string, pace: Pace): Effect.Effect<FolderIndex> =>
  Effect.gen(function* () {
    const bytes = yield* Effect.tryPromise(() => fs.readFile(file))
    const index = emptyIndex()
    for (let at = 0; at < bytes.length;) {
      const { value, next } = yield* Effect.try(() => blockAt(bytes, at))
      if (at === 0) index.history = value as History
      else for (const facts of value as Array<FileFacts>) index.files.set(facts.path, facts)
      at = next
      yield* pace
    }
    return index
  }).pipe(Effect.orElseSucceed(emptyIndex))

const removeOldest = async (folder: string): Promise<void> => {
  const files = (await fs.readdir(folder)).map((name) => join(folder, name))
  if (files.length <= KEPT_INDEXES) return
  const dated = await Promise.all(files.map(async (file) => ({ file, time: (await fs.stat(file)).mtimeMs })))
  for (const { file } of dated.sort((a, b) => b.time - a.time).slice(KEPT_INDEXES)) await fs.rm(file, { force: true })
}

const replaceFile = async (file: string, blocks: Iterable<Buffer>): Promise<void> => {
  const draft = `${file}.${randomUUID()}`
  makeFolder(dirname(file), 0o700)
  try {
    await fs.writeFile(draft, blocks, { mode: 0o600 })
    await fs.rename(draft, file)
  } finally {
    await fs.rm(draft, { force: true })
  }
  await removeOldest(dirname(file))
}

/** Made as they are written, so the event loop has a turn between them. */
function* blocksOf(index: FolderIndex): Generator<Buffer> {
  const files = Array.from(index.files.values())
  yield* toBlock(index.history)
  for (let from = 0; from < files.length; from += FILES_PER_BLOCK) {
    yield* toBlock(files.slice(from, from + FILES_PER_BLOCK))
  }
}

export const saveIndex = (file: string, index: FolderIndex): Promise<void> =>
  replaceFile(file, blocksOf(index)).catch(() => undefined)
