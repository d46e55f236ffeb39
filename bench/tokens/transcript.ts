/**
 * The file calls in a transcript of the pi coding agent, with each file as it must have been at the time. A transcript
 * shows only parts of files. A line that it shows later is filled in from the start, and one that it never shows is a
 * placeholder; where it contradicts itself, a shell command changed the file, and that becomes an outside change.
 */
import { readFileSync } from "node:fs"
import { hunksBetween, linesOf, textOf } from "./spellings.ts"

interface Line {
  text?: string
}

export type Action =
  | { readonly kind: "compaction" }
  | ({ readonly path: string; readonly before: string | undefined } & (
      | { readonly kind: "read"; readonly offset?: number; readonly limit?: number }
      | { readonly kind: "edit"; readonly old_string: string; readonly new_string: string; readonly after: string }
      | { readonly kind: "write"; readonly content: string }
    ))

const unknown = (count: number): Array<Line> => Array.from({ length: Math.max(0, count) }, () => ({}))
const known = (texts: ReadonlyArray<string>): Array<Line> => texts.map((text) => ({ text }))
const resized = (lines: Array<Line>, count: number): Array<Line> => [
  ...lines.slice(0, count),
  ...unknown(count - lines.length),
]

const afterRead = (file: Array<Line>, start: number, texts: Array<string>, total: number): Array<Line> => {
  const fitted = resized(file, total)
  if (texts.every((text, index) => (fitted[start + index]!.text ?? text) === text)) {
    texts.forEach((text, index) => (fitted[start + index]!.text = text))
    return fitted
  }
  const old = file.map(({ text }) => text)
  const shifts = texts.flatMap((text, index) => {
    const at = old.indexOf(text)
    return text.length > 20 && at >= 0 && at === old.lastIndexOf(text) ? [at - index] : []
  })
  const [above, below] = [
    file.slice(0, Math.max(0, shifts[0] ?? start)),
    file.slice(Math.max(0, (shifts.at(-1) ?? start) + texts.length)),
  ]
  return resized([...resized(above, start), ...known(texts), ...below], total)
}

const names = new WeakMap<Line, string>()
let unnamed = 0
const render = (file: ReadonlyArray<Line>): string =>
  textOf(
    file.map((line) => {
      if (line.text === undefined && !names.has(line)) names.set(line, `// never shown ${unnamed++}`)
      return line.text ?? names.get(line)!
    }),
  )

const afterEdit = (file: Array<Line>, after: string): Array<Line> =>
  hunksBetween(linesOf(render(file)), linesOf(after)).reduceRight(
    (lines, hunk) => lines.toSpliced(hunk.start, hunk.end - hunk.start, ...known(hunk.lines)),
    file,
  )

const successfulCalls = function* (transcript: string) {
  const calls = new Map<string, { name: string; arguments: Record<string, never> }>()
  for (const line of readFileSync(transcript, "utf8").split("\n")) {
    const { type, message } = line.trim() === "" ? ({} as never) : JSON.parse(line)
    if (type === "compaction") yield { name: "compaction", args: {} as Record<string, never>, result: "" }
    if (message?.role === "assistant")
      for (const block of message.content) if (block.type === "toolCall") calls.set(block.id, block)
    const call = message?.role === "toolResult" && !message.isError ? calls.get(message.toolCallId) : undefined
    if (call && message.content.length === 1)
      yield { name: call.name, args: call.arguments, result: String(message.content[0].text) }
  }
}

export const readTranscript = (transcript: string): { actions: Array<Action>; skipped: number } => {
  const files = new Map<string, Array<Line>>()
  /** Each is finished only when the whole transcript has filled in what it can. */
  const pending: Array<() => Action | undefined> = []
  for (const { name, args, result } of successfulCalls(transcript)) {
    // The last three parts name a file however the agent spelled its path.
    const path = String(args.path)
      .split("/")
      .filter((part) => !/^[.~]*$/.test(part))
      .slice(-3)
      .join("/")
    let file = files.get(path)
    if (name === "compaction") pending.push(() => ({ kind: "compaction" }))
    if (name === "read") {
      const [, body = result, note = ""] = /^([^]*)\n\n[[.]([^\n]*offset=[^\n]*)$/.exec(result) ?? []
      const [start, texts] = [(args.offset ?? 1) - 1, (note ? body : body.replace(/\n$/, "")).split("\n")]
      const total = Number(
        / of (\d+)/.exec(note)?.[1] ?? start + texts.length + Number(/(\d+) more/.exec(note)?.[1] ?? 0),
      )
      const lines = (file = afterRead(file ?? [], start, texts, Math.max(total, start + texts.length)))
      pending.push(() => ({ kind: "read", path, before: render(lines), offset: args.offset, limit: args.limit }))
    } else if (name === "write") {
      const [lines, content] = [file, String(args.content).replace(/\n?$/, "\n")]
      pending.push(() => ({ kind: "write", path, before: lines && render(lines), content }))
      file = known(linesOf(content))
    } else if (name === "edit") {
      const [old_string, new_string] = [String(args.oldText), String(args.newText)]
      // The agent knew this text from a shell command, so the transcript does not say where it stood.
      const lines =
        file && render(file).includes(old_string) ? file : [...(file ?? []), ...known(old_string.split("\n"))]
      const edited = (text: string): string => text.replace(old_string, () => new_string)
      file = afterEdit(lines, edited(render(lines)))
      pending.push(() => {
        const before = render(lines)
        const isUnique = before.indexOf(old_string) === before.lastIndexOf(old_string) && old_string !== new_string
        return isUnique ? { kind: "edit", path, before, old_string, new_string, after: edited(before) } : undefined
      })
    }
    if (file) files.set(path, file)
  }
  const actions = pending.flatMap((finish) => finish() ?? [])
  return { actions, skipped: pending.length - actions.length }
}
