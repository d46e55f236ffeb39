/** What it takes to get a file's earlier bytes back from its later ones: only the bytes that the later ones lack. */
import { digestOf } from "../../text/Document.ts"
import { sharedEnds } from "../../text/sharedEnds.ts"
import { pack, toInts, unpack } from "../../text/records.ts"
import { roughDiff } from "../tracking/alignment.ts"
import type { Run } from "../tracking/follow.ts"

export interface Patch {
  readonly beforeDigest: string
  readonly afterDigest: string
  /** The stretches of bytes that both versions have, in order. */
  readonly shared: ReadonlyArray<Run>
  /** The rest of the earlier version, in order. */
  readonly removed: Buffer
}

export const packRuns = (runs: ReadonlyArray<Run>): Int32Array =>
  Int32Array.from(runs.flatMap(({ from, to, length }) => [from, to, length]))

export const unpackRuns = (part: Uint8Array | undefined): Array<Run> => {
  const ints = toInts(part)
  return Array.from({ length: ints.length / 3 }, (_, run) => ({
    from: ints[3 * run]!,
    to: ints[3 * run + 1]!,
    length: ints[3 * run + 2]!,
  }))
}

/** The stretches of bytes that two versions share, where no splice says so. One that is missed costs only space. */
export const sharedBytes = (before: Buffer, after: Buffer): Array<Run> => {
  if (before.length === 0) return []
  const linesOf = (bytes: Buffer): Array<string> => bytes.toString("latin1").match(/[^\n]*\n|[^\n]+/g) ?? []
  const runs: Array<Run> = []
  let [from, to] = [0, 0]
  for (const { _tag, items } of roughDiff(linesOf(before), linesOf(after))) {
    const length = items.reduce((sum, line) => sum + line.length, 0)
    if (_tag === "Equal") runs.push({ from, to, length })
    if (_tag !== "Insert") from += length
    if (_tag !== "Delete") to += length
  }
  return runs
}

interface Version {
  readonly raw: Buffer
  readonly digest: string
}

/** Below this, it is quicker to keep replaced bytes than to compare them. */
const LONG_GAP_BYTES = 1024

/** `runs`, and what each long stretch between them shares at its ends: one word may change in a line of megabytes. */
const withEndsOfGaps = (before: Buffer, after: Buffer, runs: ReadonlyArray<Run>): Array<Run> => {
  const all: Array<Run> = []
  let [from, to] = [0, 0]
  for (const next of [...runs, { from: before.length, to: after.length, length: 0 }]) {
    if (next.from - from >= LONG_GAP_BYTES) {
      const [head, tail] = sharedEnds(before.subarray(from, next.from), after.subarray(to, next.to))
      all.push({ from, to, length: head }, { from: next.from - tail, to: next.to - tail, length: tail })
    }
    all.push(next)
    from = next.from + next.length
    to = next.to + next.length
  }
  return all.filter(({ length }) => length > 0)
}

/** `known` are stretches that both versions have, in order. */
export const makePatch = (before: Version, after: Version, known: ReadonlyArray<Run>): Patch => {
  const shared = withEndsOfGaps(before.raw, after.raw, known)
  let at = 0
  const removed = [...shared, { from: before.raw.length, length: 0 }].map(({ from, length }) => {
    const gap = before.raw.subarray(at, from)
    at = from + length
    return gap
  })
  return { beforeDigest: before.digest, afterDigest: after.digest, shared, removed: Buffer.concat(removed) }
}

/** The earlier bytes, or `undefined` if `after` is not the version that the patch leads back from. */
export const revert = ({ beforeDigest, shared, removed }: Patch, after: Buffer): Buffer | undefined => {
  let [restored, used] = [0, 0]
  const pieces = shared.flatMap(({ from, to, length }) => {
    const gap = removed.subarray(used, used + from - restored)
    used += from - restored
    restored = from + length
    return [gap, after.subarray(to, to + length)]
  })
  const before = Buffer.concat([...pieces, removed.subarray(used)])
  return digestOf(before) === beforeDigest ? before : undefined
}

export const packPatch = ({ beforeDigest, afterDigest, shared, removed }: Patch): Buffer =>
  pack([beforeDigest, afterDigest, packRuns(shared), removed])

export const unpackPatch = (record: unknown): Patch | undefined => {
  const [before, after, shared, removed] = unpack(record) ?? []
  return removed && { beforeDigest: String(before), afterDigest: String(after), shared: unpackRuns(shared), removed }
}
