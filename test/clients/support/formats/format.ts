/** What a model API has to supply, and what the four have in common. */
import type { Call, Message, Tool } from "../script.ts"

export interface Answer {
  reply: string | Array<Call & { id: string }>
  promptTokens: number
}

export interface Format {
  /** The path at which the model is asked. */
  path: RegExp
  parse(body): { messages: Array<Message>; tools: Array<Tool> }
  /** The server-sent events of an answer. */
  stream(answer: Answer): Array<object | string>
  /** The JSON for a request to another path, if the program needs one. */
  aside?(path: string, body): Promise<object | undefined>
}

/** Content is a string, or a list of texts and pictures. Codex sends a subagent's prompt as `encrypted_content`. */
export const contentOf = (content): Pick<Message, "text" | "images"> => {
  const parts = typeof content === "string" ? [{ text: content }] : (content ?? [])
  return {
    text: parts.flatMap((part) => part.text ?? part.encrypted_content ?? []).join("\n"),
    images: parts.filter((part) => part.inlineData || part.type?.includes("image")).length,
  }
}

export const roleOf = (role: string) => (role === "developer" ? "system" : role) as Message["role"]
