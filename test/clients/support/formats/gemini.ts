/** Google's generateContent, for Gemini CLI. */
import { countTokens } from "../tokens.ts"
import { contentOf, type Format } from "./format.ts"

const resultOf = ({ id, response, parts }) => ({
  role: "tool",
  callId: id,
  text: response.output ?? response.error ?? JSON.stringify(response),
  isError: "error" in response,
  images: contentOf(parts).images,
})

const messagesOf = ({ role, parts }) =>
  parts
    .filter((part) => !part.functionCall)
    .map((part) =>
      part.functionResponse
        ? resultOf(part.functionResponse)
        : { role: role === "model" ? "assistant" : role, ...contentOf([part]) },
    )

export const gemini: Format = {
  path: /:(streamG|g)enerateContent$/,
  parse: ({ systemInstruction, contents, tools = [] }) => ({
    messages: [{ role: "system", parts: systemInstruction?.parts ?? [] }, ...contents].flatMap(messagesOf),
    tools: tools
      .flatMap((group) => group.functionDeclarations ?? [])
      .map((definition) => ({ name: definition.name, definition })),
  }),
  stream({ reply, promptTokens }) {
    const parts =
      typeof reply === "string"
        ? [{ text: reply }]
        : reply.map(({ id, name, args }) => ({ functionCall: { id, name, args } }))
    return [
      {
        candidates: [{ content: { role: "model", parts }, finishReason: "STOP" }],
        usageMetadata: { promptTokenCount: promptTokens, candidatesTokenCount: 1, totalTokenCount: promptTokens + 1 },
      },
    ]
  },
  aside: async (path, body) =>
    path.endsWith(":countTokens") ? { totalTokens: await countTokens(JSON.stringify(body.contents)) } : undefined,
}
