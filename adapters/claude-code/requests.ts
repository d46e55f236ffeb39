/**
 * What the model has, from the requests that Claude Code records in a transcript. Its messages alone would prove nothing:
 * it can clear old results, or have the API clear them, and no hook tells of that. A request lists the hashes of its
 * messages. Each is either spelled out in a line of its own, or is made of the entries that came since the last answer.
 */
import { LRUCache } from "lru-cache"
import { hash } from "node:crypto"
import { BAR } from "../../src/hashline/anchors/rows.ts"
import { withSortedKeys } from "../../src/points/log/hashes.ts"
import type { CallRecord } from "../../src/tools/hosting/Transcript.ts"
import { type Block, blocksIn, type Entry, textOf } from "./entries.ts"

/** A request builds on the one before it, and a call is made before the next. */
const MAX_REQUESTS = 16

/** A block of another kind might tell the API to drop an earlier one. */
const PLAIN_BLOCKS = new Set(["text", "image", "document", "tool_result"])

interface Request {
  /** The hashes of its messages. */
  readonly messages: ReadonlyArray<string>
  /** Whether the API shows the model the results as they were sent. */
  readonly isPlain: boolean
}

const resultsWithRows = (blocks: ReadonlyArray<Block>): Array<string> =>
  blocks
    .flatMap(({ type, content }) => (type === "tool_result" ? textOf(content) : []))
    .filter((text) => text.includes(BAR))

export class Requests {
  /** By hash, each message's results that have rows. `null` is a message that is not understood. */
  readonly #results = new Map<string, ReadonlyArray<string> | null>()
  readonly #requests = new LRUCache<string, Request>({ max: MAX_REQUESTS })
  /** The calls that have no result yet, each with the request that it answered. */
  readonly #calls = new Map<string, string | undefined>()
  readonly #sinceAnswer: Array<Block> = []
  #lastAnswer: string | undefined

  add(entry: Entry): void {
    const { type, message } = entry
    const blocks = blocksIn(message?.content)
    if (type === "api-request") {
      this.#endMessage()
      this.#addRequest(entry)
    } else if (type === "api-request-blob") {
      const isPlain = message?.role !== "user" || blocks.every((block) => PLAIN_BLOCKS.has(block.type))
      this.#results.set(entry.hash!, isPlain ? resultsWithRows(blocks) : null)
    } else if (type === "assistant") {
      // A fork has its parent's messages, but not its requests.
      if (message?.id !== this.#lastAnswer) this.#endMessage()
      this.#lastAnswer = message?.id
      for (const block of blocks) if (block.type === "tool_use") this.#calls.set(block.id!, entry.requestRef)
    } else if (type === "user") {
      this.#sinceAnswer.push(...blocks)
      for (const { tool_use_id } of blocks) this.#calls.delete(tool_use_id!)
    }
  }

  #endMessage(): void {
    const content = this.#sinceAnswer.splice(0)
    const results = resultsWithRows(content)
    if (results.length > 0)
      this.#results.set(hash("sha256", JSON.stringify({ role: "user", content }, withSortedKeys)), results)
  }

  #addRequest({ id, base, keep = 0, tail = [], params, withheld = [], thread }: Entry): void {
    const kept = keep === 0 ? [] : this.#requests.get(base!)?.messages.slice(0, keep)
    if (kept?.length !== keep) return
    const keepsResults = (params?.context_management?.edits ?? []).every(({ type }) =>
      type.startsWith("clear_thinking"),
    )
    this.#requests.set(id!, {
      messages: [...kept, ...tail],
      isPlain: keepsResults && withheld.length === 0 && thread?.type === "none",
    })
  }

  find(call: string): CallRecord | undefined {
    if (!this.#calls.has(call)) return undefined
    const request = this.#requests.get(this.#calls.get(call) ?? "")
    const results = request?.isPlain ? request.messages.map((key) => this.#results.get(key)) : []
    return { held: results.includes(null) ? [] : results.flatMap((texts) => texts ?? []) }
  }
}
