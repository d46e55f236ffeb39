import { setTimeout as sleep } from "node:timers/promises"
import type { Model } from "./play.ts"

const RETRY_AFTER_MS = [2000, 10_000, 60_000]

/** A model behind any OpenAI-compatible API. Of DSH's request it gets the parts that all such APIs take. */
export const endpoint = (url: string, model: string, key: string | undefined): Model => ({
  async answer({ messages, tools }) {
    for (let tries = 0; ; tries++) {
      const response = await fetch(`${url.replace(/\/+$/, "")}/chat/completions`, {
        method: "POST",
        headers: { "content-type": "application/json", ...(key && { authorization: `Bearer ${key}` }) },
        body: JSON.stringify({ model, messages, ...(tools.length > 0 && { tools }) }),
      })
      const text = await response.text()
      const message = response.ok ? JSON.parse(text).choices?.[0]?.message : undefined
      if (message) {
        const { content, reasoning_content, tool_calls } = message
        return {
          role: "assistant",
          content: content ?? "",
          ...(reasoning_content && { reasoning_content }),
          ...(tool_calls?.length && { tool_calls }),
        }
      }
      const mayPass = response.status === 429 || response.status >= 500
      if (!mayPass || tries === RETRY_AFTER_MS.length)
        throw new Error(`The endpoint answered ${response.status}: ${text.slice(0, 500)}`)
      await sleep(RETRY_AFTER_MS[tries])
    }
  },
})
