/** A file's outline: what it defines, and where, in few tokens. */
import * as Effect from "effect/Effect"
import type { FileRef } from "../../ports/Files.ts"
import type { Definition, Outlines } from "../../syntax/Outlines.ts"
import type { Document } from "../../text/Document.ts"
import type { Lines, RowBlock } from "../anchors/rows.ts"
import type { Span } from "../ledger/View.ts"
import { SymbolNotFound } from "./symbols.ts"

const MAX_ENTRIES = 200
/** A first row costs about three times as much as a name, so only a short outline has them. */
const MAX_WITH_ROWS = 15
const MAX_ROW_CHARS = 160
/** Inside a function or a test, anything shorter is a detail of it. */
const MIN_LOCAL_LINES = 5
const HAS_LOCALS = /^(?:function|method|case|test)$/

export interface OutlineEntry extends Definition {
  /** How many other entries it is inside. Its `name` leaves theirs out. */
  readonly depth: number
  /** The text of `line`, where that is worth showing. */
  readonly text?: string
  readonly row?: RowBlock
}

export interface FileOutline {
  readonly entries: ReadonlyArray<OutlineEntry>
  /** How many entries were left out to keep it short. */
  readonly more: number
}

const nested = (definitions: ReadonlyArray<Definition>): Array<OutlineEntry> => {
  const enclosing: Array<Definition> = []
  return definitions.flatMap((definition) => {
    const { name, kind, line, end } = definition
    while (enclosing.length > 0 && (enclosing.at(-1)!.end < end || enclosing.at(-1)!.end <= line)) enclosing.pop()
    const [outer, depth] = [enclosing.at(-1), enclosing.length]
    const isLocal = outer?.kind === "variable" ? kind === "function" : HAS_LOCALS.test(outer?.kind ?? "")
    if (kind !== "case" && isLocal && end - line + 1 < MIN_LOCAL_LINES) return []
    enclosing.push(definition)
    const isMember = outer && name.startsWith(`${outer.name}.`)
    return [{ ...definition, name: isMember ? name.slice(outer.name.length + 1) : name, depth }]
  })
}

/** The definitions that begin in `span`. Where there are too many, the outer ones stay. */
export const outlineOf = Effect.fnUntraced(function* (
  outlines: Outlines["Service"],
  file: FileRef,
  document: Document,
  span: Span,
): Effect.fn.Return<FileOutline, SymbolNotFound> {
  const definitions = yield* outlines.definitions(file.key, document.text())
  if (!definitions) return yield* new SymbolNotFound({ path: file.path, symbol: "" })
  const all = nested(definitions).filter(({ line }) => line > span.start && line <= span.end)
  const kept = new Set(all.toSorted((a, b) => a.depth - b.depth).slice(0, MAX_ENTRIES))
  const withText = (entry: OutlineEntry, index: number): OutlineEntry => {
    const [text = ""] = document.lineStarts(entry.line - 1, entry.line, MAX_ROW_CHARS + 1)
    return text.length > MAX_ROW_CHARS || all[index - 1]?.line === entry.line ? entry : { ...entry, text }
  }
  const entries = all.length <= MAX_WITH_ROWS ? all.map(withText) : all.filter((entry) => kept.has(entry))
  return { entries, more: all.length - entries.length }
})

export const withRows = ({ entries, more }: FileOutline, rowOf: (line: Lines) => RowBlock): FileOutline => ({
  entries: entries.map(({ text, ...entry }) =>
    text === undefined ? entry : { ...entry, row: rowOf({ start: entry.line - 1, count: 1, text }) },
  ),
  more,
})
