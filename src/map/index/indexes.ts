/** The indexes of the last few mapped folders. Local ones are also saved in Belay's home, for the next process. */
import * as Effect from "effect/Effect"
import * as Semaphore from "effect/Semaphore"
import { LRUCache } from "lru-cache"
import { join } from "node:path"
import { workspaceName } from "../../platform/node/locations.ts"
import { emptyIndex, type FolderIndex } from "./FolderIndex.ts"
import { loadIndex, saveIndex } from "./indexFile.ts"
import type { Pace } from "../scan/pace.ts"

export type Place = { readonly local: string } | { readonly remote: string }

interface Slot {
  readonly turn: Semaphore.Semaphore
  index?: FolderIndex
}

const MAX_FOLDERS = 8
const MAX_FILES = 200_000
/** Less work than this is cheaper to do again than to save. */
const WORTH_SAVING_MS = 50
/** Calls come in bursts, and one save after the last of them is enough. */
const SAVE_DELAY_MS = 2000

export const makeIndexes = Effect.fnUntraced(function* (home: string) {
  const slots = new LRUCache<string, Slot>({
    max: MAX_FOLDERS,
    maxSize: MAX_FILES,
    sizeCalculation: ({ index }) => Math.min(1 + (index?.files.size ?? 0), MAX_FILES),
  })
  const unsaved = new LRUCache<string, FolderIndex>({ max: MAX_FOLDERS })
  let saving = Promise.resolve()
  let timer: NodeJS.Timeout | undefined

  const save = (): Promise<void> => {
    clearTimeout(timer)
    for (const [file, index] of unsaved) {
      index.unsavedMs = 0
      saving = saving.then(() => saveIndex(file, index))
    }
    unsaved.clear()
    return saving
  }
  yield* Effect.addFinalizer(() => Effect.promise(save))

  /** Maps of one folder take turns, so the second gains from the first. */
  return <A>(place: Place, pace: Pace, use: (index: FolderIndex) => Effect.Effect<A>): Effect.Effect<A> =>
    Effect.suspend(() => {
      const file = "local" in place ? join(home, "map", `${workspaceName(place.local)}.index`) : undefined
      const key = JSON.stringify(place)
      const slot = slots.get(key) ?? { turn: Semaphore.makeUnsafe(1) }
      slots.set(key, slot)
      return slot.turn.withPermit(
        Effect.gen(function* () {
          const index = (slot.index ??= file ? yield* loadIndex(file, pace) : emptyIndex())
          const result = yield* use(index)
          // The cache measures a value only when it is new.
          slots.delete(key)
          slots.set(key, slot)
          if (file && index.unsavedMs > WORTH_SAVING_MS) {
            unsaved.set(file, index)
            clearTimeout(timer)
            timer = setTimeout(save, SAVE_DELAY_MS).unref()
          }
          return result
        }),
      )
    })
})
