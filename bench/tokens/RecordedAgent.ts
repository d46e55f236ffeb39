/** Makes a recording's calls, knowing only what is in the request that it is answering. */
import { existsSync, readFileSync } from "node:fs"
import { join } from "node:path"
import { writeFiles } from "../../test/support/dshHost.ts"
import { assistant, type Message, refusalIn, toolCall, type ToolCall } from "../bill/chat.ts"
import { KnownAnchors } from "./KnownAnchors.ts"
import { anchoredEdit, hunksBetween, linesOf } from "./spellings.ts"
import type { Entry, FileCall, RecordedCall } from "./transcript.ts"

/** A model that has lost some lines does not know just where they are, so it reads this many on each side too. */
const READ_MARGIN = 20
const PAGE_LINES = 500
const MAX_TRIES = 4

type Edit = Extract<FileCall, { kind: "edit" }>

/** Yields the model's messages, and is given the messages of the request that follows each. */
type Play<A = void> = Generator<Message, A, Array<Message>>

const stringsIn = (value: unknown): Array<string> =>
  typeof value === "string" ? [value] : Object.values(value ?? {}).flatMap(stringsIn)

/** All that `messages` could tell of a file: everything but the calls on other files, and their results. */
export const textAbout = (path: string, messages: ReadonlyArray<Message>): string => {
  const aboutOthers = new Set<string | undefined>()
  return messages
    .flatMap(({ content, tool_calls = [], tool_call_id }) => [
      aboutOthers.has(tool_call_id) ? "" : content,
      ...tool_calls.flatMap(({ id, function: call }) => {
        const args = JSON.parse(call.arguments)
        if ((args.file_path ?? path) === path) return stringsIn(args)
        aboutOthers.add(id)
        return []
      }),
    ])
    .join("\n")
}

const readAround = ({ path, before, old_string }: Edit): FileCall => {
  const first = before!.slice(0, before!.indexOf(old_string)).split("\n").length
  const offset = Math.max(1, first - READ_MARGIN)
  return { kind: "read", path, before, offset, limit: first - offset + old_string.split("\n").length + READ_MARGIN }
}

const readAll = ({ path, before }: FileCall): Array<FileCall> =>
  Array.from({ length: Math.ceil(linesOf(before ?? "").length / PAGE_LINES) || 1 }, (_, page) => ({
    kind: "read",
    path,
    before,
    offset: 1 + page * PAGE_LINES,
    limit: PAGE_LINES,
  }))

/** Calls go in one message as recorded, until one needs what an earlier one does to its file. */
const batchesOf = (calls: ReadonlyArray<RecordedCall>): Array<Array<RecordedCall>> => {
  const batches: Array<Array<RecordedCall>> = [[]]
  for (const call of calls) {
    const clashes = (other: RecordedCall): boolean =>
      call.kind !== "bash" &&
      other.kind !== "bash" &&
      other.path === call.path &&
      (other.kind !== "read" || call.kind !== "read" || other.before !== call.before)
    if (batches.at(-1)!.some(clashes)) batches.push([])
    batches.at(-1)!.push(call)
  }
  return batches
}

export class RecordedAgent {
  readonly counts = { "reads for lost lines": 0, "edits by anchor": 0, "edits by old_string": 0, "misplaced edits": 0 }
  /** The messages of the request that is being answered. */
  context: Array<Message> = []
  #known = new KnownAnchors()
  #workspace: string

  constructor(workspace: string) {
    this.#workspace = workspace
  }

  *play({ text, thinking, calls }: Extract<Entry, { kind: "reply" }>): Play {
    let words: Message = { ...assistant(text), ...(thinking && { reasoning_content: thinking }) }
    for (const batch of batchesOf(calls)) {
      for (const call of batch) if (call.kind !== "bash") this.#restore(call)
      for (const call of batch) if (call.kind === "edit") yield* this.#recoverLines(call)
      const results = yield* this.#send(batch, words)
      for (const [index, call] of batch.entries())
        if (call.kind === "edit" || call.kind === "write") yield* this.#retry(call, results[index]!)
      words = assistant("")
    }
  }

