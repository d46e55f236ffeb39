/**
 * An index as it is stored. One that is damaged or in another format counts as empty. It holds hashes, names and what
 * manifests say, never the text of a file. A command loads it on every run, so the bulk of it, which is terms and
 * definitions, is used where it lies in the loaded bytes.
 */
import * as Effect from "effect/Effect"
import { lengthOf, seal, unseal, WORD } from "../../text/records.ts"
import type { FileFacts } from "./facts.ts"
import { emptyIndex, type FolderIndex } from "./FolderIndex.ts"
import type { Pace } from "../../walk/pace.ts"

/**
 * Raise it with any change to what facts, terms, definitions or history hold, to what a walk skips, or to how an
 * analysis is made, weights included. It seeds each block's checksum.
 */
const FORMAT = 8
const FILES_PER_BLOCK = 1000
const ABSENT = -1

/** With spaces up to a whole number of words, so that the terms after it can be read as numbers in place. */
const paddedJson = (value: unknown): Buffer => {
  const json = JSON.stringify(value)
  return Buffer.from(json + " ".repeat(-Buffer.byteLength(json) & (WORD - 1)))
}

/** A block is its length, a checksum, the length of its JSON, the JSON, and the bytes that this refers to. */
const toBlock = (value: unknown, bytes: ReadonlyArray<Uint8Array> = []): Array<Buffer> => {
  const json = paddedJson(value)
  const sealed = seal([lengthOf(json), json, ...bytes], FORMAT)
  return [lengthOf(sealed), sealed]
}

const blockAt = (bytes: Buffer, at: number): { value: unknown; rest: Buffer; next: number } => {
  const next = at + WORD + bytes.readUInt32LE(at)
  const body = unseal(bytes.subarray(at + WORD, next), FORMAT)
  if (!body) throw new Error("The checksum differs.")
  const jsonEnd = WORD + body.readUInt32LE(0)
  return { value: JSON.parse(body.toString("utf8", WORD, jsonEnd)), rest: body.subarray(jsonEnd), next }
}

const headOf = ({ history, walk }: FolderIndex) => ({
  history: { ...history, commits: history.commits.map((commit) => ({ ...commit, subject: [...commit.subject] })) },
  walk: walk && { ...walk, listing: { ...walk.listing, atPackageTops: [...walk.listing.atPackageTops] } },
})

const readHead = (index: FolderIndex, { history, walk }: ReturnType<typeof headOf>): void => {
  const commits = history.commits.map(({ age, subject, paths }) => ({ age, subject: new Uint32Array(subject), paths }))
  index.history = { ...history, commits }
  index.walk = walk && { ...walk, listing: { ...walk.listing, atPackageTops: new Set(walk.listing.atPackageTops) } }
}

const FIELDS = [
  "path",
  "version",
  "size",
  "dropped",
  "language",
  "kind",
  "lines",
  "fanOut",
  "hasMain",
  "manifest",
  "nameTerms",
] as const

/** A list for each field, in which JSON has `null` for `undefined`. `terms` and `definitions` are lengths in bytes. */
type Columns = { [Field in (typeof FIELDS)[number]]: Array<FileFacts[Field]> } & Record<
  "terms" | "definitions",
  Array<number>
>

const filesBlock = (files: ReadonlyArray<FileFacts>): Array<Buffer> => {
  const terms = files.map(({ terms: own }) => own && new Uint8Array(own.buffer, own.byteOffset, own.byteLength))
  const definitions = files.map(({ definitions: own }) => (!own || own instanceof Uint8Array ? own : paddedJson(own)))
  const lengths = (parts: ReadonlyArray<Uint8Array | undefined>) => parts.map((part) => part?.length ?? ABSENT)
  const columns = Object.fromEntries(FIELDS.map((field) => [field, files.map((file) => file[field])]))
  const bytes = files.flatMap((_, at) => [terms[at], definitions[at]].filter((part) => part !== undefined))
  return toBlock({ ...columns, terms: lengths(terms), definitions: lengths(definitions) }, bytes)
}

