/** A ledger's rows in the runtime store. A read adds only what it showed, so paging a large file stays linear. */
import * as Effect from "effect/Effect"
import type { SqlClient } from "effect/sql/SqlClient"
import { asBuffer, digestOf, type Document } from "../../text/Document.ts"
import { pack, toInts, unpack } from "../../text/records.ts"
import { emptyMarks, type Marks, type Span } from "../../hashline/ledger/View.ts"

export interface StoredView extends Marks {
  readonly key: string
  readonly digest: string
  readonly encoding: string | undefined
}

export interface AgentRow {
  readonly agent: string
  readonly family: string | null
  readonly salt: number
  readonly revision: string
  readonly used: number
  readonly withdrawn: Uint8Array
}

export const packAnchors = (anchors: Iterable<number>): Buffer => pack([Int32Array.from(anchors)])

export const unpackAnchors = (record: unknown): Int32Array | undefined => {
  const parts = unpack(record)
  return parts && toInts(parts[0])
}

const packView = (
  { key, digest, encoding, cells, gone, shownIndentation }: StoredView,
  span: Span | undefined,
): Buffer => {
  const { start, end } = span ?? { start: 0, end: cells.length }
  const pairs: Array<number> = []
  for (let line = start; line < end; line++) if (cells[line] !== 0) pairs.push(line, cells[line]!)
  const lost = span ? [] : [...gone].flat()
  return pack([
    key,
    digest,
    encoding ?? "",
    Int32Array.of(cells.length, start, end),
    new Int32Array(pairs),
    new Int32Array(lost),
    new Int32Array(span ? [] : [...shownIndentation].flat()),
  ])
}

export const loadAgent = (sql: SqlClient, agent: string) =>
  Effect.map(sql<AgentRow>`select * from agents where agent = ${agent}`, ([row]) => row)

export const loadRevision = (sql: SqlClient, agent: string) =>
  Effect.map(sql<{ revision: string }>`select revision from agents where agent = ${agent}`, ([row]) => row?.revision)

export const saveAgent = (sql: SqlClient, { agent, family, salt, revision, used, withdrawn }: AgentRow) =>
  sql`insert or replace into agents values (${agent}, ${family}, ${salt}, ${revision}, ${used}, ${withdrawn})`

/** The anchors given to `agent`, in batches; `undefined` for a batch that is damaged. */
export const loadIssued = (sql: SqlClient, agent: string) =>
  Effect.map(sql`select record from issued where agent = ${agent}`, (rows) =>
    rows.map((row) => unpackAnchors(row.record)),
  )

export const saveIssued = (sql: SqlClient, agent: string, anchors: ReadonlyArray<number>) =>
  sql`insert into issued (agent, record) values (${agent}, ${packAnchors(anchors)})`

export const forgetAgent = Effect.fnUntraced(function* (sql: SqlClient, agent: string) {
  yield* sql`delete from agents where agent = ${agent}`
  yield* sql`delete from issued where agent = ${agent}`
  yield* sql`delete from views where agent = ${agent}`
})

/** The files of which `agent` has a view. */
export const loadFiles = (sql: SqlClient, agent: string) =>
  Effect.map(sql<{ file: string }>`select distinct file from views where agent = ${agent}`, (rows) =>
    rows.map(({ file }) => file),
  )

/** `undefined` also where any part of the view is damaged. */
export const loadView = Effect.fnUntraced(function* (sql: SqlClient, agent: string, key: string) {
  let view: StoredView | undefined
  for (const { record } of yield* sql`select record from views where agent = ${agent} and file = ${key} order by id`) {
    const [file, digestPart, encoding, head, pairsPart, lostPart, depthsPart] = unpack(record) ?? []
    if (String(file) !== key) return undefined
    const digest = String(digestPart)
    const [[length = 0, start, end], pairs, lost] = [toInts(head), toInts(pairsPart), toInts(lostPart)]
    if (view?.digest !== digest || view.cells.length !== length) {
      view = { key, digest, encoding: String(encoding) || undefined, ...emptyMarks(length - 1) }
    }
    view.cells.fill(0, start, end)
    for (let at = 0; at < pairs.length; at += 2) view.cells[pairs[at]!] = pairs[at + 1]!
    for (let at = 0; at < lost.length; at += 2) view.gone.set(lost[at]!, lost[at + 1]!)
    const depths = toInts(depthsPart)
    for (let at = 0; at < depths.length; at += 2) view.shownIndentation.set(depths[at]!, depths[at + 1]!)
  }
  return view
})

export const saveView = Effect.fnUntraced(function* (sql: SqlClient, agent: string, view: StoredView, span?: Span) {
  const record = packView(view, span)
  if (!span) yield* sql`delete from views where agent = ${agent} and file = ${view.key}`
  yield* sql`insert into views (agent, file, digest, record) values (${agent}, ${view.key}, ${view.digest}, ${record})`
})

export const loadBaseline = Effect.fnUntraced(function* (sql: SqlClient, digest: string) {
  const [row] = yield* sql`select bytes from baselines where digest = ${digest}`
  return row?.bytes instanceof Uint8Array && digestOf(row.bytes) === digest ? asBuffer(row.bytes) : undefined
})

/** Adds `documents`, and removes the baselines that no view refers to any more. */
export const saveBaselines = Effect.fnUntraced(function* (sql: SqlClient, documents: Iterable<Document>) {
  yield* sql`delete from baselines where not exists (select 1 from views where views.digest = baselines.digest)`
  for (const { digest, raw } of documents) {
    const stored = yield* sql`select 1 from baselines where digest = ${digest}`
    if (stored.length === 0) yield* sql`insert into baselines values (${digest}, ${raw.length}, ${raw})`
  }
})
