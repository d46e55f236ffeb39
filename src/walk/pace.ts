import * as Effect from "effect/Effect"

const SLICE_MS = 8

/** Gives the event loop a turn, and an abort its chance, once a slice of time has gone by since the last. */
export type Pace = Effect.Effect<void>

export const makePace = (): Pace => {
  let due = performance.now() + SLICE_MS
  const rest = Effect.callback<void>((resume) => {
    setImmediate(() => {
      due = performance.now() + SLICE_MS
      resume(Effect.void)
    })
  })
  return Effect.suspend(() => (performance.now() < due ? Effect.void : rest))
}

/** A plain loop, with a chance to rest after each `stride` items. */
export const eachPaced = Effect.fnUntraced(function* <A>(
  items: Iterable<A>,
  pace: Pace,
  visit: (item: A, index: number) => void,
  stride = 128,
) {
  let count = 0
  for (const item of items) {
    visit(item, count++)
    if (count % stride === 0) yield* pace
  }
  yield* pace
})

const SORTED_AT_ONCE = 4096

/** A sorted copy. The built-in sort cannot rest, so a long list is sorted in halves, which are then merged. */
export const sortPaced = Effect.fnUntraced(function* <A>(
  items: ReadonlyArray<A>,
  pace: Pace,
  compare: (a: A, b: A) => number,
): Effect.fn.Return<Array<A>> {
  if (items.length <= SORTED_AT_ONCE) return yield* Effect.as(pace, items.toSorted(compare))
  const first = yield* sortPaced(items.slice(0, items.length >> 1), pace, compare)
  const second = yield* sortPaced(items.slice(items.length >> 1), pace, compare)
  const merged: Array<A> = []
  let [a, b] = [0, 0]
  yield* eachPaced(items, pace, () => {
    const takesFirst = b === second.length || (a < first.length && compare(first[a]!, second[b]!) <= 0)
    merged.push(takesFirst ? first[a++]! : second[b++]!)
  })
  return merged
})
