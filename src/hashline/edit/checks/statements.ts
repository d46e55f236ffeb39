/** Cuts a source file at its top-level statements, so that a part of it can be parsed without the rest. */
import type { Document } from "../../../text/Document.ts"
import { languageOf } from "../../../text/languages.ts"
import { MAX_LINE_CHARS } from "../../anchors/rows.ts"
import type { Span } from "../../ledger/View.ts"

const MAX_SEARCHED_LINES = 4096
const LINES_PER_STEP = 64

const OPENS_STATEMENT =
  /^(?!(?:else|elif|elsif|except|finally|catch|end|rescue|ensure|when|case|default|where)\b)[A-Za-z_$]/
const RUNS_ON = /^@|^#\[|^\[|[,([{=\\+|&.:]\s*$/

/** The nearest line from `line` on, upwards or downwards, that seems to begin a top-level statement. */
const boundary = (document: Document, line: number, direction: 1 | -1): number | undefined => {
  for (let searched = 0; searched < MAX_SEARCHED_LINES;) {
    const first = Math.max(0, direction > 0 ? line - 1 : line - LINES_PER_STEP)
    const lines = document.lineStarts(first, first + LINES_PER_STEP + 1, MAX_LINE_CHARS)
    for (let step = 0; step < LINES_PER_STEP; step++, searched++, line += direction) {
      if (line <= 0 || line >= document.lineCount) return Math.max(0, Math.min(line, document.lineCount))
      const above = lines[line - first - 1]!
      if (OPENS_STATEMENT.test(lines[line - first]!) && !RUNS_ON.test(above.slice(0, 2) + above.slice(2).slice(-80)))
        return line
    }
  }
  return undefined
}

/** `span`, widened by at least a line each way to whole statements; `undefined` if none begins near it. */
export const wholeStatements = (document: Document, span: Span): Span | undefined => {
  const start = boundary(document, span.start - 1, -1)
  const end = start === undefined ? undefined : boundary(document, span.end + 1, 1)
  return start === undefined || end === undefined ? undefined : { start, end }
}

const MAX_BLOCK_LINES = 400
const INDENT_CHARS = 200

/** Blank lines and comments belong to any block. */
const depthsOf = (document: Document, start: number, end: number): Array<number> =>
  document.lineStarts(start, end, INDENT_CHARS).map((line) => /^ *(?=[^\s#]|\t)/.exec(line)?.[0].length ?? Infinity)

/**
 * The innermost YAML block around a change, with the line that heads it, which is a document by itself. `undefined` if
 * that is long, or the whole file.
 */
export const enclosingBlock = (before: Document, after: Document, old: Span, span: Span): Span | undefined => {
  if (Math.max(old.end - old.start, span.end - span.start) > MAX_BLOCK_LINES) return undefined
  const depth = Math.min(...depthsOf(before, old.start, old.end), ...depthsOf(after, span.start, span.end))
  const first = Math.max(0, span.start - MAX_BLOCK_LINES)
  const above = depthsOf(after, first, span.start)
  const head = above.findLastIndex((other) => other < depth)
  if (head < 0) return undefined
  const last = Math.min(after.lineCount, span.end + MAX_BLOCK_LINES)
  const length = depthsOf(after, span.end, last).findIndex((other) => other <= above[head]!)
  if (length < 0 && last < after.lineCount) return undefined
  return { start: first + head, end: length < 0 ? last : span.end + length }
}

/** The lines in `spans`, one after another, as a text that the grammar for `path` can take. */
export const parsableText = (path: string, document: Document, spans: ReadonlyArray<Span>): string => {
  const opening = spans[0]?.start !== 0 && languageOf(path).grammar === "php" ? "<?php " : ""
  return opening + spans.map(({ start, end }) => document.text(start, end)).join("")
}
