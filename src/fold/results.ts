/** What folding needs to know of one message or result: its size, its files, and what it makes out of date. */
import { resolve } from "node:path"
import { HELD_MARKER, rowsIn } from "../hashline/anchors/rows.ts"
import type { Block, Content, ToolCallBlock, ToolResultEvent } from "../ports/Point.ts"
import { argumentsIn, fileNamedBy } from "../text/callArguments.ts"
import { handleOf, isHandle, stubOf } from "../text/foldedText.ts"
import { asksForInstructions, baseName, fileNamesIn, kindOf, mustStay, type ToolKind } from "./foldable.ts"
import type { FoldEvent, Folding } from "./types.ts"

const BYTES_PER_TOKEN = 4
/** An image, say. */
const OTHER_BLOCK_TOKENS = 1000
const MAX_NAME_CHARS = 60

const tokensIn = (text: string): number => Math.ceil(Buffer.byteLength(text) / BYTES_PER_TOKEN)

const blockTokens = (block: Block): number => {
  if ("text" in block && typeof block.text === "string") return tokensIn(block.text)
  if (!("arguments" in block)) return OTHER_BLOCK_TOKENS
  return tokensIn(typeof block.arguments === "string" ? block.arguments : JSON.stringify(block.arguments ?? {}))
}

export const tokensOf = (content: Content): number =>
  typeof content === "string" ? tokensIn(content) : content.reduce((sum, block) => sum + blockTokens(block), 0)

/** The text of a result that is one text and nothing else. No other result could be given back exactly. */
export const soleText = (content: Content): string | undefined => {
  if (typeof content === "string") return content
  const [block, other] = content
  return block?.type === "text" && !other && typeof block.text === "string" ? block.text : undefined
}

/** The results that the model has once `folding` is applied. */
export const unfoldedTexts = (events: ReadonlyArray<FoldEvent>, { replacements }: Folding): Set<string | undefined> => {
  const folded = new Set(replacements.map(({ index }) => index))
  return new Set(
    events.map((event, index) =>
      event.type === "tool-result" && !folded.has(index) ? soleText(event.content) : undefined,
    ),
  )
}

export interface Result {
  readonly kind: ToolKind | undefined
  readonly tokens: number
  /** Absent if the result must never be folded. */
  readonly stub: string | undefined
  /** The names of the files that its call used. They have no folder, since a command may run in any. */
  readonly names: ReadonlyArray<string>
  /** The file that a read, an edit or a write was of. */
  readonly file: string | undefined
  /** Equal for two calls that ask the same. */
  readonly request: string
  /** The first and last anchor of its rows. */
  readonly ends: readonly [number, number] | undefined
  readonly isRecall: boolean
  readonly isInstructions: boolean
}

const shortName = (path: string): string =>
  baseName(path)
    .replace(/[\p{Cc}\p{Zl}\p{Zp}]/gu, " ")
    .slice(-MAX_NAME_CHARS)
    .toWellFormed()

export const describeResult = (event: ToolResultEvent, call: ToolCallBlock | undefined, root: string): Result => {
  const [kind, args, text] = [call && kindOf(call.name), argumentsIn(call?.arguments) ?? {}, soleText(event.content)]
  const [path] = fileNamedBy(args)
  const isRecall = path !== undefined && isHandle(path)
  const isOfFile = path !== undefined && !isRecall && kind !== "search" && kind !== "shell"
  const rows = isOfFile ? rowsIn(text ?? "") : []
  const what = isOfFile ? `${call?.name} of ${shortName(path)}` : `${call?.name} result`
  const mayFold = kind !== undefined && text !== undefined && !mustStay(kind, args, text)
  const { description: _, ...asked } = args
  return {
    kind,
    tokens: tokensOf(event.content),
    stub: mayFold ? stubOf(what, text.trimEnd().split("\n").length, handleOf(text)) : undefined,
    names: [
      ...[...fileNamedBy(args), ...(event.changedPaths ?? [])].map(baseName),
      ...(kind === "shell" ? fileNamesIn(String(args.command)) : []),
    ],
    file: isOfFile ? resolve(root, event.folder ?? "", path) : undefined,
    request: kind === "edit" || kind === "write" ? "" : JSON.stringify([call?.name, event.folder, asked]),
    ends: rows.length > 0 ? [rows[0]!.anchor, rows.at(-1)!.anchor] : undefined,
    isRecall,
    isInstructions: asksForInstructions(call?.name ?? "", args),
  }
}

/** Tells which earlier results `later` leaves with nothing current that it does not have itself. */
export const supersededBy = (later: Result, { content, isError }: ToolResultEvent): ((earlier: Result) => boolean) => {
  const text = soleText(content)
  // A shortened re-read relies on the results before it.
  if (text === undefined || HELD_MARKER.test(text) || (isError && later.kind !== "shell")) return () => false
  const anchors = new Set(later.kind === "read" ? rowsIn(text).map(({ anchor }) => anchor) : [])
  return (earlier) => {
    if (later.request !== "" && earlier.request === later.request) return true
    if (later.file === undefined || earlier.file !== later.file) return false
    // A read that has both ends of the earlier rows also has all that is left of the rows between them.
    return later.kind === "write" || (earlier.ends?.every((anchor) => anchors.has(anchor)) ?? false)
  }
}
