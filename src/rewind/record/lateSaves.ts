/** Saves that need not hold up a reply. They are made just after it, before any snapshot, and before the layer closes. */
import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import { setTimeout as sleep } from "node:timers/promises"

const DELAY_MS = 5
/** Each holds its files' bytes, so calls that outrun the store wait for it. */
const MAX_WAITING = 8

export const makeLateSaves = Effect.gen(function* () {
  const scope = yield* Effect.scope
  const waiting = new Set<Fiber.Fiber<void>>()
  const settled = Effect.suspend(() => (waiting.size === 0 ? Effect.void : Effect.asVoid(Fiber.awaitAll([...waiting]))))

  /** A save that fails costs a rewind that file, which it then reports as a conflict. */
  const add = Effect.fnUntraced(function* (save: Effect.Effect<void, unknown>) {
    if (waiting.size >= MAX_WAITING) yield* settled
    const late = Effect.andThen(
      Effect.promise(() => sleep(DELAY_MS)),
      Effect.ignoreCause(save),
    )
    const fiber = yield* Effect.forkIn(late, scope, { uninterruptible: true })
    waiting.add(fiber)
    fiber.addObserver(() => waiting.delete(fiber))
  })

  return { add, settled }
})