const readFiles = ({ files }: FolderIndex, columns: Columns, { buffer, byteOffset }: Buffer): void => {
  let offset = byteOffset
  columns.path.forEach((path, at) => {
    const [termBytes, definitionBytes] = [columns.terms[at]!, columns.definitions[at]!]
    const definitionsAt = offset + Math.max(0, termBytes)
    files.set(path, {
      path,
      version: columns.version[at] ?? undefined,
      size: columns.size[at]!,
      dropped: columns.dropped[at] ?? undefined,
      language: columns.language[at]!,
      kind: columns.kind[at]!,
      lines: columns.lines[at]!,
      fanOut: columns.fanOut[at]!,
      hasMain: columns.hasMain[at]!,
      manifest: columns.manifest[at] ?? undefined,
      terms: termBytes === ABSENT ? undefined : new Uint32Array(buffer, offset, termBytes / WORD),
      nameTerms: columns.nameTerms[at]!,
      definitions: definitionBytes === ABSENT ? undefined : new Uint8Array(buffer, definitionsAt, definitionBytes),
    })
    offset = definitionsAt + Math.max(0, definitionBytes)
  })
}

/** With each file as its place in `files`. An analysis of files or commits that have since changed is not kept. */
const storedAnalysis = ({ analysis, history }: FolderIndex, files: ReadonlyArray<FileFacts>) => {
  const places = new Map<FileFacts, number>()
  files.forEach((file, place) => places.set(file, place))
  if (analysis?.history !== history || !analysis.files.every((file) => places.has(file))) return undefined
  const placeOf = (file: FileFacts): number => places.get(file)!
  return {
    files: analysis.files.map(placeOf),
    configs: analysis.configs.map(placeOf),
    entryPoints: Array.from(analysis.entryPoints, ([file, evidence]) => [placeOf(file), evidence] as const),
    folders: analysis.folders,
  }
}

type StoredAnalysis = NonNullable<ReturnType<typeof storedAnalysis>>

const readAnalysis = (index: FolderIndex, stored: StoredAnalysis, importance: Buffer): void => {
  const all = Array.from(index.files.values())
  index.analysis = {
    history: index.history,
    files: stored.files.map((place) => all[place]!),
    configs: stored.configs.map((place) => all[place]!),
    entryPoints: new Map(stored.entryPoints.map(([place, evidence]) => [all[place]!, evidence])),
    importance: new Float64Array(new Uint8Array(importance).buffer),
    folders: stored.folders,
  }
}

export const decodeIndex = (bytes: Buffer, pace: Pace): Effect.Effect<FolderIndex> =>
  Effect.gen(function* () {
    const index = emptyIndex()
    const readBlock = (at: number): number => {
      const { value, rest, next } = blockAt(bytes, at)
      if (at === 0) readHead(index, value as ReturnType<typeof headOf>)
      else if ("folders" in (value as object)) readAnalysis(index, value as StoredAnalysis, rest)
      else readFiles(index, value as Columns, rest)
      return next
    }
    for (let at = 0; at < bytes.length;) {
      at = yield* Effect.try(() => readBlock(at))
      yield* pace
    }
    return index
  }).pipe(Effect.orElseSucceed(emptyIndex))

/** Made as they are written, so the event loop has a turn between them. */
export function* encodeIndex(index: FolderIndex): Generator<Buffer> {
  const files = Array.from(index.files.values())
  // A map may change the index while it is being written, so all that must agree is taken first.
  const [head, analysis, importance] = [headOf(index), storedAnalysis(index, files), index.analysis?.importance]
  yield* toBlock(head)
  for (let from = 0; from < files.length; from += FILES_PER_BLOCK)
    yield* filesBlock(files.slice(from, from + FILES_PER_BLOCK))
  if (analysis) yield* toBlock(analysis, [new Uint8Array(importance!.buffer)])
}
