/**
 * Asks pi's guards about the files that they cannot see in a call. A guard is an extension that may block a tool call, so
 * each question is a call of `read` or `edit`, which Belay answers without doing anything.
 */
import { resolve } from "node:path"
import type { Preview } from "../promise/index.ts"
import type { Pi, ToolContext } from "./host.ts"
import { textOf } from "./messages.ts"
import { asReplacements } from "./spelling.ts"

/** Each method takes the id of the call that asks, and gives the first objection, if there is one. */
export class Guards {
  /** For each call that is asking, how many of its questions are open. */
  readonly #open = new Map<string | undefined, number>()

  constructor(pi: Pi) {
    // pi's summaries would list every file that was asked about as read.
    pi.on("message_end", ({ message }) => {
      const { nestedCalls, details } = message
      if (!nestedCalls || !details?.changedPaths) return undefined
      const calls = nestedCalls.calls.filter(({ name }) => name !== "read")
      return { message: { ...message, nestedCalls: { ...nestedCalls, calls } } }
    })
  }

  /** Whether what this call calls is only a question. */
  isAsking(id: string | undefined): boolean {
    return this.#open.has(id)
  }

  async #ask(id: string, tool: string, args: { path: string; edits?: unknown }, ctx: ToolContext) {
    this.#open.set(id, (this.#open.get(id) ?? 0) + 1)
    try {
      const { isError, result } = await ctx.executeTool(tool, args)
      return isError ? `pi does not allow ${tool} of ${args.path}: ${textOf(result.content)}` : undefined
    } finally {
      const left = this.#open.get(id)! - 1
      if (left > 0) this.#open.set(id, left)
      else this.#open.delete(id)
    }
  }

  /** Where `read` is switched off, guards cannot be asked about it, and have only the call itself to go by. */
  async againstReading(id: string, path: string, ctx: ToolContext): Promise<string | undefined> {
    return ctx.tools.some(({ name }) => name === "read") ? this.#ask(id, "read", { path }, ctx) : undefined
  }

  /** Guards have seen the file `named`. In plan mode there is no `edit` to call, so an undo is refused. */
  async againstChanging(id: string, { paths, diffs }: Preview, named: string | undefined, ctx: ToolContext) {
    for (const path of paths) {
      const diff = diffs.find((candidate) => candidate.path === path)
      const isNamed = resolve(ctx.cwd, path) === named
      const objection =
        (isNamed ? undefined : await this.#ask(id, "edit", { path, edits: asReplacements(diff) }, ctx)) ??
        // Unlike pi's own edit, Belay's shows lines of the file, even when it is refused, and can copy them.
        (diff?.status === "created" ? undefined : await this.againstReading(id, path, ctx))
      if (objection) return objection
    }
    return undefined
  }
}
