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
import { packPatch, packRuns, type Patch, unpackPatch, unpackRuns } from "./patch.ts"
import type { ChangedRange } from "../edit/splice.ts"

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
  readonly lineRuns: ReadonlyArray<Run>
  /** The other lines' cells, as line, cell, line, cell... */
  readonly replacedCells: ArrayLike<number>
  readonly spots: ReadonlyArray<ChangedRange>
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

const packStep = ({ patch, lineRuns, replacedCells, ...head }: UndoStep, of: number): Buffer =>
  pack([JSON.stringify({ ...head, of }), packPatch(patch), packRuns(lineRuns), new Int32Array(replacedCells)])

const unpackStep = (record: unknown): (UndoStep & { readonly of: number }) | undefined => {
  const [head, patchPart, runs, cells] = unpack(record) ?? []
  const patch = unpackPatch(patchPart)
  return patch && { ...JSON.parse(String(head)), patch, lineRuns: unpackRuns(runs), replacedCells: toInts(cells) }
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
      const steps = change?.steps.flatMap(({ record }) => unpackStep(record) ?? []) ?? []
      return change && { id: change.id, steps: steps[0]?.of === steps.length ? steps : undefined }
    }),
    remove: Effect.fn("UndoLog.remove", HOT_PATH)((id) => Effect.flatMap(Caller, (caller) => store.remove(caller, id))),
  })
})

export class UndoLog extends Context.Service<UndoLog, UndoLogService>()("dsh-belay/hashline/UndoLog") {
  static readonly layer: Layer.Layer<UndoLog, never, Settings | UndoStore> = Layer.effect(UndoLog, make)
}
