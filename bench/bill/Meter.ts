/** Counts a conversation as a provider bills it: every request pays for its whole context. */
import { deepseekTokens } from "../tokens/counting.ts"
import { callText, type ChatRequest, type Message, refusalIn, textOfMessage, type ToolCall } from "./chat.ts"

export interface Usage {
  cached: number
  fresh: number
  typed: number
}

/** What a token costs, named for the ratio of a cached one to the provider's list price for input. */
export const PRICES = {
  "1:10": { cached: 0.1, fresh: 1.25, typed: 5 },
  "1:50": { cached: 0.02, fresh: 1, typed: 2 },
} satisfies Record<string, Usage>

export const KINDS = ["edit arguments", "edit results", "looking around", "other"] as const

export interface Bill extends Usage {
  requests: number
  firstRequest: number
  /** Tokens that joined the context after the first request, each counted once. */
  added: Record<(typeof KINDS)[number], number>
  calls: Record<string, number>
  refusals: Record<string, number>
  /** Results whose text changed after the model had them, as when one becomes a stub. */
  replaced: number
}

export const cost = (usage: Usage, price: Usage): number =>
  usage.cached * price.cached + usage.fresh * price.fresh + usage.typed * price.typed

export const sum = (counts: Record<string, number>): number => Object.values(counts).reduce((a, b) => a + b, 0)

export const emptyBill = (): Bill => ({
  requests: 0,
  firstRequest: 0,
  cached: 0,
  fresh: 0,
  typed: 0,
  added: { "edit arguments": 0, "edit results": 0, "looking around": 0, other: 0 },
  calls: {},
  refusals: {},
  replaced: 0,
})

/** A chat template marks the start and end of each message. */
const TOKENS_AROUND_A_MESSAGE = 3

const counted = new Map<string, number>()
const tokensIn = (text: string): number => counted.get(text) ?? counted.set(text, deepseekTokens(text)).get(text)!

const isEdit = ({ function: { name, arguments: args } }: ToolCall): boolean =>
  name === "str_replace_editor" ? !/"command":\s*"view"/.test(args) : /^(edit|write|undo_last_edit)$/.test(name)

const tally = (counts: Record<string, number>, key: string): void => void (counts[key] = (counts[key] ?? 0) + 1)

export class Meter {
  #bill = emptyBill()
  /** Each session's last request, message by message, with the tokens up to the end of each. */
  #prompts = new Map<string, { texts: Array<string>; totals: Array<number> }>()
  #calls = new Map<string, ToolCall>()
  #results = new Map<string, string>()
  #notes = new Set<string>()

  get bill(): Bill {
    return structuredClone(this.#bill)
  }

  /** Opens a new bill, with nothing in the provider's cache. */
  reset(): void {
    this.#bill = emptyBill()
    this.#prompts.clear()
  }

  charge({ sessionId, messages, tools }: ChatRequest, reply: Message): Usage {
    const texts = messages.map(textOfMessage).toSpliced(1, 0, JSON.stringify(tools))
    const before = this.#prompts.get(sessionId) ?? { texts: [], totals: [] }
    let shared = 0
    while (shared < texts.length && texts[shared] === before.texts[shared]) shared++
    const totals = before.totals.slice(0, shared)
    const cached = totals.at(-1) ?? 0
    for (const text of texts.slice(shared)) totals.push((totals.at(-1) ?? 0) + tokensIn(text) + TOKENS_AROUND_A_MESSAGE)
    this.#prompts.set(sessionId, { texts, totals })

    const usage = { cached, fresh: totals.at(-1)! - cached, typed: tokensIn(textOfMessage(reply)) }
    const isFirst = this.#bill.requests++ === 0
    if (isFirst) this.#bill.firstRequest = totals.at(-1)!
    for (const part of ["cached", "fresh", "typed"] as const) this.#bill[part] += usage[part]
    for (const message of messages.slice(Math.max(0, shared - 1))) this.#noteSent(message, isFirst)
    this.#noteReply(reply)
    return usage
  }

  #noteSent({ role, content, tool_call_id: id }: Message, isFirst: boolean): void {
    const text = content ?? ""
    if (role === "user") {
      if (!isFirst && !this.#notes.has(text)) this.#bill.added.other += tokensIn(text)
      this.#notes.add(text)
    }
    const call = id === undefined ? undefined : this.#calls.get(id)
    if (!call) return
    const earlier = this.#results.get(call.id)
    this.#results.set(call.id, text)
    if (earlier !== undefined) return void (this.#bill.replaced += Number(earlier !== text))
    this.#bill.added[isEdit(call) ? "edit results" : "looking around"] += tokensIn(text)
    const refusal = refusalIn(text)
    if (refusal) tally(this.#bill.refusals, `${call.function.name} ${refusal}`)
  }

  #noteReply({ tool_calls = [], ...words }: Message): void {
    this.#bill.added.other += tokensIn(textOfMessage(words))
    for (const call of tool_calls) {
      this.#calls.set(call.id, call)
      tally(this.#bill.calls, call.function.name)
      this.#bill.added[isEdit(call) ? "edit arguments" : "looking around"] += tokensIn(callText(call))
    }
  }
}
