/**
 * Finds Belay's own output in text that is meant for a file. A model that writes back what it read brings rows, markers
 * and footers along, and loses the lines that they stand for. Some files hold such text by right, so a find needs
 * evidence: the file does not have it yet, and the agent really was shown it or the call drops lines for it.
 */
import { type Document, splitLines } from "../../../text/Document.ts"
import { oneOf } from "../../../text/patterns.ts"
import type { AgentLedger } from "../../ledger/AgentLedger.ts"
import { anchorText, parseAnchor } from "../../anchors/anchors.ts"
import type { EditCode } from "../edits.ts"
import { ELLIPSIS } from "../excerpts.ts"
import { longLinesIn } from "../../read/longLines.ts"
import { BAR, CUT_NOTICE, HELD_MARKER, MAX_LINE_CHARS, type ParsedRow, parseRow } from "../../anchors/rows.ts"
import { anchorIn, type View } from "../../ledger/View.ts"

export interface Finding {
  readonly code: EditCode
  readonly message: string
}

/** The anchors that are given out first. */
const USUAL_ANCHORS = 41_480
/** How unlikely it must be that the text has anchors of this agent's by chance. */
const COINCIDENCE = 1e-4
const COMPARED_CHARS = 40
/** No example of a cut line is typed out to this length. */
const LONG_TEXT_CHARS = 500

