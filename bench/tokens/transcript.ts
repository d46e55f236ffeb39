/**
 * A transcript of the pi coding agent, with each file as it must have been at the time of each call. A transcript
 * shows only parts of files. A line that it shows later is filled in from the start, and one that it never shows is a
 * placeholder; where it contradicts itself, a shell command changed the file, and that becomes an outside change.
 */
import { readFileSync } from "node:fs"
import { hunksBetween, linesOf, textOf } from "./spellings.ts"

interface Line {
  text?: string
}

export type FileCall = { readonly path: string; readonly before: string | undefined } & (
  | { readonly kind: "read"; readonly offset?: number; readonly limit?: number }
  | { readonly kind: "edit"; readonly old_string: string; readonly new_string: string; readonly after: string }
  | { readonly kind: "write"; readonly content: string }
)

export interface ShellCall {
  readonly kind: "bash"
  readonly command: string
  readonly output: string
  readonly failed: boolean
}

export type RecordedCall = FileCall | ShellCall

export type Entry =
  | { readonly kind: "prompt"; readonly text: string }
  | { readonly kind: "compaction"; readonly summary: string }
  | { readonly kind: "reply"; readonly text: string; readonly thinking: string; readonly calls: Array<RecordedCall> }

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

/** A call is finished only when the whole transcript has filled in what it can. Some then turn out not to be playable. */
type PendingCall = () => RecordedCall | undefined

const rebuild = (
  files: Map<string, Array<Line>>,
  name: string,
  args: Record<string, never>,
  result: string,
): PendingCall => {
  // The last three parts name a file however the agent spelled its path.
  const path = String(args.path)
    .split("/")
    .filter((part) => !/^[.~]*$/.test(part))
    .slice(-3)
    .join("/")
  const file = files.get(path)
  if (name === "read") {
    const [, body = result, note = ""] = /^([^]*)\n\n[[.]([^\n]*offset=[^\n]*)$/.exec(result) ?? []
    const [start, texts] = [(args.offset ?? 1) - 1, (note ? body : body.replace(/\n$/, "")).split("\n")]
    const total = Number(
      / of (\d+)/.exec(note)?.[1] ?? start + texts.length + Number(/(\d+) more/.exec(note)?.[1] ?? 0),
    )
    const lines = afterRead(file ?? [], start, texts, Math.max(total, start + texts.length))
    files.set(path, lines)
    return () => ({ kind: "read", path, before: render(lines), offset: args.offset, limit: args.limit })
  }
  if (name === "write") {
    const content = String(args.content).replace(/\n?$/, "\n")
    files.set(path, known(linesOf(content)))
    return () => ({ kind: "write", path, before: file && render(file), content })
  }
  if (name !== "edit") return () => undefined
  const [old_string, new_string] = [String(args.oldText), String(args.newText)]
  // The agent knew this text from a shell command, so the transcript does not say where it stood.
  const lines = file && render(file).includes(old_string) ? file : [...(file ?? []), ...known(old_string.split("\n"))]
  const edited = (text: string): string => text.replace(old_string, () => new_string)
  files.set(path, afterEdit(lines, edited(render(lines))))
  return () => {
    const before = render(lines)
    const isUnique = before.indexOf(old_string) === before.lastIndexOf(old_string) && old_string !== new_string
    return isUnique ? { kind: "edit", path, before, old_string, new_string, after: edited(before) } : undefined
  }
}

const blocksOf = (content: string | Array<Record<string, never>>, type: "text" | "thinking"): string =>
  typeof content === "string" ? content : content.flatMap((block) => block[type] ?? []).join("\n")

/** `skipped` counts the calls that are left out: file calls that failed, and calls that were never answered. */
export const readTranscript = (transcript: string): { entries: Array<Entry>; skipped: number } => {
  const records = readFileSync(transcript, "utf8")
    .split("\n")
    .flatMap((line) => (line.trim() === "" ? [] : [JSON.parse(line)]))
  const results = new Map(records.map(({ message }) => [message?.toolCallId, message]))
  const files = new Map<string, Array<Line>>()
  let skipped = 0

  const pendingCall = ({ id, name, arguments: args }): PendingCall => {
    const result = results.get(id)
    const output = blocksOf(result?.content ?? "", "text")
    if (result && name === "bash")
      return () => ({ kind: "bash", command: args.command, output, failed: result.isError })
    return result?.content.length === 1 && !result.isError ? rebuild(files, name, args, output) : () => undefined
  }

  const pending = records.map(({ type, summary, message }): (() => Array<Entry>) => {
    if (type === "compaction") return () => [{ kind: "compaction", summary }]
    if (message?.role === "user") return () => [{ kind: "prompt", text: blocksOf(message.content, "text") }]
    if (message?.role !== "assistant") return () => []
    const made: Array<PendingCall> = message.content.filter((block) => block.type === "toolCall").map(pendingCall)
    const [text, thinking] = [blocksOf(message.content, "text"), blocksOf(message.content, "thinking")]
    return () => {
      const calls = made.flatMap((finish) => finish() ?? [])
      skipped += made.length - calls.length
      const isLost = calls.length === 0 && (text === "" || message.stopReason === "toolUse")
      return isLost ? [] : [{ kind: "reply", text, thinking, calls }]
    }
  })
  const entries = pending.flatMap((finish) => finish())
  return { entries, skipped }
}
