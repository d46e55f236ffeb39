/** Anthropic's messages, for Claude Code. */
import { randomUUID } from "node:crypto"
import { countTokens } from "../tokens.ts"
import { contentOf, type Format } from "./format.ts"

const messagesOf = ({ role, content }) =>
  (typeof content === "string" ? [{ text: content }] : content)
    .filter((block) => block.type !== "tool_use")
    .map((block) =>
      block.type === "tool_result"
        ? { role: "tool", callId: block.tool_use_id, isError: block.is_error === true, ...contentOf(block.content) }
        : { role, ...contentOf([block]) },
    )

export const anthropic: Format = {
  path: /\/messages$/,
  parse: ({ system = [], messages, tools = [] }) => ({
    messages: [{ role: "system", content: system }, ...messages].flatMap(messagesOf),
    tools: tools.map((definition) => ({ name: definition.name, definition })),
  }),
  stream({ reply, promptTokens }) {
    const isText = typeof reply === "string"
    const blocks = isText
      ? [{ start: { type: "text", text: "" }, delta: { type: "text_delta", text: reply } }]
      : reply.map(({ id, name, args }) => ({
          start: { type: "tool_use", id, name, input: {} },
          delta: { type: "input_json_delta", partial_json: JSON.stringify(args) },
        }))
    const usage = { input_tokens: promptTokens, output_tokens: 1 }
    const message = { id: `msg_${randomUUID()}`, type: "message", role: "assistant", model: "scripted", content: [] }
    return [
      { type: "message_start", message: { ...message, usage } },
      ...blocks.flatMap(({ start, delta }, index) => [
        { type: "content_block_start", index, content_block: start },
        { type: "content_block_delta", index, delta },
        { type: "content_block_stop", index },
      ]),
      { type: "message_delta", delta: { stop_reason: isText ? "end_turn" : "tool_use" }, usage },
      { type: "message_stop" },
    ]
  },
  // Claude Code asks for the size of a large result before it decides whether to cut it.
  aside: async (path, body) =>
    path.endsWith("/count_tokens") ? { input_tokens: await countTokens(JSON.stringify(body.messages)) } : undefined,
}