/** Whole lines that results have beside their rows. A group is the part that the ledger remembers, if not all is. */
const NOTICES = [
  /\((Showing lines \d+-\d+ of \d+\.).*\)/,
  /\((Showing bytes \d+-\d+ of the \d+ in line \d+\.).*\)/,
  /\((\d+ lines in all\.).*\)/,
  /(<path>.+<\/path>)/,
  /\[lines? \d+(?:-\d+)? (?:unchanged|not shown|as you wrote|kept their anchors).*\]/,
  /@@ line \d+: -\d+ \+\d+/,
  /Now at lines? \d+(?:-\d+)? of .+:/,
  /(?:For the rest|\d+ more places changed; to see them), read\(file_path=.+\)/,
  /Changed on disk since you read it: lines? \d+.*\./,
  /Line \d+ is cut\. For all of it, read\(file_path=.+/,
  /(?:The rest defines|Lines \d+-\d+ define), by line: \d+ .+/,
  /\(The first \d+ matches\. There are .+\)/,
  /\(The file is empty: 0 lines\. .+\)/,
]
const NOTICE = new RegExp(`^[ \\t]*${oneOf(...NOTICES)}[ \\t]*$`, "gm")
const UNCHANGED = new RegExp(HELD_MARKER, "g")
const FILE_LENGTH = /^(?:Showing lines \d+-\d+ of )?(\d+)(?: lines in all)?\.$/

const squeezed = (text: string): string => text.slice(0, MAX_LINE_CHARS).replace(/\s+/g, "").slice(0, COMPARED_CHARS)

const rowsOf = (text: string): Array<ParsedRow> =>
  text.includes(BAR) ? text.split("\n").flatMap((line) => parseRow(line.trimStart()) ?? []) : []

const wholeMatches = (text: string, pattern: RegExp): Array<string> =>
  Array.from(text.matchAll(pattern), ([match]) => match.trim())

/** Each cut-line notice with the text just before it, which tells one from another. */
const cutsIn = (text: string): Array<{ index: number; cut: string }> =>
  Array.from(text.matchAll(CUT_NOTICE), ({ index, 0: notice }) => {
    const before = text.slice(Math.max(0, index - COMPARED_CHARS), index)
    return { index, cut: before.slice(before.lastIndexOf("\n") + 1) + notice }
  })

/** Most text has nothing suspect in it, so the evidence is gathered only when it is asked for. */
const once = <A>(gather: () => A): (() => A) => {
  let value: A | undefined
  return () => (value ??= gather())
}

const standsFor = (notice: string, path: string): Finding => ({
  code: "E_RESULT_IN_TEXT",
  message: `The text has ${JSON.stringify(notice.slice(0, 80))}, which is from a tool result and not part of ${path}. Send only the file's own lines, in full, or edit just the lines that change.`,
})

/** Looks through the texts that one call has for one file. */
export class ResultText {
  readonly #path: string
  readonly #view: View
  readonly #ledger: AgentLedger

  readonly #old = once(() => this.#view.document.text())
  readonly #oldRows = once(() => new Set(rowsOf(this.#old()).map(({ anchor }) => anchor)))
  readonly #oldNotices = once(
    () => new Set([...wholeMatches(this.#old(), NOTICE), ...wholeMatches(this.#old(), UNCHANGED)]),
  )
  readonly #oldCuts = once(() => new Set(cutsIn(this.#old()).map(({ cut }) => cut)))
  readonly #hasLongLine = once(() => {
    const { document } = this.#view
    return !longLinesIn(document, { start: 0, end: document.lineCount }).next().done
  })
  /** The line that each anchor names, in the files that are in memory. */
  readonly #places = once(() => {
    const places = new Map<number, { document: Document; line: number }>()
    for (const key of this.#ledger.files) {
      const { cells, document } = this.#ledger.peek(key) ?? {}
      cells?.forEach((cell, line) => anchorIn(cell) >= 0 && places.set(anchorIn(cell), { document: document!, line }))
    }
    return places
  })
  /** The chance that a made-up anchor is one that this agent was given. */
  readonly #chance = once(() => Math.min(1, this.#ledger.pool.all().length / USUAL_ANCHORS))

  constructor(path: string, view: View, ledger: AgentLedger) {
    this.#path = path
    this.#view = view
    this.#ledger = ledger
  }

  /** A row with one of this file's anchors, or with another file's anchor and its text, or a run of anchors too long for chance. */
  #row(text: string, isOwn: (anchor: number) => boolean): Finding | undefined {
    const rows = rowsOf(text)
    let run = new Set<number>()
    const row = rows.find(({ anchor, text: line }) => {
      if (!this.#ledger.pool.has(anchor) || this.#oldRows().has(anchor)) {
        run = new Set()
        return false
      }
      if (isOwn(anchor) || this.#chance() ** run.add(anchor).size * rows.length < COINCIDENCE) return true
      const place = this.#places().get(anchor)
      const shown = place?.document.lineStarts(place.line, place.line + 1, MAX_LINE_CHARS)[0]
      return shown !== undefined && squeezed(shown) === squeezed(line)
    })
    if (!row) return undefined
    const message = `The text has the anchor ${anchorText(row.anchor)} and its bar at the start of a line. Anchors are not part of ${this.#path}; send the lines without them.`
    return { code: "E_ANCHOR_IN_TEXT", message }
  }

  /** A short re-read's marker with real anchors, even inside a comment. */
  #marker(text: string): Finding | undefined {
    for (const [marker, first, last, ...names] of text.matchAll(UNCHANGED)) {
      const anchors = names.map((name) => parseAnchor(name) ?? -1)
      if (!anchors.every((anchor) => anchor >= 0 && this.#ledger.pool.has(anchor))) continue
      if (this.#oldNotices().has(marker)) continue
      const [from, to] = anchors.map((anchor) => this.#places().get(anchor))
      const fits = from && to && from.document === to.document && to.line - from.line === Number(last) - Number(first)
      if (fits || this.#chance() ** 2 < COINCIDENCE || this.#ledger.wasTold(marker))
        return standsFor(marker, this.#path)
    }
    return undefined
  }

  #notice(text: string, replacedLines: number): Finding | undefined {
    const dropsLines = once(() => splitLines(text).length < replacedLines)
    const hasEnvelope = once(() => /<\/path>\s*<type>file<\/type>/.test(text))
    for (const [line, ...parts] of text.matchAll(NOTICE)) {
      const notice = line.trim()
      const remembered = parts.find((part) => part !== undefined) ?? notice
      // A path in these tags is ordinary XML unless the line below it is a read's.
      if (notice.startsWith("<") && !hasEnvelope()) continue
      if (this.#oldNotices().has(notice)) continue
      // A ledger forgets what it told when its process ends, but a notice about this very file needs no more proof.
      const isAboutFile =
        remembered === `<path>${this.#path}</path>` ||
        Number(FILE_LENGTH.exec(remembered)?.[1]) === this.#view.document.lineCount
      const standsInForLines = this.#oldNotices().size === 0 && dropsLines()
      if (this.#ledger.wasTold(remembered) || isAboutFile || standsInForLines) return standsFor(notice, this.#path)
    }
    return undefined
  }

  #cut(text: string): Finding | undefined {
    const found = cutsIn(text).find(({ index, cut }) => {
      // A search hit can be cut to less than a row is, and its notice says to how much.
      const length = Math.min(Number(/to (\d+) chars\)$/.exec(cut)?.[1] ?? Infinity), LONG_TEXT_CHARS)
      const endsLongText = index >= length && !text.slice(index - length, index).includes("\n")
      return endsLongText ? !this.#oldCuts().has(cut) : this.#hasLongLine() && this.#oldCuts().size === 0
    })
    if (!found) return undefined
    const message = `The text has a line that ends as a cut row does, in ${JSON.stringify(found.cut.slice(-COMPARED_CHARS))}, so the rest of that line would be lost. Read it whole with limit=1, or change part of it with "in" or old_string.`
    return { code: "E_RESULT_IN_TEXT", message }
  }

  /** The start of a line, as the result of a change gave it. */
  #abridged(text: string): Finding | undefined {
    if (!text.includes(ELLIPSIS)) return undefined
    const isAbridged = (line: string): boolean =>
      line.endsWith(ELLIPSIS) && this.#ledger.wasTold(line) && !this.#old().includes(line)
    const found = text
      .split("\n")
      .map((line) => line.trim())
      .find(isAbridged)
    return found === undefined ? undefined : standsFor(found, this.#path)
  }

  /** `text` takes the place of `replacedLines` lines. `isOwn` says whether an anchor is this file's. */
  find(text: string, replacedLines: number, isOwn: (anchor: number) => boolean): Finding | undefined {
    return (
      this.#row(text, isOwn) ??
      this.#marker(text) ??
      this.#cut(text) ??
      this.#abridged(text) ??
      this.#notice(text, replacedLines)
    )
  }
}
