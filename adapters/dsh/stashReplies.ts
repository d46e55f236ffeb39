/**
 * What `/point-stash` replies, a sentence to a line. DSH logs only a command's text, and its host half does not know the
 * page's language. So the host fills in these sentences, and the page finds them again to show its own.
 */
import { escape as escapeRegExp } from "effect/RegExp"

export const STASH_REPLIES = {
  stashed: "Stashed Point {id}: {title}",
  stashedWithGaps: "Gaps recorded: {count}. The Points tab lists them.",
  stashedWithoutCallId:
    "The provider sent a tool call with no id, so DSH may not reopen this session. Continue from the Point.",
  stashCancelled: "The stash was cancelled. Nothing was stashed.",
  skipFaults: "Nothing was stashed. To stash what there is and record the gap, use /point-stash --skip-faults.",
  E_EMPTY_POINT: "Nothing to stash: there is no new message. Carry on, then stash again.",
  E_UNKNOWN_LOG: "This DSH logs {what}, which Belay does not know. Update Belay; the conversation can be stashed then.",
  E_NON_CONTIGUOUS: "An event of the session's log is missing or out of order.",
  E_CURSOR_LOST: "The session's log no longer has the last Point's last message.",
  E_OPEN_TURN: "A turn began and did not end.",
  E_INCOMPLETE_BLOCK: "An answer is incomplete, and was not stopped.",
  E_DUPLICATE_TOOL_ID: "A tool call has two results.",
  E_MISSING_TOOL_ID: "A tool result cannot be paired with its call.",
  E_DANGLING_CALL: "A tool call has no result.",
  E_MALFORMED_EVENT: "An event of the session's log is malformed.",
}

export type StashReply = keyof typeof STASH_REPLIES

type Values = Record<string, string | number>

export const isStashReply = (key: unknown): key is StashReply => Object.hasOwn(STASH_REPLIES, String(key))

export const stashReply = (key: StashReply, values: Values = {}): string =>
  STASH_REPLIES[key].replace(/\{(\w+)\}/g, (_, name: string) => String(values[name]))

/** The inverse of `stashReply`. Undefined for any other line, such as an error from DSH. */
export const recogniseReply = (line: string): { key: StashReply; values: Values } | undefined => {
  for (const [key, sentence] of Object.entries(STASH_REPLIES)) {
    const match = new RegExp(`^${escapeRegExp(sentence).replace(/\\\{(\w+)\\\}/g, "(?<$1>.*?)")}$`).exec(line)
    if (match) return { key: key as StashReply, values: { ...match.groups } }
  }
  return undefined
}
