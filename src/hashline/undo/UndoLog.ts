/** Each agent's changes, newest first, as patches. A change to several files is one entry with a step for each. */
import * as Clock from "effect/Clock"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { randomUUID } from "node:crypto"
import { Caller } from "../../ports/Caller.ts"
import type { StoreError } from "../../ports/stores/StoreError.ts"
import { UndoStore } from "../../ports/stores/UndoStore.ts"
import { HOT_PATH } from "../../ports/spans.ts"
import { expiry } from "../../settings/expiry.ts"
import { pack, toInts, unpack } from "../../text/records.ts"
import { Settings } from "../../settings/Settings.ts"
import type { Run } from "../tracking/follow.ts"
import { packPatch, packRuns, type Patch, runsIn, unpackPatch } from "./patch.ts"
import { type ChangedRange, type List, Ranges } from "../tracking/Ranges.ts"

export interface UndoStep {
  readonly key: string
  readonly patch: Patch
  /** Whether there was no file before. */
  readonly created: boolean
  /** Whether there was none after. */
  readonly removed?: boolean | undefined
  /** These three are as in `Change`. */
  readonly mode?: number | undefined
  readonly replaced?: number | undefined
  readonly isQuiet?: boolean | undefined
  readonly encoding: string | undefined
  /** Names the ledger that `replacedCells` belong to. They mean nothing in a later one. */
  readonly salt: number
  /** The lines that the change carried over. */
  readonly lineRuns: Iterable<Run>
  /** The other lines' cells, as line, cell, line, cell... */
  readonly replacedCells: ArrayLike<number>
  readonly spots: List<ChangedRange>
}

export interface UndoEntry {
  readonly id: string
  /** `undefined` if the entry is damaged. */
  readonly steps: ReadonlyArray<UndoStep> | undefined
}

export interface UndoLogService {
  /** Gives the entry's id. Changes deeper than the setting allows are forgotten. */
  readonly record: (steps: ReadonlyArray<UndoStep>) => Effect.Effect<string, StoreError, Caller>
  /** The caller's latest change to this file, if it is recent enough. */
  readonly latest: (key: string) => Effect.Effect<UndoEntry | undefined, StoreError, Caller>
  readonly remove: (id: string) => Effect.Effect<void, StoreError, Caller>
}

/** More changed places than this are stored as numbers, after the other parts. In JSON each takes 90 bytes. */
const MAX_SPOTS_IN_HEAD = 1000

const packSpots = (spots: List<ChangedRange>): Int32Array => {
  const ints = new Int32Array(4 * spots.length)
  let at = 0
  for (const { before, after } of spots) {
    ints[at++] = before.start
    ints[at++] = before.end
    ints[at++] = after.start
    ints[at++] = after.end
  }
  return ints
}

function* spotsIn(ints: Int32Array): Generator<ChangedRange> {
  for (let at = 0; at < ints.length; at += 4) {
    const [before, after] = [
      { start: ints[at]!, end: ints[at + 1]! },
      { start: ints[at + 2]!, end: ints[at + 3]! },
    ]
    yield { before, after, moved: false }
  }
}

const iterable = <A>(items: () => Iterator<A>): Iterable<A> => ({ [Symbol.iterator]: items })

const packStep = ({ patch, lineRuns, replacedCells, ...head }: UndoStep, of: number): Buffer => {
  const { spots } = head
  const areMany = spots.length > MAX_SPOTS_IN_HEAD
  const json = JSON.stringify({ ...head, spots: areMany ? [] : [...spots], of })
  const parts = [json, packPatch(patch), packRuns(lineRuns), new Int32Array(replacedCells)]
  return pack(areMany ? [...parts, packSpots(spots)] : parts)
}

const unpackStep = (record: unknown): (UndoStep & { readonly of: number }) | undefined => {
  const [head, patchPart, runs, cells, spots] = unpack(record) ?? []
  const patch = unpackPatch(patchPart)
  if (!patch) return undefined
  const step = {
    ...JSON.parse(String(head)),
    patch,
    lineRuns: iterable(() => runsIn(toInts(runs))),
    replacedCells: toInts(cells),
  }
  return spots ? { ...step, spots: Ranges.from(spotsIn(toInts(spots))) } : step
}

/** Its steps are unpacked when they are read: an undo asks a second time, only to compare the id. */
const entryOf = (id: string, records: ReadonlyArray<{ readonly record: unknown }>): UndoEntry => {
  let steps: Array<UndoStep & { readonly of: number }> | undefined
  return {
    id,
    get steps() {
      steps ??= records.flatMap(({ record }) => unpackStep(record) ?? [])
      return steps[0]?.of === steps.length ? steps : undefined
    },
  }
}

const make = Effect.gen(function* () {
  const { values: settings } = yield* Settings
  const store = yield* UndoStore

  return UndoLog.of({
    record: Effect.fn(
      "UndoLog.record",
      HOT_PATH,
    )(function* (steps) {
      const [id, time] = [randomUUID(), yield* Clock.currentTimeMillis]
      const records = steps.map((step) => ({ key: step.key, record: packStep(step, steps.length) }))
      yield* store.add(yield* Caller, { id, time, steps: records }, settings.undo_depth)
      return id
    }),
    latest: Effect.fn(
      "UndoLog.latest",
      HOT_PATH,
    )(function* (key) {
      const since = expiry(yield* Clock.currentTimeMillis, settings.undo_ttl_s)
      const change = yield* store.latest(yield* Caller, key, since)
      return change && entryOf(change.id, change.steps)
    }),
    remove: Effect.fn("UndoLog.remove", HOT_PATH)((id) => Effect.flatMap(Caller, (caller) => store.remove(caller, id))),
  })
})

export class UndoLog extends Context.Service<UndoLog, UndoLogService>()("dsh-belay/hashline/UndoLog") {
  static readonly layer: Layer.Layer<UndoLog, never, Settings | UndoStore> = Layer.effect(UndoLog, make)
}
