/**
 * For a host whose conversations share one agent, and cannot be told apart. An anchor shows that its sender saw a line,
 * but `write` and `undo_last_edit` name only a file. So results end with a receipt, which only the conversation that
 * got the result knows, and those two tools ask for it back.
 */
import * as Effect from "effect/Effect"
import * as Semaphore from "effect/Semaphore"
import { LRUCache } from "lru-cache"
import { randomInt } from "node:crypto"
import { worthKeeping } from "../../hashline/edit/keptContent.ts"
import { Files } from "../../ports/Files.ts"
import { type Arguments, argumentsIn, fileNamedBy } from "../../text/callArguments.ts"
import { deletesFile } from "../arguments/editArguments.ts"
import type { BelayTool } from "../index.ts"
import type { ChangeResult } from "../render/changeText.ts"
import type { ReadValue } from "../render/readText.ts"
import { type Outcome, refused } from "../Tool.ts"

/** The most that a receipt adds to a result. */
export const RECEIPT_BYTES = 20

const MAX_RECEIPTS = 20_000
const MAX_KEPT = 8

/** Lines of one version of a file, counting from 1. */
interface Seen extends Pick<ReadValue, "offset" | "end" | "totalLines"> {
  readonly key: string
  readonly version: string | undefined
}

const DESCRIPTIONS: Readonly<Record<string, string>> = {
  write: "To replace a file: the receipts of your reads of it",
  undo_last_edit: "That of the change",
}

/** The tool as it is listed for such a host. */
export const askingForReceipt = (tool: BelayTool): BelayTool => {
  const [{ inputSchema }, description] = [tool, DESCRIPTIONS[tool.name]]
  const properties = { ...inputSchema.properties, receipt: { type: "string", description } }
  return description === undefined ? tool : { ...tool, inputSchema: { ...inputSchema, properties } }
}

const stateOf = Effect.fnUntraced(
  function* (path: string) {
    const files = yield* Files
    const file = yield* files.resolve(path)
    const info = yield* files.stat(file)
    return { ...file, version: info?.version, hasContent: info?.type === "file" && info.size > 0 }
  },
  Effect.orElseSucceed(() => undefined),
)

const coverAll = (parts: ReadonlyArray<Seen>): boolean => {
  let upTo = 0
  for (const { offset, end } of parts.toSorted((a, b) => a.offset - b.offset)) {
    if (offset <= upTo + 1) upTo = Math.max(upTo, end)
  }
  return parts.some(({ totalLines }) => upTo >= totalLines)
}

/** Such a host's undo ends with the connection, and nothing else would hold the file. */
const NO_DELETING = {
  code: "E_UNSUPPORTED",
  message: "Belay could not be sure to bring a deleted file back here. Use a shell command. Nothing was written.",
} as const

const newReceipt = (): string => `r${randomInt(100_000_000, 1_000_000_000)}`

const withReceipt = (outcome: Outcome, receipt: string): Outcome => ({
  ...outcome,
  text: `${outcome.text}\nReceipt ${receipt}`,
})

export class Receipts {
  readonly #seen = new LRUCache<string, Seen>({ max: MAX_RECEIPTS })
  /** By file, the receipts of the changes that can be undone, oldest first. */
  readonly #changes = new Map<string, Array<string>>()
  readonly #keptContent = new LRUCache<string, string>({ max: MAX_KEPT })
  /** Another conversation's change must not come between a check and its call. */
  readonly #changing = Semaphore.makeUnsafe(1)

  call(tool: BelayTool, args: unknown): ReturnType<BelayTool["call"]> {
    const { receipt, ...own } = argumentsIn(args, tool.name) ?? {}
    const given: ReadonlyArray<string> = JSON.stringify(receipt ?? "").match(/r\d+/g) ?? []
    if (tool.name === "read") return this.#read(tool, own)
    return tool.readOnly ? tool.call(own) : this.#changing.withPermit(this.#change(tool, own, given))
  }

  #read = Effect.fnUntraced(function* (this: Receipts, tool: BelayTool, args: Arguments) {
    const [path] = fileNamedBy(args)
    const before = path ? yield* stateOf(path) : undefined
    const outcome = yield* tool.call(args)
    if (outcome.isError || !before?.hasContent) return outcome
    const { offset, end, totalLines } = outcome.value as ReadValue
    if (end < offset) return outcome
    const receipt = newReceipt()
    this.#seen.set(receipt, { key: before.key, version: before.version, offset, end, totalLines })
    return withReceipt(outcome, receipt)
  })

  /** Why the call may not be made with these receipts. The preview knows every spelling of the path. */
  #objection = Effect.fnUntraced(function* (
    this: Receipts,
    tool: BelayTool,
    args: Arguments,
    given: ReadonlyArray<string>,
  ) {
    const { paths } = yield* tool.preview(args)
    for (const path of paths) {
      const file = yield* stateOf(path)
      if (!file) continue
      if (tool.name !== "write") {
        if (given.includes(this.#changes.get(file.key)?.at(-1) ?? "")) continue
        const message = `Pass as receipt that of the last change to ${path}. If you have none, another conversation made it: use edit.`
        return { code: "E_NO_RECEIPT", message } as const
      }
      const parts = given.flatMap((receipt) => this.#seen.get(receipt) ?? [])
      if (
        !file.hasContent ||
        coverAll(parts.filter(({ key, version }) => key === file.key && version === file.version))
      )
        continue
      const kept = typeof args.content === "string" ? worthKeeping(args.content) : undefined
      if (kept) this.#keptContent.set(kept.name, kept.content)
      const message = `${path} exists. Read all of it as it is now, and pass as receipt those of the reads, with spaces between.`
      return {
        code: "E_NOT_READ",
        message: kept ? `${message} Send content="${kept.name}" for what you sent.` : message,
      } as const
    }
    return undefined
  })

  #change = Effect.fnUntraced(function* (
    this: Receipts,
    tool: BelayTool,
    sent: Arguments,
    given: ReadonlyArray<string>,
  ) {
    const content =
      typeof sent.content === "string" && sent.content.startsWith("[") && this.#keptContent.get(sent.content)
    const args = content ? { ...sent, content } : sent
    if (tool.name === "edit" && deletesFile(args)) return refused(NO_DELETING)
    const objection = tool.name === "edit" ? undefined : yield* this.#objection(tool, args, given)
    if (objection) return refused(objection)
    const outcome = yield* tool.call(args)
    if (outcome.isError || !(outcome.value as ChangeResult).changed) return outcome
    const [receipt, isUndo] = [newReceipt(), tool.name === "undo_last_edit"]
    for (const path of (outcome.value as ChangeResult).paths) {
      const { key, version } = (yield* stateOf(path)) ?? { key: path, version: undefined }
      const earlier = this.#changes.get(key) ?? []
      this.#changes.set(key, isUndo ? earlier.slice(0, -1) : [...earlier, receipt])
      if (tool.name === "write") this.#seen.set(receipt, { key, version, offset: 1, end: Infinity, totalLines: 0 })
    }
    return isUndo ? outcome : withReceipt(outcome, receipt)
  })
}
