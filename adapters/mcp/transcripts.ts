/** What a call's conversation has been shown, from the transcript that its client keeps. */
import * as Effect from "effect/Effect"
import { LRUCache } from "lru-cache"
import type { CallerInfo, Owner } from "../../src/ports/Caller.ts"
import {
  callFinder,
  forkOrigin,
  hasLedger,
  type Transcript,
  type TurnState,
} from "../../src/tools/hosting/Transcript.ts"
import { claudeTranscript } from "../claude-code/transcript.ts"
import { codexTranscript } from "../codex/transcript.ts"
import type { Conversation } from "./conversation.ts"

/** Each holds the rows that its model has. One that is dropped is read again from its start. */
const MAX_OPEN = 16

export const transcriptOf = ({ agent, transcript, thread }: Conversation): Transcript | undefined => {
  if (agent !== undefined && transcript !== undefined) return claudeTranscript(transcript, agent)
  return thread === undefined ? undefined : codexTranscript(thread)
}

const follow = (transcript: Transcript) => {
  const find = callFinder(transcript)
  const rootsWithLedger = new Set<string>()
  return {
    /** The conversation, with what the transcript adds to the call's own word. */
    complete: Effect.fnUntraced(function* (conversation: Conversation): Effect.fn.Return<Conversation & TurnState> {
      if (!transcript.state || conversation.call === undefined) return conversation
      yield* find(conversation.call, conversation.window, { waits: true })
      const state = transcript.state()
      return { ...conversation, ...state, readOnly: conversation.readOnly || state.readOnly }
    }),
    callerInfo: Effect.fnUntraced(function* ({ call = "", window }: Conversation, owner: Owner, tool: string) {
      const isNew = !rootsWithLedger.has(owner.root) && !(yield* hasLedger(owner))
      if (!isNew) rootsWithLedger.add(owner.root)
      const found = isNew || tool === "read" ? yield* find(call, window, { waits: !transcript.state }) : undefined
      const info: Partial<CallerInfo> = isNew ? yield* forkOrigin(transcript, owner.agent) : {}
      return found ? { ...info, context: () => found.held } : info
    }),
  }
}

/** Gives a conversation's transcript, if it has one, and keeps its place there. */
export const makeTranscripts = () => {
  const open = new LRUCache<string, ReturnType<typeof follow>>({ max: MAX_OPEN })
  return (conversation: Conversation) => {
    const key = JSON.stringify([conversation.agent, conversation.transcript])
    const transcript = open.has(key) ? undefined : transcriptOf(conversation)
    if (transcript) open.set(key, follow(transcript))
    return open.get(key)
  }
}
