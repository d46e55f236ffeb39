/**
 * Belay's `edit` and `write` by way of opencode's own. Only those run its formatters and language servers, and a plugin
 * cannot call them. So they stay, under Belay's descriptions. Before one runs, Belay starts the call, and where it would write
 * the file, hands opencode the new text instead. opencode asks, writes, formats and checks. Then Belay's call goes on.
 */
import { isUtf8 } from "node:buffer"
import { readFileSync } from "node:fs"
import { resolve } from "node:path"
import { type Arguments, fileNamedBy } from "../../src/text/callArguments.ts"
import type { Agent, ChangeResult, Outcome } from "../promise/index.ts"
import type { ResultNote, ToolCall, ToolResult } from "./host.ts"

const FORMATTED = "A formatter then changed the file. The lines that it changed have new anchors."

const unsupported = (why: string) =>
  new Error(`[E_UNSUPPORTED] opencode's formatter or language servers are on, so ${why} Nothing was written.`)

/** What a call may depend on of its session. */
export interface Caller {
  readonly agent: Agent
  readonly directory: string
  readonly batch: string | undefined
  /** Whether opencode has allowed the session to see lines of the file. */
  readonly hasSeen: (path: string) => boolean
}

interface Handed {
  readonly path: string
  readonly bytes: Uint8Array
  readonly written: PromiseWithResolvers<void>
  readonly outcome: Promise<Outcome>
}

/** These are left out of the transcript, so that the model finds its call there as it made it. */
const addHidden = (args: Arguments, added: Arguments): void => {
  for (const [name, value] of Object.entries(added)) Object.defineProperty(args, name, { value, enumerable: false })
}

/** Lets opencode make an edit alone, as it does without Belay, if it knows the form. */
const leaveToHost = (args: Arguments, otherwise: Error): void => {
  const { old_string: oldString, new_string: newString, replace_all, replaceAll = replace_all, edits } = args
  if (typeof oldString !== "string" || typeof newString !== "string" || Object(edits).length > 0) throw otherwise
  addHidden(args, { oldString, newString, replaceAll: replaceAll === true })
}

const textOf = (bytes: Uint8Array): string | undefined => (isUtf8(bytes) ? new TextDecoder().decode(bytes) : undefined)

/** Sets the arguments with which opencode's tool writes exactly `bytes`. It keeps a BOM by itself. */
const handOver = (tool: string, args: Arguments, path: string, bytes: Uint8Array): boolean => {
  const newString = textOf(bytes)
  if (newString === undefined) return false
  if (tool === "write") return Reflect.set(args, "content", Buffer.from(bytes).toString())
  const oldString = textOf(readFileSync(path))
  // opencode gives both texts one kind of line ending.
  const otherEnding = oldString?.includes("\r\n") ? /(?<!\r)\n/ : /\r\n/
  if (!oldString || otherEnding.test(oldString) || otherEnding.test(newString)) return false
  addHidden(args, { oldString, newString, replaceAll: false })
  return true
}

/** One session's. Its calls take turns, since each holds the agent until opencode has answered. */
export class HostWrites {
  readonly #handed = new Map<string, Handed>()
  #queue: Promise<unknown> = Promise.resolve()
  #isClosed = false

  /** Settles when the calls that have begun have ended. */
  get idle(): Promise<unknown> {
    return this.#queue
  }

  /** Changes `args` into what opencode's tool needs, or throws what the model is told instead. */
  before({ tool, callID }: ToolCall, args: Arguments, caller: Caller): Promise<void> {
    const prepared = this.#queue.then(() => this.#prepare(tool, callID, args, caller))
    this.#queue = prepared.then(() => this.#handed.get(callID)?.outcome).catch(() => {})
    return prepared
  }

  async #prepare(tool: string, callID: string, args: Arguments, { agent, directory, batch, hasSeen }: Caller) {
    if (tool === "edit" && "oldString" in args) return
    const [named] = fileNamedBy(args)
    // Nothing can be asked of opencode from here, and even a refused edit shows lines.
    if (tool === "edit" && !(named && hasSeen(resolve(directory, named)))) {
      return leaveToHost(args, unsupported("filePath must be one file that you have read. Read it, or use old_string."))
    }
    const sent = { ...args }
    const { paths, diffs, fingerprint } = await agent.preview(tool, sent)
    if (paths.length > 1 || diffs.some(({ status }) => status === "deleted")) {
      throw unsupported("an edit stays in one file. Make a call for each, and rename or delete with bash.")
    }

    const reached = Promise.withResolvers<Omit<Handed, "outcome"> | "unfit">()
    const outcome = agent.call(tool, sent, {
      fingerprint,
      batch,
      // This may run before `call` has returned.
      writeFile: async (path, bytes) => {
        const fits = !this.#isClosed && handOver(tool, args, path, bytes)
        const written = Promise.withResolvers<void>()
        reached.resolve(fits ? { path, bytes, written } : "unfit")
        if (!fits) throw new Error("opencode cannot write this.")
        return written.promise
      },
    })
    const first = await Promise.race([reached.promise, outcome])
    if (first !== "unfit" && "written" in first) {
      this.#handed.set(callID, { ...first, outcome })
      return this.#isClosed ? this.failed(callID) : undefined
    }
    const { text } = await outcome
    if (first !== "unfit") throw new Error(text)
    leaveToHost(args, unsupported("the file must be UTF-8 with one kind of line ending. Use old_string, or bash."))
  }

  /** Puts Belay's text in place of the first line of opencode's, which the diagnostics follow. */
  async after({ sessionID, callID }: ToolCall, result: ToolResult): Promise<void> {
    const handed = this.#handed.get(callID)
    if (!handed) return
    this.#handed.delete(callID)
    handed.written.resolve()
    const { text, value, isError } = await handed.outcome
    if (isError) return
    const isFormatted = !readFileSync(handed.path).equals(handed.bytes)
    result.output = result.output.replace(/.*/, () => (isFormatted ? `${text}\n${FORMATTED}` : text))
    const belay: ResultNote = { session: sessionID, changedPaths: (value as ChangeResult).paths }
    Object.assign(result.metadata, { belay })
  }

  /** opencode's tool was refused, failed or was stopped. */
  failed(callID: string): void {
    this.#handed.get(callID)?.written.reject(new Error("opencode did not write it."))
    this.#handed.delete(callID)
  }

  async close(): Promise<void> {
    this.#isClosed = true
    for (const callID of this.#handed.keys()) this.failed(callID)
    await this.#queue
  }
}
