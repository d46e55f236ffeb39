/** OpenAI's responses, for Codex. */
import { randomUUID } from "node:crypto"
import { contentOf, type Format, roleOf } from "./format.ts"

const toolsOf = (definition) =>
  definition.type === "namespace"
    ? definition.tools.map((tool) => ({ name: tool.name, namespace: definition.name, definition: tool }))
    : [{ name: definition.name ?? definition.type, definition }]

const messagesOf = (item) => {
  if (item.type?.endsWith("_output")) return [{ role: "tool", callId: item.call_id, ...contentOf(item.output) }]
  return item.content ? [{ role: roleOf(item.role ?? "user"), ...contentOf(item.content) }] : []
}

const itemOf = ({ id, name, namespace, args }) =>
  typeof args === "string"
    ? { type: "custom_tool_call", call_id: id, name, namespace, input: args }
    : { type: "function_call", call_id: id, name, namespace, arguments: JSON.stringify(args) }

export const responses: Format = {
  path: /\/responses$/,
  parse: ({ instructions, input, tools }) => ({
    messages: [...(instructions ? [{ role: "system", content: instructions }] : []), ...input].flatMap(messagesOf),
    tools: [{ tools }, ...input.filter(({ type }) => type === "additional_tools")]
      .flatMap((item) => item.tools ?? [])
      .flatMap(toolsOf),
  }),
  stream({ reply, promptTokens }) {
    const id = `resp_${randomUUID()}`
    const items =
      typeof reply === "string"
        ? [{ type: "message", role: "assistant", content: [{ type: "output_text", text: reply }] }]
        : reply.map(itemOf)
    const usage = { input_tokens: promptTokens, output_tokens: 1, total_tokens: promptTokens + 1 }
    return [
      { type: "response.created", response: { id } },
      ...items.map((item) => ({ type: "response.output_item.done", item })),
      { type: "response.completed", response: { id, usage } },
    ]
  },
}
