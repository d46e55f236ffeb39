/** The notation for what the model does, which is the same in every wire format. */

export interface Call {
  name: string
  /** A string goes to a free-form tool as it is, such as Codex's `exec`. */
  args: unknown
  /** Codex groups its tools, for instance under `mcp__belay`. */
  namespace?: string
}

/** A call that was made, with its result as the model first got it. */
export interface Result extends Call {
  id: string
  text: string
  /** Only the Anthropic and Gemini formats mark a failure. */
  isError?: boolean
  images: number
}

/** One piece of a conversation. A tool's result has the role "tool" and the id of its call. */
export interface Message {
  role: "system" | "user" | "assistant" | "tool"
  text: string
  images: number
  callId?: string
  isError?: boolean
}

export interface Tool {
  name: string
  namespace?: string
  /** The whole declaration, as it was sent. */
  definition: unknown
}

export interface ModelRequest {
  /** "other" is a request with no tools, such as one for a title. */
  kind: "turn" | "compaction" | "other"
  messages: Array<Message>
  tools: Array<Tool>
  body: unknown
}

/** A call, several calls in one message, or a text that ends the turn. */
export type Reply = Call | Array<Call> | string

export interface StepInput {
  /** The newest result's text. */
  last: string
  results: Array<Result>
  request: ModelRequest
}

/** A function may wait, which holds the model in mid-turn. What it throws fails the run. */
type Move = Reply | ((input: StepInput) => Reply | Promise<Reply>)

/** A script that runs out answers "done". */
export type Step = Move | { fillContext: Move }

export const call = (name: string, args: unknown = {}, namespace?: string): Call => ({ name, args, namespace })

/** Makes the move and reports a context so full that the program compacts it. */
export const fillContext = (move: Move): Step => ({ fillContext: move })

/** The anchor of the first row in `text` that contains `content`. */
export const anchorOf = (text: string, content: string) => {
  const row = [...text.matchAll(/(\w+)│(.*)/g)].find((match) => match[2]!.includes(content))
  if (!row) throw new Error(`No row contains ${JSON.stringify(content)} in:\n${text}`)
  return row[1]!
}
