/** Reading by definition: finding one by name, and outlining the part of a file that a read had to leave out. */
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import type { Document } from "../../text/Document.ts"
import type { FileRef } from "../../ports/Files.ts"
import { hasGrammar } from "../../syntax/grammars.ts"
import type { Definition, Outlines } from "../../syntax/Outlines.ts"
import { isTitled } from "../../syntax/titles.ts"
import { parsableText, wholeStatements } from "../edit/checks/statements.ts"

export const MAX_LISTED = 30
const MAX_NAME_CHARS = 80
const MAX_OUTLINED_BYTES = 256 * 1024

export class SymbolNotFound extends Schema.TaggedError<SymbolNotFound>()("SymbolNotFound", {
  path: Schema.String,
  symbol: Schema.String,
  /** What the file does define; `undefined` if it could not be parsed. */
  outline: Schema.optional(Schema.String),
}) {
  readonly code = "E_SYMBOL"
  override get message(): string {
    if (this.outline === undefined) return `Definitions cannot be found in ${this.path}. Use grep, or offset and limit.`
    const others = this.outline === "" ? "Use grep, or offset and limit." : `It has, by line: ${this.outline}`
    return `${this.path} defines no ${JSON.stringify(this.symbol.slice(0, MAX_NAME_CHARS))}. ${others}`
  }
}

/** `symbol` finds a title by its start, too. */
export const shortName = (name: string): string => name.slice(0, MAX_NAME_CHARS).toWellFormed()

const depthOf = (definition: Definition): number => (isTitled(definition) ? 1 : definition.name.split(".").length)

export interface Outline {
  /** In the order of their lines, which count from 1. */
  readonly listed: ReadonlyArray<Pick<Definition, "name" | "line">>
  /** How many other definitions there are. */
  readonly more: number
}

/** The outer definitions first, then the longest, as many as stay short. */
const outline = (definitions: ReadonlyArray<Definition>, firstLine = 0): Outline => {
  const listed = definitions
    .toSorted((a, b) => depthOf(a) - depthOf(b) || b.end - b.start - (a.end - a.start))
    .slice(0, MAX_LISTED)
    .sort((a, b) => a.line - b.line)
    .map(({ name, line }) => ({ name: shortName(name), line: firstLine + line }))
  return { listed, more: definitions.length - listed.length }
}

export const describeOutline = ({ listed, more }: Outline): string =>
  listed.map(({ name, line }) => `${line} ${name}`).join(", ") + (more > 0 ? `, and ${more} more` : "")

/** The definitions with exactly this name or, failing that, with this as the end of their name, or in their title. */
export const findSymbol = Effect.fnUntraced(function* (
  outlines: Outlines["Service"],
  file: FileRef,
  document: Document,
  symbol: string,
) {
  const definitions = yield* outlines.definitions(file.key, document.text())
  const wanted = symbol
    .trim()
    .replace(/\(\)$/, "")
    .replace(/::|(?<=\w)#/g, ".")
  const title = symbol.trim().toLowerCase()
  const tests: ReadonlyArray<(definition: Definition) => boolean> = [
    (one) => !isTitled(one) && one.name === wanted,
    (one) => !isTitled(one) && one.name.endsWith(`.${wanted}`),
    // Lua writes a method as `Stack:push`.
    (one) => !isTitled(one) && one.name === wanted.replace(":", "."),
    (one) => isTitled(one) && [one.name, one.name.replace(/^#+ /, "")].some((name) => name.toLowerCase() === title),
    (one) => isTitled(one) && one.name.toLowerCase().includes(title),
  ]
  for (const test of tests) {
    const matches = definitions?.filter(test) ?? []
    if (matches.length > 0) return matches
  }
  return yield* new SymbolNotFound({
    path: file.path,
    symbol,
    outline: definitions && describeOutline(outline(definitions)),
  })
})

/** The definitions from line `start` up to the `end` that it gives, if there are any. */
export const outlineOfRest = Effect.fnUntraced(function* (
  outlines: Outlines["Service"],
  file: FileRef,
  document: Document,
  start: number,
) {
  if (!hasGrammar(file.key)) return undefined
  const limit = document.offset(start) + MAX_OUTLINED_BYTES
  const end = limit >= document.bytes.length ? document.lineCount : document.lineAt(limit)
  const from = wholeStatements(document, { start, end: start })?.start ?? start
  const found = yield* outlines.overview(file.key, parsableText(file.key, document, [{ start: from, end }]))
  const rest = found?.filter(({ line }) => from + line > start) ?? []
  return rest.length === 0 ? undefined : { ...outline(rest, from), end }
})
