/** Turns replacements of bytes into hunks of whole lines. There can be millions, so none of them gets an object. */
import { copyBytes, IntList } from "../../../text/bytes.ts"
import { type Document, LF } from "../../../text/Document.ts"
import type { Span } from "../../ledger/View.ts"
import type { Hunk } from "../splice.ts"

/** New bytes for stretches of a file's bytes, in order. */
export interface Replacements {
  readonly count: number
  readonly start: (index: number) => number
  readonly end: (index: number) => number
  readonly bytes: (index: number) => Buffer
}

/** `edit` gives the place in the call of the edit that asked for a replacement. */
export interface CallReplacements extends Replacements {
  readonly edit: (index: number) => number
}

/** The replacements of several edits, in the order of the file. */
export const interleaved = (lists: ReadonlyArray<CallReplacements>): CallReplacements => {
  if (lists.length === 1) return lists[0]!
  const count = lists.reduce((sum, list) => sum + list.count, 0)
  const [starts, ends, owners] = [new Int32Array(count), new Int32Array(count), new Int32Array(count)]
  const firsts: Array<number> = []
  let next = 0
  lists.forEach((list, owner) => {
    firsts.push(next)
    for (let index = 0; index < list.count; index++, next++) {
      starts[next] = list.start(index)
      ends[next] = list.end(index)
      owners[next] = owner
    }
  })
  const order = starts.map((_, at) => at).sort((a, b) => starts[a]! - starts[b]! || ends[a]! - ends[b]! || a - b)
  const inOwner =
    <A>(ask: (list: CallReplacements, index: number) => A) =>
    (index: number): A => {
      const owner = owners[order[index]!]!
      return ask(lists[owner]!, order[index]! - firsts[owner]!)
    }
  return {
    count,
    start: (index) => starts[order[index]!]!,
    end: (index) => ends[order[index]!]!,
    bytes: inOwner((list, index) => list.bytes(index)),
    edit: inOwner((list, index) => list.edit(index)),
  }
}

/** A hunk whose bytes lie from `from` up to `to` in a buffer that all the hunks of its file share. */
export class ReplacedLines implements Hunk {
  start: number
  end: number
  count = 0
  changesNothing = false
  hasUnseenText = false
  withOldText: Array<number> | undefined
  readonly edit: number
  readonly from: number
  to: number
  readonly text: Buffer

  constructor(line: number, edit: number, text: Buffer, from: number) {
    this.start = this.end = line
    this.edit = edit
    this.text = text
    this.from = this.to = from
  }

  get exact(): boolean {
    return true
  }

  get bytes(): Buffer {
    return this.text.subarray(this.from, this.to)
  }

  /** Takes in the hunk just below. */
  absorb(next: ReplacedLines): void {
    if (this.withOldText || next.withOldText) {
      this.withOldText ??= Array.from({ length: this.count }, (_, line) => line)
      const lines = next.withOldText ?? Array.from({ length: next.count }, (_, line) => line)
      for (const line of lines) if (line < next.count) this.withOldText.push(this.count + line)
    }
    this.count += next.count
    this.end = next.end
    this.to = next.to
  }
}

const FIELDS = 7

/** Hunks that are kept as numbers, and become objects only for a moment, one at a time. */
export class PackedHunks implements Iterable<ReplacedLines> {
  readonly #fields = new IntList()
  readonly #withOldText = new Map<number, Array<number>>()
  #text: Buffer | undefined

  get length(): number {
    return this.#fields.length / FIELDS
  }

  push({ start, end, count, edit, text, from, to, changesNothing, hasUnseenText, withOldText }: ReplacedLines): void {
    if (withOldText) this.#withOldText.set(this.#fields.length, withOldText)
    this.#text = text
    const flags = Number(changesNothing) + 2 * Number(hasUnseenText)
    this.#fields.push(start).push(edit).push(from).push(to).push(end).push(count).push(flags)
  }

