/** Turns the edits of one call into hunks for each file, or into the reasons why they cannot be made. Nothing here does I/O. */
import { type Document, splitLines } from "../../text/Document.ts"
import type { Edit, Side } from "./edits.ts"
import { findEvery } from "./forms/every.ts"
import { reindented } from "./forms/indent.ts"
import type { Hunk } from "./splice.ts"
import {
  checkCarriedDepth,
  checkInsertedDepth,
  checkQuotedDepth,
  checkReplacedDepth,
  checkShownDepth,
} from "./checks/staleIndentation.ts"
import { findReplacements, type Quote, type Replacement, toHunks } from "./substrings.ts"
import { EditProblem, type Target } from "./Target.ts"
import type { Span } from "../ledger/View.ts"

export interface FileHunks {
  /** In order, without those that change nothing. A file with none is left out. */
  readonly hunks: Map<Target, Array<Hunk>>
  /** By the edit's place in the call. */
  readonly problems: Map<number, EditProblem>
  readonly remarks: Set<string>
  /** How many replacements `every` makes in a file. */
  readonly replaced: Map<Target, number>
  /** The files that edits of another form change. */
  readonly aimedAt: Set<Target>
}

interface Placed {
  readonly edit: number
  /** Orders hunks that start at one place: what goes after the line above, then before this line, then over it. */
  readonly rank: number
}

/** The lines or bytes that an edit changes, with its place in the call. */
type EditSpan = Span & { readonly edit: number }

const RANK = { after: 0, before: 1, over: 2 }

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

const changesNothing = (document: Document, { start, end, bytes, count, exact, movedFrom }: Hunk): boolean => {
  if (count !== end - start || movedFrom !== undefined) return false
  const old = document.slice(start, end)
  const lacksEnding = !exact && count > 0 && end === document.lineCount && document.endsOpen
  return bytes.equals(lacksEnding ? Buffer.concat([old, Buffer.from(document.ending(end))]) : old)
}

class HunkBuilder {
  readonly result: FileHunks = {
    hunks: new Map(),
    problems: new Map(),
    remarks: new Set(),
    replaced: new Map(),
    aimedAt: new Set(),
  }
  readonly #hunks = new Map<Target, Array<Hunk & Placed>>()
  readonly #replacements = new Map<Target, Array<Replacement & EditSpan>>()
  readonly #edits: ReadonlyArray<Edit>
  #edit = 0

  constructor(edits: ReadonlyArray<Edit>) {
    this.#edits = edits
  }

  #add(target: Target, hunk: Hunk, rank: number): void {
    if (!this.#hunks.has(target)) this.#hunks.set(target, [])
    this.#hunks.get(target)!.push({ ...hunk, rank, edit: this.#edit })
    if (this.#edits[this.#edit]!.kind !== "every") this.result.aimedAt.add(target)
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
    this.result.replaced.set(target, (this.result.replaced.get(target) ?? 0) + replacements.length)
    for (const remark of remarks) this.result.remarks.add(remark)
  }

  #replace(target: Target, replacements: ReadonlyArray<Replacement>, quote: Pick<Quote, "find" | "text">): void {
    if (!this.#replacements.has(target)) this.#replacements.set(target, [])
    for (const found of replacements) {
      checkQuotedDepth(target, found.start, quote.find, quote.text)
      this.#replacements.get(target)!.push({ ...found, edit: this.#edit })
    }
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

  /** An edit that is sent twice overlaps itself, unless it only adds text. `sorted` are searched for those. */
  #refuseRepeats(target: Target, sorted: ReadonlyArray<EditSpan>): void {
    const firstSent = new Map<string, number>()
    for (const [index, { start, end, edit: place }] of sorted.entries()) {
      const sharesPlace = sorted[index - 1]?.start === start || sorted[index + 1]?.start === start
      const edit = this.#edits[place]!
      if (start < end || !sharesPlace || ("text" in edit && !WORDS.test(edit.text))) continue
      const request = JSON.stringify(edit)
      const first = firstSent.get(request) ?? place
      firstSent.set(request, first)
      if (first === place) continue
      const message = `It repeats edit ${first + 1}. Send it once; to add the text twice, put both in one edit.`
      this.result.problems.set(place, new EditProblem("E_OVERLAP", message, target))
    }
  }

  /** Whether `sorted` are clear of each other. Each that is not gets a problem. */
  #separate(target: Target, sorted: ReadonlyArray<EditSpan>): boolean {
    const { problems } = this.result
    const before = problems.size
    this.#refuseRepeats(target, sorted)
    let furthest = sorted[0]
    for (const next of sorted.slice(1)) {
      if (next.start < furthest!.end) {
        const other = furthest!.edit === next.edit ? "its own destination" : `edit ${furthest!.edit + 1}`
        const message = `It overlaps ${other}. Make them one edit, or change their ranges.`
        problems.set(next.edit, new EditProblem("E_OVERLAP", message, target))
      }
      if (next.end > furthest!.end) furthest = next
    }
    return problems.size === before
  }

  finish(): FileHunks {
    for (const [target, replacements] of this.#replacements) {
      replacements.sort((a, b) => a.start - b.start || a.end - b.end)
      if (!this.#separate(target, replacements)) continue
      for (const [hunk, { edit }] of toHunks(target.view.document, replacements)) {
        this.#edit = edit
        const hasUnseenText = !target.knowsWhole(hunk)
        this.#add(target, { ...hunk, hasUnseenText }, hunk.start === hunk.end ? RANK.before : RANK.over)
      }
    }
    for (const [target, hunks] of this.#hunks) {
      hunks.sort((a, b) => a.start - b.start || a.rank - b.rank)
      this.#separate(target, hunks)
      const changes = hunks.filter((hunk) => !changesNothing(target.view.document, hunk))
      if (changes.length > 0) this.result.hunks.set(target, changes)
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
