/** Points and events with their secrets masked, for showing. What is stored stays exact. */
import { isObject } from "effect/Predicate"
import { argumentsIn, fileNamedBy } from "../../text/callArguments.ts"
import { isSecretFile } from "../../text/secrets/secretFiles.ts"
import { maskConversation, maskSecretFile } from "../../text/secrets/secrets.ts"
import { MASK, maskLines } from "../../text/secrets/secretShapes.ts"
import type { Block, Content, InnerCall, Point, StoredEvent } from "../../ports/Point.ts"
import { dropAnchors } from "./oldAnchors.ts"
import { blocksOf, endOf, excerpt, isToolCall } from "./transcript.ts"

type Mask = (text: string) => string

/** Text is masked before it is cut, and this much of it, because half a key is no longer recognised as a secret. */
const MASKED_AHEAD = 8000

export const maskedExcerpt = (text: string, length: number): string =>
  excerpt(maskConversation(dropAnchors(text.trimStart().slice(0, MASKED_AHEAD))), length)

/** The whole text is masked, since a secret of many lines is recognised by its start. */
export const maskedEnd = (text: string, length: number): string => endOf(maskConversation(dropAnchors(text)), length)

/** A new Point's title, requests and answer are masked when it is made. Those from an earlier Belay were not. */
export const maskPoint = (point: Point): Point => ({
  ...point,
  title: maskConversation(point.title),
  requests: point.requests.map(maskConversation),
  answer: maskConversation(point.answer),
})

/** Drops anchors first: they hide the indentation by which a value of several lines is found. Clean text keeps them. */
const maskRows = (text: string, mask: Mask): string => {
  const plain = dropAnchors(text)
  const masked = mask(plain)
  return masked === plain ? text : masked
}

const MAX_NESTING = 200

/** `name` is that of the field which the value is in, as in `{ "password": … }`. */
const maskValue = (value: unknown, mask: Mask, name = "", depth = 0): unknown => {
  if (typeof value === "string") {
    const masked = maskRows(value, mask)
    const field = `${JSON.stringify(name)}: ${JSON.stringify(masked.slice(0, 200))}`
    return name && masked === value && maskConversation(field).endsWith(`"${MASK}"`) ? maskLines(value) : masked
  }
  if (typeof value !== "object" || value === null) return value
  if (depth > MAX_NESTING) return mask(JSON.stringify(value))
  if (Array.isArray(value)) return value.map((item) => maskValue(item, mask, name, depth + 1))
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, maskValue(item, mask, key, depth + 1)]))
}

const PRINTS_FILES = /\b(?:cat|bat|head|tail|type|Get-Content|grep|rg|sed)\s[^|;&\n]*/gi

/** In a secret file every value is a secret, whatever its name. */
const maskForResultOf = (args: unknown): Mask => {
  const command = argumentsIn(args)?.command
  const printed = typeof command === "string" ? (command.match(PRINTS_FILES) ?? []) : []
  const paths = [...fileNamedBy(args), ...printed.flatMap((words) => words.split(/[\s"']+/))]
  return paths.some(isSecretFile) ? maskSecretFile : maskConversation
}

const maskArguments = (given: unknown): unknown => {
  const args = typeof given === "string" ? argumentsIn(given) : given
  if (!isObject(args)) return maskValue(given, maskConversation)
  const path = fileNamedBy(args).find(isSecretFile)
  const masked = maskValue(args, path ? (text) => (text === path ? text : maskSecretFile(text)) : maskConversation)
  if (typeof given !== "string") return masked
  return JSON.stringify(masked) === JSON.stringify(args) ? given : JSON.stringify(masked)
}

const maskBlock = (block: Block, mask: Mask): Block =>
  isToolCall(block)
    ? { ...block, arguments: maskArguments(block.arguments) }
    : { ...(maskValue(block, mask) as Block), type: block.type }

const maskContent = (content: Content, mask: Mask): Content =>
  typeof content === "string" ? maskRows(content, mask) : content.map((block) => maskBlock(block, mask))

const maskInnerCall = (call: InnerCall): InnerCall => ({
  ...call,
  arguments: maskArguments(call.arguments),
  content: maskContent(call.content, maskForResultOf(call.arguments)),
})

/** `caller` is the last assistant event before this one. The event's text keeps its number of lines. */
export const maskEvent = (event: StoredEvent, caller: StoredEvent | undefined): StoredEvent => {
  const call = event.call && caller && blocksOf(caller.content)[event.call.block]
  const mask = call && isToolCall(call) ? maskForResultOf(call.arguments) : maskConversation
  return {
    ...event,
    content: maskContent(event.content, mask),
    source: maskValue(event.source, maskConversation),
    meta: maskValue(event.meta, maskConversation),
    ...(event.type === "tool-result" && { inner: event.inner?.map(maskInnerCall) }),
  }
}

/** All the events of a Point. */
export const maskEvents = (events: ReadonlyArray<StoredEvent>): Array<StoredEvent> => {
  let caller: StoredEvent | undefined
  return events.map((event) => {
    if (event.type === "assistant") caller = event
    return maskEvent(event, caller)
  })
}
