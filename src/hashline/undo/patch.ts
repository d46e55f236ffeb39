/** What it takes to get a file's earlier bytes back from its later ones: only the bytes that the later ones lack. */
import { copyBytes, IntList, shrunk, unshrunk } from "../../text/bytes.ts"
import { digestOf } from "../../text/Document.ts"
import { sharedEnds } from "../../text/sharedEnds.ts"
import { pack, toInts, unpack } from "../../text/records.ts"
import { roughDiff } from "../tracking/alignment.ts"
import type { Run } from "../tracking/follow.ts"

export interface Patch {
  readonly beforeDigest: string
  readonly afterDigest: string
  /** The stretches of bytes that both versions have, in order, as `packRuns` gives them. */
  readonly shared: Int32Array
  /** The rest of the earlier version, in order. */
  readonly removed: Buffer
}

export const packRuns = (runs: Iterable<Run>): Int32Array => {
  const list = new IntList()
  for (const { from, to, length } of runs) list.push(from).push(to).push(length)
  return list.ints
}

export function* runsIn(ints: Int32Array): Generator<Run> {
  for (let at = 0; at < ints.length; at += 3) yield { from: ints[at]!, to: ints[at + 1]!, length: ints[at + 2]! }
}

/** The same runs, leading from the later version to the earlier. */
export function* reversed(runs: Iterable<Run>): Generator<Run> {
  for (const { from, to, length } of runs) yield { from: to, to: from, length }
}

const lengthOfRuns = (ints: Int32Array): number =>
  ints.reduce((sum, value, at) => (at % 3 === 2 ? sum + value : sum), 0)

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
function* withEndsOfGaps(before: Buffer, after: Buffer, runs: Iterable<Run>): Generator<Run> {
  let [from, to] = [0, 0]
  function* endsOfGapUpTo(beforeEnd: number, afterEnd: number): Generator<Run> {
    const [head, tail] = sharedEnds(before.subarray(from, beforeEnd), after.subarray(to, afterEnd))
    if (head > 0) yield { from, to, length: head }
    if (tail > 0) yield { from: beforeEnd - tail, to: afterEnd - tail, length: tail }
  }
  for (const next of runs) {
    if (next.from - from >= LONG_GAP_BYTES) yield* endsOfGapUpTo(next.from, next.to)
    if (next.length > 0) yield next
    from = next.from + next.length
    to = next.to + next.length
  }
  if (before.length - from >= LONG_GAP_BYTES) yield* endsOfGapUpTo(before.length, after.length)
}

const bytesOutside = (bytes: Buffer, runs: Int32Array): Buffer => {
  const length = bytes.length - lengthOfRuns(runs)
  // Where they are all in one stretch, as when every line has changed, they need no copy.
  const start = runs[0] === 0 ? runs[2]! : 0
  const isOneStretch = runs.every((from, at) => at % 3 > 0 || from === 0 || from >= start + length)
  if (isOneStretch) return bytes.subarray(start, start + length)
  const outside = Buffer.allocUnsafe(length)
  let [at, used] = [0, 0]
  for (const run of runsIn(runs)) {
    used = copyBytes(bytes, at, run.from, outside, used)
    at = run.from + run.length
  }
  copyBytes(bytes, at, bytes.length, outside, used)
  return outside
}

/** `known` are stretches that both versions have, in order. */
export const makePatch = (before: Version, after: Version, known: Iterable<Run>): Patch => {
  const shared = packRuns(withEndsOfGaps(before.raw, after.raw, known))
  return { beforeDigest: before.digest, afterDigest: after.digest, shared, removed: bytesOutside(before.raw, shared) }
}

/** The earlier bytes, or `undefined` if `after` is not the version that the patch leads back from. */
export const revert = ({ beforeDigest, shared, removed }: Patch, after: Buffer): Buffer | undefined => {
  const before = Buffer.alloc(removed.length + lengthOfRuns(shared))
  let [restored, used] = [0, 0]
  for (const { from, to, length } of runsIn(shared)) {
    if (to + length > after.length) return undefined
    copyBytes(removed, used, (used += from - restored), before, restored)
    restored = copyBytes(after, to, to + length, before, from)
  }
  copyBytes(removed, used, removed.length, before, restored)
  return digestOf(before) === beforeDigest ? before : undefined
}

/** Removed bytes that are compressed are followed by their true length. */
export const packPatch = ({ beforeDigest, afterDigest, shared, removed }: Patch): Buffer => {
  const stored = shrunk(removed)
  return pack([
    beforeDigest,
    afterDigest,
    shared,
    stored,
    ...(stored === removed ? [] : [Int32Array.of(removed.length)]),
  ])
}

export const unpackPatch = (record: unknown): Patch | undefined => {
  const [before, after, shared, stored, length] = unpack(record) ?? []
  const removed = stored && unshrunk(stored, toInts(length)[0] ?? stored.length)
  return removed && { beforeDigest: String(before), afterDigest: String(after), shared: toInts(shared), removed }
}
