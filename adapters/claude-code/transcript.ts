/** A session's or a subagent's transcript, as Belay's neutral events. */
import { join } from "node:path"
import { JsonLines } from "../../src/platform/node/JsonLines.ts"
import type { Block, VisibleEvent } from "../../src/ports/Point.ts"
import { type Transcript, withWholeAnswers } from "../../src/tools/hosting/Transcript.ts"
import { type Block as HostBlock, blocksIn, type Entry } from "./entries.ts"
import { agentOf, TOOL_PREFIX } from "./names.ts"
import { Requests } from "./requests.ts"

/** What Claude Code writes in the user's name: the output of commands, notices, and that a turn was stopped. */
const NOT_TYPED = /^(?:<(?:local-command|bash|task-notification|system-reminder)|\[Request interrupted)/

/** Of a picture, only its kind is kept. */
const toBlock = ({ type, text, thinking, id, name, input }: HostBlock): Block => {
  if (type === "thinking") return { type: "reasoning", text: thinking ?? "" }
  if (type !== "tool_use") return { type, text }
  return { type: "tool-call", id, name: name?.replace(TOOL_PREFIX, ""), arguments: input }
}

const toEvents = (entry: Entry, source: string): Array<VisibleEvent> => {
  const { type, uuid: id, timestamp, message, isMeta } = entry
  if (entry.isCompactSummary || entry.isApiErrorMessage || (type !== "user" && type !== "assistant")) return []
  const [blocks, time] = [blocksIn(message?.content), Date.parse(timestamp ?? "") || undefined]
  const content = blocks.filter((block) => block.type !== "tool_result").map(toBlock)
  const results = blocks
    .filter((block) => block.type === "tool_result")
    .map(({ tool_use_id: callId = "", content, is_error: isError }): VisibleEvent => {
      const result = { id: `${id} ${callId}`, time, callId, isError, source, folder: entry.cwd }
      return { type: "tool-result", ...result, content: blocksIn(content).map(toBlock) }
    })
  if (content.length === 0) return results
  const isContext = type === "user" && (isMeta || results.length > 0 || NOT_TYPED.test(blocks[0]?.text ?? ""))
  return [...results, { type: isContext ? "context" : type, id, time, content }]
}

/** With `last`, up to that entry, and nothing if it is not there. */
const eventsIn = (path: string, agent: string, last?: string): Array<VisibleEvent> => {
  let events: Array<VisibleEvent> = []
  /** By entry, how many events there were once it was added. */
  const counts = new Map<string | null | undefined, number>()
  let [source, lastPrompt] = [agent, -1]
  for (const entry of new JsonLines<Entry>(path).added()) {
    const { parentSessionId: parent, parentLastUuid } = entry
    if (entry.type === "fork-context-ref" && parent && parentLastUuid && last === undefined)
      events = eventsIn(join(path, "..", "..", "..", `${parent}.jsonl`), agentOf(parent), parentLastUuid)
    if (entry.uuid === undefined || counts.has(entry.uuid)) continue
    const { requestSessionId: sender = entry.sessionId } = entry
    if (entry.type === "assistant") source = sender === entry.sessionId ? agent : agentOf(sender!)
    // After a rewind of the conversation, the file goes on from an entry before the last prompt.
    const count = counts.get(entry.parentUuid) ?? events.length
    if (count <= lastPrompt) {
      events.splice(count)
      lastPrompt = events.findLastIndex(({ type }) => type === "user")
    }
    for (const event of toEvents(entry, source)) {
      if (event.type === "user") lastPrompt = events.length
      events.push(event)
    }
    counts.set(entry.uuid, events.length)
    if (entry.uuid === last) return events
  }
  return last === undefined ? events : []
}

export const claudeTranscript = (path: string, agent: string): Transcript => {
  const [lines, requests] = [new JsonLines<Entry>(path), new Requests()]
  return {
    find: (call) => {
      for (const entry of lines.added()) requests.add(entry)
      return requests.find(call)
    },
    events: () => withWholeAnswers(eventsIn(path, agent)),
  }
}
