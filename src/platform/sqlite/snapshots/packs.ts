/**
 * File contents, compressed with Zstandard in packs. Setting up the compressor costs more than compressing a small
 * file, and files that are packed together compress better.
 */
import * as Effect from "effect/Effect"
import type { SqlClient } from "effect/sql/SqlClient"
import { promisify } from "node:util"
import * as zlib from "node:zlib"
import { digestOf } from "../../../text/Document.ts"
import { insertRows } from "./insertRows.ts"

export const PACK_TABLES = [
  "create table packs (id integer primary key autoincrement, bytes blob not null)",
  // `start` and `length` are in the unpacked bytes. `size` is the content's share of the packed ones.
  `create table contents (
    hash text primary key, pack integer not null, start integer not null, length integer not null, size integer not null
  ) without rowid`,
  "create index contents_by_pack on contents (pack)",
]

/** Reading one file unpacks this much. A larger file has a pack of its own. */
const PACK_BYTES = 256 * 1024
/** Up to this size, a trip to the thread pool costs more than compressing. */
const SYNC_BYTES = 64 * 1024

type Content = readonly [hash: string, bytes: Uint8Array]

export interface Pack {
  readonly contents: ReadonlyArray<Content>
  readonly bytes: Buffer
}

const joined = (contents: ReadonlyArray<Content>): Buffer => Buffer.concat(contents.map(([, bytes]) => bytes))

const optionsFor = ({ length }: Buffer): zlib.ZstdOptions => ({
  params: { [zlib.constants.ZSTD_c_compressionLevel]: 1 },
  pledgedSrcSize: length,
  // Each chunk of output is another trip to the thread pool.
  chunkSize: Math.max(1024, length >> 1),
})

const packNow = (contents: ReadonlyArray<Content>, raw = joined(contents)): Pack => ({
  contents,
  bytes: zlib.zstdCompressSync(raw, optionsFor(raw)),
})

const pack = async (contents: ReadonlyArray<Content>): Promise<Pack> => {
  const raw = joined(contents)
  if (raw.length <= SYNC_BYTES) return packNow(contents, raw)
  return { contents, bytes: await promisify(zlib.zstdCompress)(raw, optionsFor(raw)) }
}

export const makePacks = (contents: Iterable<Content>): Effect.Effect<Array<Pack>> => {
  const groups: Array<Array<Content>> = []
  let room = -1
  for (const content of contents) {
    if (content[1].length > room) [room] = [PACK_BYTES, groups.push([])]
    groups.at(-1)!.push(content)
    room -= content[1].length
  }
  return Effect.promise(() => Promise.all(groups.map(pack)))
}

export const insertPack = Effect.fnUntraced(function* (sql: SqlClient, { contents, bytes }: Pack) {
  const [{ id }] = (yield* sql`insert into packs (bytes) values (${bytes}) returning id`) as [{ id: number }]
  const ratio = bytes.length / (contents.reduce((sum, [, { length }]) => sum + length, 0) || 1)
  let end = 0
  const rows = contents.map(([hash, { length }]) => [
    hash,
    id,
    (end += length) - length,
    length,
    Math.ceil(length * ratio),
  ])
  yield* insertRows(sql, "insert or ignore into contents", rows)
  yield* sql`delete from packs where id = ${id} and not exists (select 1 from contents where pack = ${id})`
})

interface Place {
  readonly hash: string
  readonly start: number
  readonly length: number
}

const unpack = Effect.fnUntraced(function* (sql: SqlClient, id: number) {
  const [row] = yield* sql<{ bytes: Uint8Array }>`select bytes from packs where id = ${id}`
  const inflate = Effect.try(() => zlib.zstdDecompressSync(row!.bytes, { chunkSize: PACK_BYTES }))
  const raw = yield* Effect.orElseSucceed(inflate, () => Buffer.of())
  return ({ start, length }: Place): Buffer => Buffer.from(raw.subarray(start, start + length))
})

/** `undefined` if it is gone or damaged. */
export const readContent = Effect.fnUntraced(function* (sql: SqlClient, hash: string) {
  const [place] = yield* sql<Place & { pack: number }>`select * from contents where hash = ${hash}`
  const bytes = place && (yield* unpack(sql, place.pack))(place)
  return bytes && digestOf(bytes) === hash ? bytes : undefined
})

/** Makes a pack again without these contents. One that a tool's write has named meanwhile stays. */
export const repack = Effect.fnUntraced(function* (sql: SqlClient, id: number, without: ReadonlyArray<string>) {
  yield* sql`delete from contents where hash in (select value from json_each(${JSON.stringify(without)}))
    and not exists (select 1 from writes where instr(record, cast(hash as blob)))`
  const left = yield* sql<Place>`delete from contents where pack = ${id} returning hash, start, length`
  const bytesAt = left.length > 0 ? yield* unpack(sql, id) : undefined
  yield* sql`delete from packs where id = ${id}`
  if (bytesAt) yield* insertPack(sql, packNow(left.map((place) => [place.hash, bytesAt(place)])))
})
