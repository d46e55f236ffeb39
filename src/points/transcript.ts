/** Stored events as text for a reader. Line anchors are dropped, because they mean nothing to another session. */
import type { Block, Content, InnerCall, StoredEvent, ToolCallBlock } from "./events.ts"

export const blocksOf = (content: Content): ReadonlyArray<Block> =>
  typeof content === "string" ? [{ type: "text", text: content }] : content

export const isToolCall = (block: Block): block is ToolCallBlock => block.type === "tool-call"

const wordsOf = (block: Block): string => ("text" in block && typeof block.text === "string" ? block.text : "")

/** The text blocks alone: no reasoning, calls or images. */
export const plainText = (content: Content): string =>
  blocksOf(content)
    .filter(({ type }) => type === "text")
    .map(wordsOf)
    .join("\n")

export const argumentsOf = (given: unknown): Record<string, unknown> => {
  try {
    const value: unknown = typeof given === "string" ? JSON.parse(given) : given
    return typeof value === "object" && value !== null ? (value as Record<string, unknown>) : {}
  } catch {
    return {}
  }
}

const dropAnchors = (text: string): string => text.replace(/^([+\- ]? ?)[0-9a-z]{3}│/gim, "$1")

/** The start of a text, on one line, cut between characters. */
export const excerpt = (text: string, length: number): string => {
  const line = dropAnchors(text.trimStart().slice(0, 8 * length))
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim()
  return line.length <= length ? line : `${line.slice(0, length - 1).replace(/\p{Cs}$/u, "")}…`
}

const callText = ({ name, arguments: args }: Pick<InnerCall, "name" | "arguments">): string =>
  `[call ${name}] ${typeof args === "string" ? args : JSON.stringify(args)}`

const blockText = (block: Block): string => {
  if (isToolCall(block)) return callText(block)
  if (block.type === "text") return wordsOf(block)
  return block.type === "reasoning" ? `[reasoning] ${wordsOf(block)}` : `[${block.type}] ${wordsOf(block)}`.trim()
}

const contentText = (content: Content): string => blocksOf(content).map(blockText).join("\n")

export const eventText = (event: StoredEvent): string => {
  const inner = event.type === "tool-result" ? (event.inner ?? []) : []
  const parts = [...inner.flatMap((call) => [callText(call), contentText(call.content)]), contentText(event.content)]
  return dropAnchors(parts.join("\n"))
}

export const eventLabel = (event: StoredEvent): string => {
  if (event.type === "assistant" && event.interrupted) return "assistant (stopped)"
  if (event.type !== "tool-result") return event.type
  return `${event.isError ? "error" : "result"} of ${excerpt(event.call?.name ?? "a call", 60)}`
}
