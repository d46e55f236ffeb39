/** The stores behind reads and edits, in memory. They last as long as their layer, and forget the oldest when full. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { LRUCache } from "lru-cache"
import { randomUUID } from "node:crypto"
import { AnchorLogStore } from "../../ports/stores/AnchorLogStore.ts"
import type { Owner } from "../../ports/Caller.ts"
import { JournalStore } from "../../ports/stores/JournalStore.ts"
import { type LedgerChange, LedgerStore, type StoredLedger, type StoredView } from "../../ports/stores/LedgerStore.ts"
import { type StoredChange, UndoStore } from "../../ports/stores/UndoStore.ts"
import { Settings } from "../../settings/Settings.ts"

const MAX_AGENTS = 2000

const nameOf = ({ root, agent }: Owner): string => JSON.stringify([root, agent])

interface KeptLedger extends Pick<LedgerChange, "salt" | "revision" | "withdrawn" | "family" | "time"> {
  readonly root: string
  readonly anchors: Array<ReadonlyArray<number>>
  readonly views: Map<string, StoredView>
}

const toStored = ({ salt, revision, withdrawn, anchors, views }: KeptLedger): StoredLedger => ({
  salt,
  revision,
  withdrawn,
  anchors: [...anchors],
  files: [...views.keys()],
})

const makeLedgerStore = Effect.map(Settings, ({ values: settings }) => {
  const ledgers = new LRUCache<string, KeptLedger>({ max: MAX_AGENTS })
  const baselines = new LRUCache<string, Buffer>({
    maxSize: settings.baseline_max_bytes,
    sizeCalculation: (raw) => raw.length || 1,
  })
  const withLedger = <A>(owner: Owner, use: (ledger: KeptLedger) => A): Effect.Effect<A | undefined> =>
    Effect.sync(() => {
      const ledger = ledgers.get(nameOf(owner))
      return ledger && use(ledger)
    })

  return LedgerStore.of({
    load: (owner) => withLedger(owner, toStored),
    loadWithViews: (owner) =>
      withLedger(owner, (ledger) => ({ ...toStored(ledger), views: structuredClone([...ledger.views.values()]) })),
    revision: (owner) => withLedger(owner, ({ revision }) => revision),
    view: (owner, key) => withLedger(owner, ({ views }) => structuredClone(views.get(key))),
    familyAnchors: (root, family, limit) =>
      Effect.sync(() => {
        const members = [...ledgers.values()].filter((ledger) => ledger.root === root && ledger.family === family)
        const found: Array<number> = []
        for (const { time, anchors } of members.sort((one, other) => other.time - one.time)) {
          if (found.length > limit(time)) break
          for (const anchor of anchors.flat()) found.push(anchor)
        }
        return [found]
      }),
    save: (owner, { isNew, salt, revision, withdrawn, family, time, ...added }) =>
      Effect.sync(() => {
        const { anchors = [], views = new Map() } = (!isNew && ledgers.get(nameOf(owner))) || {}
        if (added.anchors.length > 0) anchors.push([...added.anchors])
        for (const { view } of added.views) views.set(view.key, structuredClone(view))
        const head = { root: owner.root, salt, revision, withdrawn: [...withdrawn], family, time }
        ledgers.set(nameOf(owner), { ...head, anchors, views })
      }),
    addAnchors: (owner, added) => withLedger(owner, ({ anchors }) => void anchors.push([...added])),
    baseline: (root, digest) => Effect.sync(() => baselines.peek(digest + root)),
    saveBaselines: (root, added) =>
      Effect.sync(() => added.forEach(({ digest, raw }) => baselines.set(digest + root, raw))),
    checkWritable: () => Effect.void,
  })
})

const makeUndoStore = Effect.sync(() => {
  /** Each agent's changes, newest first. */
  const changes = new LRUCache<string, Array<StoredChange>>({ max: MAX_AGENTS })
  const changesTo = (owner: Owner, key: string): Array<StoredChange> =>
    changes.get(nameOf(owner))?.filter(({ steps }) => steps.some((step) => step.key === key)) ?? []
  const forget = (owner: Owner, id: string): void =>
    void changes.set(nameOf(owner), changes.get(nameOf(owner))?.filter((change) => change.id !== id) ?? [])

  return UndoStore.of({
    add: (owner, change, depth) =>
      Effect.sync(() => {
        changes.set(nameOf(owner), [change, ...(changes.get(nameOf(owner)) ?? [])])
        for (const { key } of change.steps) for (const { id } of changesTo(owner, key).slice(depth)) forget(owner, id)
      }),
    latest: (owner, key, since) => Effect.sync(() => changesTo(owner, key).find(({ time }) => time >= since)),
    remove: (owner, id) => Effect.sync(() => forget(owner, id)),
  })
})

const makeJournalStore = Effect.sync(() => {
  const entries = new Map<string, { root: string; record: Uint8Array; time: number }>()
  return JournalStore.of({
    add: (root, record) =>
      Effect.map(Clock.currentTimeMillis, (time) => {
        const id = randomUUID()
        entries.set(id, { root, record, time })
        return id
      }),
    list: (root) => Effect.sync(() => [...entries.keys()].filter((id) => entries.get(id)?.root === root)),
    get: (id) => Effect.sync(() => entries.get(id)),
    remove: (id) => Effect.sync(() => void entries.delete(id)),
  })
})

const makeAnchorLogStore = Effect.sync(() => {
  const logs = new LRUCache<string, string>({ max: MAX_AGENTS })
  return AnchorLogStore.of({
    logOf: (kind, name) => {
      const text = (): string => logs.get(`${kind} ${name}`) ?? ""
      return {
        length: Effect.sync(() => text().length),
        slice: (start, end) => Effect.sync(() => (start < end ? text().slice(start, end) : "")),
        append: (added) => Effect.sync(() => void logs.set(`${kind} ${name}`, text() + added)),
        clear: Effect.sync(() => void logs.delete(`${kind} ${name}`)),
      }
    },
  })
})

export const ledger = Layer.effect(LedgerStore, makeLedgerStore)
export const undo = Layer.effect(UndoStore, makeUndoStore)
export const journal = Layer.effect(JournalStore, makeJournalStore)
export const anchorLog = Layer.effect(AnchorLogStore, makeAnchorLogStore)
