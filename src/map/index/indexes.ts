/** The indexes of the last few mapped folders. Local ones are also saved for the next process. */
import * as Effect from "effect/Effect"
import * as FiberHandle from "effect/FiberHandle"
import * as Semaphore from "effect/Semaphore"
import { LRUCache } from "lru-cache"
import { setTimeout } from "node:timers/promises"
import { MapIndexStore } from "../../ports/stores/MapIndexStore.ts"
import { emptyIndex, type FolderIndex } from "./FolderIndex.ts"
import { decodeIndex, encodeIndex } from "./indexFormat.ts"
import type { Pace } from "../../walk/pace.ts"

export type MappedFolder = { readonly local: string } | { readonly remote: string }

interface Slot {
  readonly lock: Semaphore.Semaphore
  index?: FolderIndex
}

const MAX_FOLDERS = 8
const MAX_FILES = 200_000
/** Less work than this is cheaper to do again than to save. */
const WORTH_SAVING_MS = 50
/** Calls come in bursts, and one save after the last of them is enough. */
const SAVE_DELAY_MS = 2000

/** Unlike `Effect.sleep`, it does not keep the process alive. */
const saveDelay = Effect.promise((signal) => setTimeout(SAVE_DELAY_MS, undefined, { signal, ref: false }))

export const makeIndexes = Effect.gen(function* () {
  const store = yield* MapIndexStore
  const slots = new LRUCache<string, Slot>({
    max: MAX_FOLDERS,
    maxSize: MAX_FILES,
    sizeCalculation: ({ index }) => Math.min(1 + (index?.files.size ?? 0), MAX_FILES),
  })
  const unsaved = new LRUCache<string, FolderIndex>({ max: MAX_FOLDERS })
  const saving = Semaphore.makeUnsafe(1)

  const save = Effect.suspend(() => {
    const due = [...unsaved]
    unsaved.clear()
    return Effect.forEach(due, ([folder, index]) => {
      index.unsavedMs = 0
      return store.save(folder, encodeIndex(index))
    })
  }).pipe(saving.withPermits(1), Effect.uninterruptible)
  yield* Effect.addFinalizer(() => save)
  const delayedSave = yield* FiberHandle.make()

  const load = Effect.fnUntraced(function* (folder: string | undefined, pace: Pace) {
    const bytes = folder && (yield* store.load(folder))
    return bytes ? yield* decodeIndex(bytes, pace) : emptyIndex()
  })

  /** Maps of one folder take turns, so the second gains from the first. */
  return <A>(place: MappedFolder, pace: Pace, use: (index: FolderIndex) => Effect.Effect<A>): Effect.Effect<A> =>
    Effect.suspend(() => {
      const folder = "local" in place ? place.local : undefined
      const key = JSON.stringify(place)
      const slot = slots.get(key) ?? { lock: Semaphore.makeUnsafe(1) }
      slots.set(key, slot)
      return slot.lock.withPermit(
        Effect.gen(function* () {
          const index = (slot.index ??= yield* load(folder, pace))
          const result = yield* use(index)
          // The cache measures a value only when it is new.
          slots.delete(key)
          slots.set(key, slot)
          if (folder && index.unsavedMs > WORTH_SAVING_MS) {
            unsaved.set(folder, index)
            yield* FiberHandle.run(delayedSave, Effect.andThen(saveDelay, save))
          }
          return result
        }),
      )
    })
})
