/**
 * An index as it is stored. One that is damaged or in another format counts as empty. It holds hashes, names and what
 * manifests say, never the text of a file.
 */
import * as Effect from "effect/Effect"
import { deserialize, serialize } from "node:v8"
import { lengthOf, seal, unseal, WORD } from "../../text/records.ts"
import type { FileFacts } from "./facts.ts"
import { emptyIndex, type FolderIndex } from "./FolderIndex.ts"
import type { History } from "../scan/history.ts"
import type { Pace } from "../../walk/pace.ts"

/** Raise it with any change to what facts, terms, definitions or history hold. It seeds each block's checksum. */
const FORMAT = 6
const FILES_PER_BLOCK = 500

const toBlock = (value: unknown): Array<Buffer> => {
  const body = serialize(value)
  return [lengthOf(body), seal([body], FORMAT)]
}

const blockAt = (bytes: Buffer, at: number): { value: unknown; next: number } => {
  const next = at + 2 * WORD + bytes.readUInt32LE(at)
  const body = unseal(bytes.subarray(at + WORD, next), FORMAT)
  if (!body) throw new Error("The checksum differs.")
  return { value: deserialize(body), next }
}

export const decodeIndex = (bytes: Buffer, pace: Pace): Effect.Effect<FolderIndex> =>
  Effect.gen(function* () {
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

/** Made as they are written, so the event loop has a turn between them. */
export function* encodeIndex(index: FolderIndex): Generator<Buffer> {
  const files = Array.from(index.files.values())
  yield* toBlock(index.history)
  for (let from = 0; from < files.length; from += FILES_PER_BLOCK) {
    yield* toBlock(files.slice(from, from + FILES_PER_BLOCK))
  }
}