  *[Symbol.iterator](): Generator<ReplacedLines> {
    const { ints } = this.#fields
    for (let at = 0; at < ints.length; at += FIELDS) {
      const hunk = new ReplacedLines(ints[at]!, ints[at + 1]!, this.#text!, ints[at + 2]!)
      hunk.to = ints[at + 3]!
      hunk.end = ints[at + 4]!
      hunk.count = ints[at + 5]!
      hunk.changesNothing = (ints[at + 6]! & 1) !== 0
      hunk.hasUnseenText = (ints[at + 6]! & 2) !== 0
      hunk.withOldText = this.#withOldText.get(at)
      yield hunk
    }
  }
}

const breaksIn = (bytes: Buffer): number => {
  let breaks = 0
  for (let at = 0; at < bytes.length; at++) if (bytes[at] === LF) breaks++
  return breaks
}

/** The line after the last one that a replacement changes. `first` is the line in which it starts. */
const endOfLines = (document: Document, first: number, start: number, end: number, bytes: Buffer): number => {
  const leavesWholeLines = bytes.length > 0 ? bytes[bytes.length - 1] === LF : start === document.offset(first)
  const last = document.lineAt(end)
  return Math.min(document.lineCount, leavesWholeLines && end === document.offset(last) ? last : last + 1)
}

/** No fewer than the bytes of all the hunks. */
const roomFor = (document: Document, { count, start, end, bytes }: Replacements): number => {
  let room = document.offset(document.lineAt(end(count - 1)) + 1) - document.offset(document.lineAt(start(0)))
  for (let index = 0; index < count; index++) room += bytes(index).length
  return room
}

/** One hunk for each set of replacements that share lines. The replacements do not overlap. */
export function* toHunks(document: Document, replacements: CallReplacements): Generator<ReplacedLines> {
  if (replacements.count === 0) return
  const text = Buffer.allocUnsafe(roomFor(document, replacements))
  let hunk: ReplacedLines | undefined
  /** How far the old bytes have been copied, and how many line breaks the hunk's replacements have brought. */
  let [copied, broughtBreaks] = [0, 0]
  let oldStart = 0

  const finished = (open: ReplacedLines): ReplacedLines => {
    const oldEnd = document.offset(open.end)
    open.to = copyBytes(document.bytes, copied, oldEnd, text, open.to)
    open.changesNothing =
      open.to - open.from === oldEnd - oldStart &&
      text.compare(document.bytes, oldStart, oldEnd, open.from, open.to) === 0
    for (let at = open.from; at < open.to; at++) if (text[at] === LF || at === open.to - 1) open.count++
    if (open.withOldText?.at(-1) === open.count) open.withOldText.pop()
    if (open.withOldText?.length === open.count) open.withOldText = undefined
    return open
  }

  for (let index = 0; index < replacements.count; index++) {
    const start = replacements.start(index)
    const end = replacements.end(index)
    const bytes = replacements.bytes(index)
    const first = document.lineAt(start)
    if (!hunk || first >= hunk.end) {
      if (hunk) yield finished(hunk)
      hunk = new ReplacedLines(first, replacements.edit(index), text, hunk?.to ?? 0)
      hunk.withOldText = [0]
      copied = oldStart = document.offset(first)
      broughtBreaks = 0
    }
    hunk.end = Math.max(hunk.end, endOfLines(document, first, start, end, bytes))
    hunk.to = copyBytes(bytes, 0, bytes.length, text, copyBytes(document.bytes, copied, start, text, hunk.to))
    copied = end
    const breaks = breaksIn(bytes)
    if (breaks > 0) hunk.withOldText!.push((broughtBreaks += breaks))
  }
  yield finished(hunk!)
}

/** The lines or bytes that an edit changes, with its place in the call. */
export type EditSpan = Span & { readonly edit: number }

export function* spansOf({ count, start, end, edit }: CallReplacements): Generator<EditSpan> {
  for (let index = 0; index < count; index++) yield { start: start(index), end: end(index), edit: edit(index) }
}
