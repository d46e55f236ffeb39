/** What a player at the relay reads and types. No word here may differ between the sides. */
import { assistant, callText, type ChatRequest, type Message, toolCall } from "../bill/chat.ts"

/** Agents' shells cut long output, commonly at 30,000 characters. */
const PAGE_CHARS = 26_000

export const HOW_TO_REPLY =
  'Send a JSON list of tool calls, [{"name": "...", "arguments": {...}}, ...], or, to finish, {"answer": "..."}.'

const shown = ({ role, content, tool_calls = [], tool_call_id }: Message, all: ReadonlyArray<Message>): string => {
  const call = all.flatMap((message) => message.tool_calls ?? []).find(({ id }) => id === tool_call_id)
  const heading = call ? `result of ${call.function.name} (${call.id})` : role
  const calls = tool_calls.map((made) => `(${made.id}) ${callText(made)}`)
  return [`===== ${heading} =====`, content, ...calls].filter(Boolean).join("\n")
}

const toolList = ({ tools }: ChatRequest): string =>
  ["===== tools =====", ...tools.map((tool) => JSON.stringify(tool.function))].join("\n")

export const wholeRequest = (request: ChatRequest): string =>
  request.messages
    .map((message) => shown(message, request.messages))
    .toSpliced(1, 0, toolList(request))
    .join("\n\n")

/** What `request` has that the player has not seen, given the one that it last answered in this conversation. */
export const news = (request: ChatRequest, last: ChatRequest): string => {
  const { messages } = request
  const isSame = (old: Message, index: number): boolean =>
    old.role === messages[index]?.role &&
    old.tool_call_id === messages[index].tool_call_id &&
    (old.role === "tool" || old.content === messages[index].content)
  if (!last.messages.every(isSame))
    return `[The conversation was rewritten. Forget the old one: this is all that you have.]\n\n${wholeRequest(request)}`
  const replaced = messages.filter(
    ({ content }, index) => index < last.messages.length && content !== last.messages[index]!.content,
  )
  const notice = `[${replaced.length} earlier results were replaced by the text below. You no longer have what they said: do not use it from memory.]`
  return [
    ...(toolList(request) === toolList(last) ? [] : [toolList(request)]),
    ...(replaced.length > 0
      ? [notice, ...replaced.map((message) => shown(message, messages)), "[New messages follow.]"]
      : []),
    ...messages
      .slice(last.messages.length)
      .filter(({ role }) => role !== "assistant")
      .map((message) => shown(message, messages)),
  ].join("\n\n")
}

export const pagesOf = (text: string): Array<string> => {
  const pages: Array<string> = []
  let rest = text
  while (rest.length > PAGE_CHARS) {
    const end = rest.lastIndexOf("\n", PAGE_CHARS) + 1 || PAGE_CHARS
    pages.push(rest.slice(0, end))
    rest = rest.slice(end)
  }
  return [...pages, rest]
}

/** Throws if the text is not a turn. */
export const parseTurn = (text: string): Message => {
  const turn = JSON.parse(text)
  const calls = [turn].flat()
  if (calls.length === 1 && typeof calls[0]?.answer === "string") return assistant(calls[0].answer || "Done.")
  if (calls.length === 0 || calls.some((call) => typeof call?.name !== "string"))
    throw new Error("A call needs a name.")
  // These wait for a person.
  if (calls.some(({ name }) => /^(ask_user_question|exit_plan_mode)$/.test(name)))
    throw new Error("Nobody is there to ask.")
  return assistant(
    "",
    calls.map((call) => toolCall(call.name, call.arguments ?? {})),
  )
}

/** All that a player is told. */
export const briefFor = (
  relay: string,
): string => `You are the model behind a coding agent. Its harness talks to you through one shell command.

To begin, run: ${relay} NAME
It prints your system prompt, your tools and the user's task. If output ends by saying that there is more, get the rest first.

Each command like this one is one turn of yours. It may hold several tool calls, and prints their results:

${relay} NAME <<'EOF'
[{"name": "TOOL", "arguments": {...}}, ...]
EOF

When the task is done, send {"answer": "your last message to the user"} in the same way.

Work as you would if those were your own tools. Run no other command, use no other tool, and do not pipe, cut or script the
relay's input or output. Look at nothing outside the task's working directory. If you are told that earlier results were
replaced, act as if you had never seen their old text. Do not start subagents. A command can take a minute.
`
