/** Turns the edits of one call into hunks for each file, or into the reasons why they cannot be made. Nothing here does I/O. */
import { type Document, splitLines } from "../../text/Document.ts"
import { MAX_EDIT_BYTES } from "../ledger/Ledger.ts"
import { type Edit, MAX_PLACES, type Side } from "./edits.ts"
import { findEvery } from "./forms/every.ts"
import { reindented } from "./forms/indent.ts"
import {
  type CallReplacements,
  type EditSpan,
  interleaved,
  PackedHunks,
  ReplacedLines,
  type Replacements,
  spansOf,
  toHunks,
} from "./forms/replacements.ts"
import type { Hunk } from "./splice.ts"
import {
  checkCarriedDepth,
  checkInsertedDepth,
  checkQuotedDepth,
  checkReplacedDepth,
  checkShownDepth,
} from "./checks/staleIndentation.ts"
import { findReplacements, type Quote } from "./substrings.ts"
import { EditProblem, type Target } from "./Target.ts"
import type { Span } from "../ledger/View.ts"
import { hasGap } from "./changes.ts"

export interface FileHunks {
  /** In order, without those that change nothing. A file with none is left out. */
  readonly hunks: Map<Target, Iterable<Hunk>>
  /** By the edit's place in the call. */
  readonly problems: Map<number, EditProblem>
  readonly remarks: Set<string>
  /** How many replacements `every` makes in a file. */
  readonly replaced: Map<Target, number>
  /** The files that edits of another form change. */
  readonly aimedAt: Set<Target>
}

/** `rank` orders hunks that start at one place: what goes after the line above, then before this line, then over it. */
type Placed = (Hunk & { readonly edit: number; readonly rank: number }) | ReplacedLines

const RANK = { after: 0, before: 1, over: 2 }

const rankOf = (hunk: Placed): number =>
  hunk instanceof ReplacedLines ? (hunk.start === hunk.end ? RANK.before : RANK.over) : hunk.rank

const inFileOrder = (a: Placed, b: Placed): number => a.start - b.start || rankOf(a) - rankOf(b)

/** Both are in order. */
function* merged(
  aimed: ReadonlyArray<Placed>,
  replaced: Iterable<ReplacedLines>,
  changesOnly = false,
): Generator<Placed> {
  let next = 0
  for (const hunk of replaced) {
    while (next < aimed.length && inFileOrder(aimed[next]!, hunk) <= 0) yield aimed[next++]!
    if (!changesOnly || !hunk.changesNothing) yield hunk
  }
  yield* aimed.slice(next)
}

/** No encoding takes under a third of the bytes of UTF-8. */
const MAX_NEW_BYTES = 3 * MAX_EDIT_BYTES

/** Blank lines and closing brackets are often repeated on purpose. Words seldom are. */
const WORDS = /[\p{L}\p{N}]/u

/** `lines`, each with the ending of the line of `like` that it replaces, or of the last of those. */
const hunkOf = (document: Document, span: Span, lines: ReadonlyArray<string>, like: Span): Hunk => {
  const mixed = like.end - like.start > 1 && document.slice(like.start, like.end).includes("\r")
  const usual = document.ending(Math.max(like.start, like.end - 1))
  const ending = (index: number): string =>
    mixed && like.start + index < like.end ? document.ending(like.start + index) : usual
  return { ...span, bytes: Buffer.from(lines.map((line, index) => line + ending(index)).join("")), count: lines.length }
}

const changesNothing = (document: Document, hunk: Hunk): boolean => {
  const { start, end, count, movedFrom } = hunk
  if (count !== end - start || movedFrom !== undefined) return false
  const old = document.slice(start, end)
  const lacksEnding = count > 0 && end === document.lineCount && document.endsOpen
  return hunk.bytes.equals(lacksEnding ? Buffer.concat([old, Buffer.from(document.ending(end))]) : old)
}

/** An edit that is sent twice overlaps itself, unless it only adds text. Gives what to say of each repeat among those. */
const repeatsAmong = (edits: ReadonlyArray<Edit>, adding: ReadonlySet<number>): Map<number, string> => {
  const [firstSent, repeats] = [new Map<string, number>(), new Map<number, string>()]
  for (const place of adding.size > 1 ? adding : []) {
    const edit = edits[place]!
    // Indenting an empty file adds nothing, however often it is sent.
    const addsWords = "text" in edit ? WORDS.test(edit.text) : edit.kind === "move" || edit.kind === "copy"
    if (!addsWords) continue
    const request = JSON.stringify(edit)
    const first = firstSent.get(request)
    if (first === undefined) firstSent.set(request, place)
    else repeats.set(place, `It repeats edit ${first + 1}. Send it once; to add the text twice, put both in one edit.`)
  }
  return repeats
}

