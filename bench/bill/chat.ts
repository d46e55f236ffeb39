/** The parts of the chat completions API that a bill depends on. */
export interface ToolCall {
  id: string
  type: "function"
  function: { name: string; arguments: string }
}

export interface Message {
  role: string
  content: string | null
  reasoning_content?: string
  tool_calls?: Array<ToolCall>
  tool_call_id?: string
}

export interface ChatRequest {
  kind: "turn" | "compaction"
  sessionId: string
  messages: Array<Message>
  tools: Array<{ function: { name: string; description: string; parameters: object } }>
}

/** The model's message, or an HTTP failure, which is not billed. */
export type Reply = Message | { status: number; error: string }

let callCount = 0

export const toolCall = (name: string, args: unknown): ToolCall => ({
  id: `call_${++callCount}`,
  type: "function",
  function: { name, arguments: typeof args === "string" ? args : JSON.stringify(args) },
})

export const assistant = (content: string, calls: Array<ToolCall> = []): Message => ({
  role: "assistant",
  content,
  ...(calls.length > 0 && { tool_calls: calls }),
})

export const callText = ({ function: call }: ToolCall): string => `${call.name} ${call.arguments}`

export const textOfMessage = ({ reasoning_content, content, tool_calls = [] }: Message): string =>
  [reasoning_content, content, ...tool_calls.map(callText)].filter(Boolean).join("\n")

/** Belay's code for a refusal, `Error` for one of DSH's, and nothing for a call that went through. */
export const refusalIn = (result: string): string | undefined =>
  /^(?:Error: )?\[(E_\w+)/.exec(result)?.[1] ?? (result.startsWith("Error:") ? "Error" : undefined)
