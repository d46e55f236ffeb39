/** How much two texts, or two byte strings, have in common at their start, and how much more at their end. */
export type SharedEnds = [head: number, tail: number]

/** Whether `length` units match, from `aStart` in the first and from `bStart` in the second. */
type Same = (aStart: number, bStart: number, length: number) => boolean

/** Comparing whole stretches is far faster than a loop over each unit. */
const matchingLength = (limit: number, same: (skipped: number, length: number) => boolean): number => {
  let length = 0
  for (let step = 1 << 16; step > 0; step >>= 2) {
    while (length + step <= limit && same(length, step)) length += step
  }
  return length
}

const sharedEndsBy = (aLength: number, bLength: number, same: Same): SharedEnds => {
  const shorter = Math.min(aLength, bLength)
  const head = matchingLength(shorter, (skipped, length) => same(skipped, skipped, length))
  const tail = matchingLength(shorter - head, (skipped, length) =>
    same(aLength - skipped - length, bLength - skipped - length, length),
  )
  return [head, tail]
}

export const sharedEnds = (a: Buffer, b: Buffer): SharedEnds =>
  sharedEndsBy(
    a.length,
    b.length,
    (aStart, bStart, length) => a.compare(b, bStart, bStart + length, aStart, aStart + length) === 0,
  )

export const sharedTextEnds = (a: string, b: string): SharedEnds =>
  sharedEndsBy(
    a.length,
    b.length,
    (aStart, bStart, length) => a.slice(aStart, aStart + length) === b.slice(bStart, bStart + length),
  )