class HunkBuilder {
  readonly result: FileHunks = {
    hunks: new Map(),
    problems: new Map(),
    remarks: new Set(),
    replaced: new Map(),
    aimedAt: new Set(),
  }
  readonly #hunks = new Map<Target, Array<Placed>>()
  readonly #replacements = new Map<Target, Array<CallReplacements>>()
  readonly #newBytes = new Map<Target, number>()
  readonly #edits: ReadonlyArray<Edit>
  #edit = 0

  constructor(edits: ReadonlyArray<Edit>) {
    this.#edits = edits
  }

  #add(target: Target, hunk: Hunk, rank: number): void {
    if (!this.#hunks.has(target)) this.#hunks.set(target, [])
    this.#hunks.get(target)!.push({ ...hunk, rank, edit: this.#edit })
    this.result.aimedAt.add(target)
  }

  #checkText(target: Target, text: string, replaced: Span | string): void {
    for (const warning of target.checkText(text, replaced)) this.result.remarks.add(warning)
  }

  #quote(target: Target, quote: Quote): void {
    this.#replace(target, findReplacements(target, quote), quote)
    this.result.aimedAt.add(target)
  }

  #every(target: Target, edit: Extract<Edit, { kind: "every" }>): void {
    const { replacements, remarks } = findEvery(target, edit)
    this.#replace(target, replacements, edit)
    this.result.replaced.set(target, (this.result.replaced.get(target) ?? 0) + replacements.count)
    for (const remark of remarks) this.result.remarks.add(remark)
  }

  #replace(target: Target, replacements: Replacements, quote: Pick<Quote, "find" | "text">): void {
    const { count, start, bytes } = replacements
    const newBytes = (this.#newBytes.get(target) ?? 0) + (count > 0 ? count * bytes(0).length : 0)
    if (newBytes > MAX_NEW_BYTES)
      throw new EditProblem("E_TOO_LARGE", `${target.file.path} would be over 64 MiB.`, target)
    this.#newBytes.set(target, newBytes)
    for (let index = 0; index < count && target.view.shownIndentation.size > 0; index++) {
      checkQuotedDepth(target, start(index), quote.find, quote.text)
    }
    const edit = this.#edit
    if (!this.#replacements.has(target)) this.#replacements.set(target, [])
    this.#replacements.get(target)!.push({ ...replacements, edit: () => edit })
  }

  #insertion(target: Target, side: Side, anchor: string, lines: ReadonlyArray<string>): Hunk {
    const beside = target.range(anchor, anchor, true)
    const at = side === "before" ? beside.start : beside.end
    checkInsertedDepth(target, { start: at, end: at }, beside.start, lines)
    return hunkOf(target.view.document, { start: at, end: at }, lines, beside)
  }

  #carry(source: Target, destination: Target, edit: Extract<Edit, { kind: "move" | "copy" }>): void {
    const { document } = source.view
    const span = source.range(edit.from, edit.to, true, true)
    if (edit.anchor === "" && destination.view.document.lineCount > 0) {
      const message = `${destination.file.path} exists. Say where the lines go: ["${edit.kind}", from, to, "after", anchor, path].`
      throw new EditProblem("E_EXISTS", message, destination)
    }
    const lines = document.lines(span.start, span.end)
    let hunk = this.#insertion(destination, edit.side, edit.anchor, lines)
    checkCarriedDepth(source, span, destination, edit.side === "before" ? hunk.start : hunk.start - 1)
    if (edit.kind === "move" && source === destination) {
      if (hunk.start === span.start || hunk.start === span.end) return
      hunk = { ...hunkOf(document, hunk, lines, span), movedFrom: span.start }
    } else {
      // A new file has no line endings of its own.
      if (destination.view.version === undefined) hunk = hunkOf(document, hunk, lines, span)
      hunk = { ...hunk, hasUnseenText: !source.knowsWhole(span) }
    }
    if (edit.kind === "move") this.#add(source, hunkOf(document, span, [], span), RANK.over)
    this.#add(destination, hunk, RANK[edit.side])
  }

  take(edit: Edit, place: number, targetOf: (path: string) => Target): void {
    this.#edit = place
    const target = targetOf(edit.path)
    const { document } = target.view
    if ("find" in edit) this.#checkText(target, edit.text, edit.find)
    switch (edit.kind) {
      case "replace": {
        const span = target.range(edit.from, edit.to, edit.text === "")
        this.#checkText(target, edit.text, span)
        const lines = splitLines(edit.text)
        checkReplacedDepth(target, span, lines)
        return this.#add(target, hunkOf(document, span, lines, span), RANK.over)
      }
      case "insert": {
        this.#checkText(target, edit.text, "")
        const lines = splitLines(edit.text)
        const hunk = this.#insertion(target, edit.side, edit.anchor, lines)
        if (lines.length === 0) this.result.remarks.add('Inserting "" adds nothing; "\\n" is one blank line.')
        const [near, line] = edit.side === "after" ? [lines[0], hunk.start - 1] : [lines.at(-1), hunk.start]
        if (near !== undefined && WORDS.test(near) && line >= 0 && near === document.line(line)) {
          this.result.remarks.add("The inserted text repeats the line that it was put next to, which now stands twice.")
        }
        return this.#add(target, hunk, RANK[edit.side])
      }
      case "words":
        return this.#quote(target, { ...edit, all: false, line: target.range(edit.anchor, edit.anchor, true).start })
      case "string":
        return this.#quote(target, edit)
      case "every":
        return this.#every(target, edit)
      case "indent":
      case "dedent": {
        const span = target.range(edit.from, edit.to, true)
        checkShownDepth(target, span)
        const hunk = hunkOf(document, span, reindented(target, span, edit), span)
        return this.#add(target, { ...hunk, hasUnseenText: !target.knowsWhole(span) }, RANK.over)
      }
      case "rename":
      case "delete":
        return
      default:
        return this.#carry(target, targetOf(edit.into), edit)
    }
  }

  /** Whether `sorted` are clear of each other. Each edit that is not gets a problem. */
  #separate(target: Target, sorted: Iterable<EditSpan>): boolean {
    const messages = new Map<number, string>()
    const adding = new Set<number>()
    let furthest: EditSpan | undefined
    for (const next of sorted) {
      if (next.start === next.end) adding.add(next.edit)
      if (furthest && next.start < furthest.end) {
        const other = furthest.edit === next.edit ? "its own destination" : `edit ${furthest.edit + 1}`
        messages.set(next.edit, `It overlaps ${other}. Make them one edit, or change their ranges.`)
      }
      if (!furthest || next.end > furthest.end) furthest = next
    }
    for (const [place, message] of [...repeatsAmong(this.#edits, adding), ...messages]) {
      this.result.problems.set(place, new EditProblem("E_OVERLAP", message, target))
      messages.set(place, message)
    }
    return messages.size === 0
  }

  /** The hunks for a file's replacements. Those that touch become one, unless another edit or a mark lies between. */
  #replacedIn(target: Target): PackedHunks | undefined {
    const lists = this.#replacements.get(target)
    const replacements = lists && interleaved(lists)
    if (!replacements || (lists.length > 1 && !this.#separate(target, spansOf(replacements)))) return undefined
    const { document, cells } = target.stored
    const borders = new Set(this.#hunks.get(target)?.flatMap(({ start, end }) => [start, end]))
    const mayJoin = (hunk: ReplacedLines): boolean =>
      hunk.start < hunk.end && hunk.count > 0 && !hunk.changesNothing && !hasGap(cells, hunk)
    const hunks = new PackedHunks()
    let above: ReplacedLines | undefined
    let isOpen = false
    for (const hunk of toHunks(document, replacements)) {
      hunk.hasUnseenText = !target.knowsWhole(hunk)
      if (!hunk.hasUnseenText) hunk.withOldText = undefined
      const isNext = isOpen && above!.end === hunk.start && above!.hasUnseenText === hunk.hasUnseenText
      isOpen = mayJoin(hunk)
      if (isNext && isOpen && !borders.has(hunk.start)) above!.absorb(hunk)
      else {
        if (above) hunks.push(above)
        above = hunk
      }
      if (hunks.length < MAX_PLACES) continue
      const message = `That is over ${MAX_PLACES.toLocaleString("en")} separate places in ${target.file.path}. Use a shell command.`
      return void this.result.problems.set(hunk.edit, new EditProblem("E_TOO_LARGE", message, target))
    }
    if (above) hunks.push(above)
    return hunks
  }

  finish(): FileHunks {
    for (const target of new Set([...this.#hunks.keys(), ...this.#replacements.keys()])) {
      const replaced = this.#replacedIn(target) ?? []
      const aimed = this.#hunks.get(target)?.sort(inFileOrder) ?? []
      if (aimed.length > 0) this.#separate(target, merged(aimed, replaced))
      const changing = aimed.filter((hunk) => !changesNothing(target.view.document, hunk))
      const changes = () => merged(changing, replaced, true)
      if (!changes().next().done) this.result.hunks.set(target, { [Symbol.iterator]: changes })
    }
    return this.result
  }
}

export const toFileHunks = (edits: ReadonlyArray<Edit>, targetOf: (path: string) => Target): FileHunks => {
  const builder = new HunkBuilder(edits)
  edits.forEach((edit, place) => {
    try {
      builder.take(edit, place, targetOf)
    } catch (thrown) {
      if (!(thrown instanceof EditProblem)) throw thrown
      builder.result.problems.set(place, thrown)
    }
  })
  return builder.finish()
}