  #onDisk(path: string): string | undefined {
    return existsSync(join(this.#workspace, path)) ? readFileSync(join(this.#workspace, path), "utf8") : undefined
  }

  /** Where the file is not as the recording had it, a shell command or the user had changed it. */
  #restore({ path, before }: FileCall): void {
    if (before !== undefined && this.#onDisk(path) !== before) writeFiles(this.#workspace, { [path]: before })
  }

  *#recoverLines(edit: Edit): Play {
    const needed = edit.old_string.split("\n").map((line) => line.trim())
    // The answer to the first read may leave out lines that the model is wrongly thought to have.
    for (let reads = 0; reads < 2; reads++) {
      const text = textAbout(edit.path, this.context)
      if (needed.every((line) => text.includes(line))) return
      this.counts["reads for lost lines"]++
      yield* this.#send([readAround(edit)])
    }
  }

  *#retry(call: Exclude<FileCall, { kind: "read" }>, firstResult: string): Play {
    const wanted = call.kind === "edit" ? call.after : call.content
    let result = firstResult
    for (let tries = 1; refusalIn(result) || this.#onDisk(call.path) !== wanted; tries++) {
      if (tries === MAX_TRIES) throw new Error(`The ${call.kind} of ${call.path} did not go through: ${result}`)
      if (!refusalIn(result)) {
        // This agent took an anchor for another line's. It pays for that, as a model would.
        this.counts["misplaced edits"]++
        this.#known.forget(call.path)
        this.#restore(call)
      }
      const broughtRows = tries === 1 && refusalIn(result) && result.includes("│")
      // A write is dear to type again, so the agent first makes sure that it has seen all of the old file.
      if (call.kind === "write") yield* this.#send(readAll(call))
      else if (!broughtRows) yield* this.#send([readAround(call)])
      result = (yield* this.#send([call]))[0]!
    }
  }

  #spell(call: RecordedCall): ToolCall {
    if (call.kind === "bash") return toolCall("bash", { command: call.command, description: "Run a command" })
    const file_path = call.path
    if (call.kind === "read") return toolCall("read", { file_path, offset: call.offset, limit: call.limit })
    if (call.kind === "write") return toolCall("write", { file_path, content: call.content })
    const [lines, text] = [linesOf(call.before!), textAbout(file_path, this.context)]
    const inContext = new Set(Array.from(text.matchAll(/(\w{3,5})│/g), ([, anchor]) => anchor))
    const anchors = this.#known
      .anchorsFor(file_path, lines)
      .map((anchor) => (inContext.has(anchor) ? anchor : undefined))
    const edits = hunksBetween(lines, linesOf(call.after)).map((hunk) => anchoredEdit(lines, anchors, hunk))
    const isAnchored = !edits.includes(undefined)
    this.counts[isAnchored ? "edits by anchor" : "edits by old_string"]++
    const { old_string, new_string } = call
    return toolCall("edit", isAnchored ? { file_path, edits } : { file_path, old_string, new_string })
  }

  *#send(calls: ReadonlyArray<RecordedCall>, words = assistant("")): Play<Array<string>> {
    const spelled = calls.map((call) => this.#spell(call))
    this.context = yield { ...words, ...assistant(words.content!, spelled) }
    return calls.map((call, index) => {
      const result = this.context.findLast(({ tool_call_id }) => tool_call_id === spelled[index]!.id)?.content ?? ""
      if (call.kind !== "bash") this.#learn(call, result)
      else if (refusalIn(result) && !refusalIn(call.output)) throw new Error(`A shell call was refused: ${result}`)
      return result
    })
  }

  #learn(call: FileCall, result: string): void {
    const now = this.#onDisk(call.path) ?? ""
    const lines = linesOf(now)
    let edges = call.kind === "read" ? [(call.offset ?? 1) - 1] : call.kind === "write" ? [0, lines.length - 1] : []
    if (call.kind === "write" && !refusalIn(result)) this.#known.forget(call.path)
    if (call.kind === "edit" && now === call.after) {
      const before = linesOf(call.before!)
      edges = this.#known.edited(call.path, before, hunksBetween(before, lines))
    }
    this.#known.learn(call.path, lines, result, edges)
  }
}
