/** Stored events as text for a reader, and for a search. */
import { isObject } from "effect/Predicate"
import type { Block, Content, Ending, InnerCall, StoredEvent, ToolCallBlock } from "../../ports/Point.ts"
import { dropAnchors, dropEditAnchors } from "./oldAnchors.ts"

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

/** Models send JSON as text, and not always valid JSON. */
const parsed = (given: unknown): unknown => {
  try {
    return typeof given === "string" ? JSON.parse(given) : given
  } catch {
    return given
  }
}

const GOAL_OBJECTIVE = /^Objective: (".*")$/m

/** What the user asked for in an event, if anything. DSH sends a `/goal` as its own message, with the objective quoted. */
export const requestIn = ({ type, content, source }: StoredEvent): string => {
  const isGoal = type === "context" && Object(source).kind === "goal"
  const text = type === "user" || isGoal ? plainText(content).trim() : ""
  return isGoal ? String(parsed(GOAL_OBJECTIVE.exec(text)?.[1] ?? text)) : text
}

/** Set on the last event of a turn that ended badly. Older Points know only of an answer that was stopped. */
export const endingOf = (event: StoredEvent): Ending | undefined =>
  event.ending ?? (event.type === "assistant" && event.interrupted ? "stopped" : undefined)

/** How much of a text is looked at for each character of an excerpt, since anchors and runs of spaces drop out. */
const READ_AHEAD = 8
const TOOL_NAME_CHARS = 60

const oneLine = (text: string): string =>
  dropAnchors(text)
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim()

/** The end of a text, on one line, cut between characters. */
export const endOf = (text: string, length: number): string => {
  const line = oneLine(text)
  return line.length <= length ? line : `…${line.slice(line.length - length + 1).replace(/^\p{Cs}/u, "")}`
}

/** The start of a text, on one line, cut between characters. */
export const excerpt = (text: string, length: number): string => {
  const line = oneLine(text.trimStart().slice(0, READ_AHEAD * length))
  return line.length <= length ? line : `${line.slice(0, length - 1).replace(/\p{Cs}$/u, "")}…`
}

const valueText = (value: unknown): string => (typeof value === "string" ? value : JSON.stringify(value))

/** An argument a line, with no escapes, so that the text of a command or a file is found as it was written. */
const callText = ({ name, arguments: given }: Pick<InnerCall, "name" | "arguments">): string => {
  const args = parsed(given)
  if (!isObject(args)) return `[call ${name}] ${valueText(args)}`
  const shown = name === "edit" ? (dropEditAnchors({ ...args, edits: parsed(args.edits) }) as object) : args
  const lines = Object.entries(shown).flatMap(([key, value]) =>
    value === undefined ? [] : `${key}: ${valueText(value)}`,
  )
  return [`[call ${name}]`, ...lines].join("\n")
}

const blockText = (block: Block): string => {
  if (isToolCall(block)) return callText(block)
  if (block.type === "text") return wordsOf(block)
  return block.type === "reasoning" ? `[reasoning] ${wordsOf(block)}` : `[${block.type}] ${wordsOf(block)}`.trim()
}

const contentText = (content: Content): string => blocksOf(content).map(blockText).join("\n")

export const eventText = (event: StoredEvent): string => {
  const inner = event.type === "tool-result" ? (event.inner ?? []) : []
  const parts = inner.flatMap((call) => [
    dropAnchors(callText(call)),
    dropAnchors(contentText(call.content), call.name),
  ])
  return [...parts, dropAnchors(contentText(event.content), event.call?.name)].join("\n")
}

/** What kind of event this is. */
export interface Heading {
  readonly type: StoredEvent["type"]
  /** The tool that a result comes from. */
  readonly tool?: string
  /** Set on a result that is an error, and on an answer that was stopped. */
  readonly failed?: true
  /** Set on the last event of a turn that ended badly. */
  readonly ending?: Ending
}

export const headingOf = (event: StoredEvent): Heading => {
  const failed = event.type === "tool-result" ? event.isError : event.type === "assistant" && event.interrupted
  const ending = endingOf(event)
  return {
    type: event.type,
    ...(event.call && { tool: excerpt(event.call.name, TOOL_NAME_CHARS) }),
    ...(failed ? { failed: true } : {}),
    ...(ending && { ending }),
  }
}

export const labelOf = ({ type, tool = "a call", failed, ending }: Heading): string => {
  const kind = type === "tool-result" ? `${failed ? "error" : "result"} of ${tool}` : type
  if (!ending) return kind
  return type === "assistant" ? `${kind} (${ending})` : `${kind} (then ${ending}, with no answer)`
}
