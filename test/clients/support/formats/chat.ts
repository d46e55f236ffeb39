/** OpenAI's chat completions, for pi and opencode. */
import { contentOf, type Format, roleOf } from "./format.ts"

export const chat: Format = {
  path: /\/chat\/completions$/,
  parse: ({ messages, tools = [] }) => ({
    messages: messages.map(({ role, content, tool_call_id: callId }) => ({
      role: roleOf(role),
      callId,
      ...contentOf(content),
    })),
    tools: tools.map((definition) => ({ name: definition.function.name, definition })),
  }),
  stream({ reply, promptTokens }) {
    const isText = typeof reply === "string"
    const delta = isText
      ? { content: reply }
      : {
          tool_calls: reply.map(({ id, name, args }, index) => ({
            index,
            id,
            type: "function",
            function: { name, arguments: typeof args === "string" ? args : JSON.stringify(args) },
          })),
        }
    return [
      { choices: [{ index: 0, delta: { role: "assistant", ...delta } }] },
      {
        choices: [{ index: 0, delta: {}, finish_reason: isText ? "stop" : "tool_calls" }],
        usage: { prompt_tokens: promptTokens, completion_tokens: 1, total_tokens: promptTokens + 1 },
      },
      "[DONE]",
    ]
  },
}
