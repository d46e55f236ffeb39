/** Ledgers in the runtime store. A read adds a row for only what it showed, so paging a large file stays linear. */
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type { SqlClient } from "effect/sql/SqlClient"
import { type Baseline, type LedgerChange, LedgerStore, type StoredView } from "../../ports/stores/LedgerStore.ts"
import { HOT_PATH } from "../../ports/spans.ts"
import { Settings } from "../../settings/Settings.ts"
import { shrunk, unshrunk } from "../../text/bytes.ts"
import { asBuffer, digestOf } from "../../text/Document.ts"
import { pack, toInts, unpack } from "../../text/records.ts"
import { RuntimeStore } from "./RuntimeStore.ts"

const packAnchors = (anchors: Iterable<number>): Buffer => pack([Int32Array.from(anchors)])

const unpackAnchors = (record: unknown): Int32Array | undefined => {
  const parts = unpack(record)
  return parts && toInts(parts[0])
}

const packView = ({ view, span }: LedgerChange["views"][number]): Buffer => {
  const { key, digest, encoding, cells, gone, shownIndentation } = view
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

/** The anchors given to `agent`, in batches; `undefined` for a batch that is damaged. */
const loadIssued = (sql: SqlClient, agent: string) =>
  Effect.map(sql`select record from issued where agent = ${agent}`, (rows) =>
    rows.map((row) => unpackAnchors(row.record)),
  )

const saveIssued = (sql: SqlClient, agent: string, anchors: ReadonlyArray<number>) =>
  Effect.asVoid(sql`insert into issued (agent, record) values (${agent}, ${packAnchors(anchors)})`)

/** `undefined` also where any of its anchors are damaged. */
const loadLedger = Effect.fnUntraced(function* (sql: SqlClient, agent: string) {
  const [row] = yield* sql<{ salt: number; revision: string; withdrawn: unknown }>`
    select * from agents where agent = ${agent}`
  const withdrawn = unpackAnchors(row?.withdrawn)
  if (!row || !withdrawn) return undefined
  const anchors = yield* loadIssued(sql, agent)
  if (!anchors.every((batch) => batch !== undefined)) return undefined
  const files = yield* sql<{ file: string }>`select distinct file from views where agent = ${agent}`
  return { salt: row.salt, revision: row.revision, withdrawn, anchors, files: files.map(({ file }) => file) }
})

/** `undefined` also where any part of the view is damaged. */
const loadView = Effect.fnUntraced(function* (sql: SqlClient, agent: string, key: string) {
  let view: StoredView | undefined
  for (const { record } of yield* sql`select record from views where agent = ${agent} and file = ${key} order by id`) {
    const [file, digestPart, encoding, head, pairsPart, lostPart, depthsPart] = unpack(record) ?? []
    if (String(file) !== key) return undefined
    const digest = String(digestPart)
    const [[length = 0, start, end], pairs, lost] = [toInts(head), toInts(pairsPart), toInts(lostPart)]
    if (view?.digest !== digest || view.cells.length !== length) {
      const marks = { cells: new Int32Array(length), gone: new Map(), shownIndentation: new Map() }
      view = { key, digest, encoding: String(encoding) || undefined, ...marks }
    }
    view.cells.fill(0, start, end)
    for (let at = 0; at < pairs.length; at += 2) view.cells[pairs[at]!] = pairs[at + 1]!
    for (let at = 0; at < lost.length; at += 2) view.gone.set(lost[at]!, lost[at + 1]!)
    const depths = toInts(depthsPart)
    for (let at = 0; at < depths.length; at += 2) view.shownIndentation.set(depths[at]!, depths[at + 1]!)
  }
  return view
})

const loadWithViews = Effect.fnUntraced(function* (sql: SqlClient, agent: string) {
  const ledger = yield* loadLedger(sql, agent)
  const views = yield* Effect.forEach(ledger?.files ?? [], (key) => loadView(sql, agent, key))
  return ledger && { ...ledger, views: views.filter((view) => view !== undefined) }
})

const loadFamily = Effect.fnUntraced(function* (sql: SqlClient, family: string, limit: (time: number) => number) {
  const members = yield* sql<{ agent: string; used: number }>`
    select agent, used from agents where family = ${family} order by used desc`
  const found: Array<Int32Array> = []
  let count = 0
  for (const { agent, used } of members) {
    if (count > limit(used)) break
    for (const batch of yield* loadIssued(sql, agent)) {
      if (batch) found.push(batch)
      count += batch?.length ?? 0
    }
  }
  return found
})

const save = Effect.fnUntraced(function* (sql: SqlClient, agent: string, change: LedgerChange) {
  const { isNew, family = null, salt, revision, time, allAnchors, views } = change
  // The views of an agent that outlived its store still hold old anchors, which must never be given out again.
  const wasLost = allAnchors && (yield* sql`select 1 from agents where agent = ${agent}`).length === 0
  const anchors = wasLost ? allAnchors() : change.anchors
  if (isNew) {
    yield* sql`delete from issued where agent = ${agent}`
    yield* sql`delete from views where agent = ${agent}`
  }
  const withdrawn = packAnchors(change.withdrawn)
  yield* sql`insert or replace into agents values (${agent}, ${family}, ${salt}, ${revision}, ${time}, ${withdrawn})`
  if (anchors.length > 0) yield* saveIssued(sql, agent, anchors)
  for (const changed of views) {
    const { key, digest } = changed.view
    if (!changed.span) yield* sql`delete from views where agent = ${agent} and file = ${key}`
    yield* sql`insert into views (agent, file, digest, record) values (${agent}, ${key}, ${digest}, ${packView(changed)})`
  }
})

const loadBaseline = Effect.fnUntraced(function* (sql: SqlClient, digest: string) {
  const [row] = yield* sql<{
    size: number
    bytes: Uint8Array
  }>`select size, bytes from baselines where digest = ${digest}`
  const raw =
    row &&
    (yield* Effect.orElseSucceed(
      Effect.try(() => unshrunk(asBuffer(row.bytes), row.size)),
      () => undefined,
    ))
  return raw && digestOf(raw) === digest ? raw : undefined
})

/** Also removes the baselines that no view refers to any more, and the oldest that do not fit in `maxBytes`. */
const saveBaselines = Effect.fnUntraced(function* (sql: SqlClient, added: ReadonlyArray<Baseline>, maxBytes: number) {
  yield* sql`delete from baselines where not exists (select 1 from views where views.digest = baselines.digest)`
  for (const { digest, raw } of added) {
    const stored = yield* sql`select 1 from baselines where digest = ${digest}`
    if (stored.length === 0) yield* sql`insert into baselines values (${digest}, ${raw.length}, ${shrunk(raw)})`
  }
  yield* sql`delete from baselines where rowid in (
    select id from (select rowid as id, sum(size) over (order by rowid desc) as total from baselines)
    where total > ${maxBytes})`
})

const make = Effect.gen(function* () {
  const { query, transact } = yield* RuntimeStore
  const { baseline_max_bytes } = (yield* Settings).values
  return LedgerStore.of({
    load: ({ root, agent }) => query(root, (sql) => loadLedger(sql, agent)),
    loadWithViews: ({ root, agent }) => transact(root, (sql) => loadWithViews(sql, agent)),
    revision: ({ root, agent }) =>
      query(root, (sql) =>
        Effect.map(
          sql<{ revision: string }>`select revision from agents where agent = ${agent}`,
          ([row]) => row?.revision,
        ),
      ),
    view: ({ root, agent }, key) => query(root, (sql) => loadView(sql, agent, key)),
    familyAnchors: (root, family, limit) => query(root, (sql) => loadFamily(sql, family, limit)),
    save: Effect.fn(
      "LedgerStore.save",
      HOT_PATH,
    )(({ root, agent }, change) => transact(root, (sql) => save(sql, agent, change))),
    addAnchors: ({ root, agent }, anchors) => query(root, (sql) => saveIssued(sql, agent, anchors)),
    baseline: (root, digest) => query(root, (sql) => loadBaseline(sql, digest)),
    saveBaselines: (root, added) => transact(root, (sql) => saveBaselines(sql, added, baseline_max_bytes)),
    checkWritable: (root) => transact(root, () => Effect.void),
  })
})

export const layer: Layer.Layer<LedgerStore, never, RuntimeStore | Settings> = Layer.effect(LedgerStore, make)
