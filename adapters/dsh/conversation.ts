/** What a DSH session proves about its model: every text it has held, and the tool results it has now. */
import type { CallerInfo } from "../../src/ports/Caller.ts"
import type { ContentBlock, Execution, HostContext, Message, Session, SessionLog } from "./host/index.ts"
import {
  eventsOf,
  inheritedCountOf,
  isSubagent,
  messageOf,
  parentOf,
  rewriteCountOf,
  topSessionOf,
} from "./host/index.ts"

export const rootOf = (session: SessionLog): string => session.header.cwd ?? process.cwd()

/** DSH joins the text blocks of a result with no separator. */
export const textOf = (content: ReadonlyArray<ContentBlock>): string =>
  content.reduce((text, block) => text + (block.text ?? textOf(block.content ?? [])), "")

export const textBlocks = (text: string): ReadonlyArray<ContentBlock> => [{ type: "text", text }]

/** Chunks repeat their message, and request headers hold only the prompt and the tool schemas. */
const NOT_CONVERSATION = /^(assistant\/chunk|request\/)/

function* transcriptOf(session: SessionLog, length = Infinity): Iterable<string> {
  for (const event of eventsOf(session).slice(0, length)) {
    if (NOT_CONVERSATION.test(event.type)) continue
    for (const block of messageOf(event)?.content ?? []) yield block.arguments ?? textOf([block])
  }
}

const isAssistant = (message: Message): boolean => message.role === "assistant"
const isToolResult = (message: Message): boolean => message.source?.kind === "tool"

interface SeenResults {
  readonly generation: number | undefined
  /** How many messages `texts` covers. */
  covered: number
  readonly texts: Array<string>
}

const seenBySession = new WeakMap<Session, SeenResults>()
const textByMessage = new WeakMap<Message, string>()

/** The tool results among the first `count` messages. Between two rewrites of the surface, messages are only added. */
const resultsAmong = (session: Session, messages: ReadonlyArray<Message>, count: number): ReadonlyArray<string> => {
  const generation = rewriteCountOf(session)
  let seen = seenBySession.get(session)
  if (!seen || seen.generation !== generation || seen.covered > count) {
    seen = { generation, covered: 0, texts: [] }
    seenBySession.set(session, seen)
  }
  for (const message of messages.slice(seen.covered, count).filter(isToolResult)) {
    const text = textByMessage.get(message) ?? textOf(message.content)
    textByMessage.set(message, text)
    seen.texts.push(text)
  }
  seen.covered = count
  return seen.texts.slice()
}

/** The tool results that the model had when it last spoke, as far as it still has them. */
export const sentResults = (session: Session): (() => ReadonlyArray<string>) => {
  const messages = session.deriveMessages()
  return () => resultsAmong(session, messages, messages.findLastIndex(isAssistant) + 1)
}

/** What the model knew when it made a call. Nothing is known of one that a program makes. */
export const modelView = (session: Session, { callId, parent }: Execution): Pick<CallerInfo, "context" | "batch"> => {
  if (parent !== undefined) return {}
  const messages = session.deriveMessages()
  // Providers reuse call ids from turn to turn, so only the newest message can be the one that made this call.
  const newest = messages.findLastIndex(isAssistant)
  const madeCall = messages[newest]?.content.some((block) => block.type === "tool-call" && block.id === callId)
  return {
    batch: madeCall ? messages[newest]?.id : undefined,
    // Results of the same batch have not been sent yet, and may be pruned before they are.
    context: () => resultsAmong(session, messages, madeCall ? newest : messages.length),
  }
}

/** The caller for work on behalf of a session. */
export const callerOf = async (ctx: HostContext, session: SessionLog): Promise<CallerInfo> => ({
  agent: session.id,
  root: rootOf(session),
  lifetime: "resident",
  parent: await parentOf(ctx, session),
  worksFor: isSubagent(session) ? await topSessionOf(ctx, session) : undefined,
  beforeFork: () => transcriptOf(session, inheritedCountOf(session) || undefined),
  transcript: () => transcriptOf(session),
})
