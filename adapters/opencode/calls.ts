/** Runs one call of a tool of Belay's for opencode. */
import { readFile } from "node:fs/promises"
import { extname, join, resolve } from "node:path"
import type { ChangeResult, FolderMap, GrepValue } from "../promise/index.ts"
import type { Config, ResultNote, ToolContext, ToolResult } from "./host.ts"
import { approve, changeMetadata, shownPath } from "./permissions.ts"
import type { Session } from "./Session.ts"

const DEFAULT_MAX_BYTES = 50 * 1024
/** The least that Belay can keep a result within. */
const LEAST_RESULT_BYTES = 12_000

const ATTACHED: Readonly<Record<string, string>> = {
  ".png": "image/png",
  ".jpg": "image/jpeg",
  ".jpeg": "image/jpeg",
  ".gif": "image/gif",
  ".webp": "image/webp",
  ".pdf": "application/pdf",
}

const isSet = (variable: string): boolean => /^(?:1|true|yes|on)$/i.test(process.env[variable] ?? "")

const rulesFiles = (): Array<string> =>
  isSet("OPENCODE_DISABLE_CLAUDE_CODE") || isSet("OPENCODE_DISABLE_CLAUDE_CODE_PROMPT")
    ? ["AGENTS.md", "CONTEXT.md"]
    : ["AGENTS.md", "CLAUDE.md", "CONTEXT.md"]

const maxBytesIn = ({ tool_output }: Config): number => tool_output?.max_bytes ?? DEFAULT_MAX_BYTES

export const formatsOrChecks = ({ formatter, lsp }: Config): boolean => Boolean(formatter || lsp)

const pathsShownBy = (tool: string, path: string, value: unknown): Array<string> => {
  if (tool === "grep") return [...new Set((value as GrepValue).hits.map((hit) => hit.path))]
  if (tool === "reading_map") return (value as FolderMap).files.map((file) => join(path, file.path))
  return tool === "read" ? [path] : []
}

/** Each result's text before opencode had it. */
const sentTexts = new WeakMap<ResultNote, string>()

export const runCall = async (
  { session, config, context }: { session: Session; config: Config; context: ToolContext },
  tool: string,
  args: unknown,
): Promise<ToolResult> => {
  await session.hostWrites.idle
  const { paths, fingerprint, refusal } = await approve(context, session.agent(), tool, args)
  const [path] = paths
  const title = path === undefined ? "" : shownPath(context, path)
  const isRead = tool === "read" && path !== undefined && !refusal
  const rules = isRead ? await session.rulesFor(path, rulesFiles()) : { keys: [], text: "" }

  const mime = isRead ? ATTACHED[extname(path).toLowerCase()] : undefined
  if (isRead && mime) {
    const url = `data:${mime};base64,${await readFile(resolve(context.directory, path), "base64")}`
    return { title, output: "The file is attached.", metadata: {}, attachments: [{ type: "file", mime, url }] }
  }

  const maxResultBytes = Math.max(LEAST_RESULT_BYTES, maxBytesIn(config) - Buffer.byteLength(rules.text))
  const options = { fingerprint, batch: session.batch, signal: context.abort }
  const { text, value, isError } = await session.agent({ maxResultBytes }).call(tool, args, options)
  if (isError) throw new Error(text)
  session.gaveRules(rules.keys)

  const { diffs, paths: changedPaths } = Object(value) as Partial<ChangeResult>
  const shownPaths = formatsOrChecks(config) && path !== undefined && pathsShownBy(tool, path, value)
  const belay: ResultNote = { session: session.id, ...(diffs && { changedPaths }), ...(shownPaths && { shownPaths }) }
  const output = text + rules.text
  sentTexts.set(belay, output)
  const change = diffs && { ...changeMetadata(context, diffs), diagnostics: {} }
  return { title, output, metadata: { belay, loaded: rules.keys, ...change } }
}

/** Sees a result as the model will get it. */
export const checkDelivery = async (session: Session, config: Config, result: ToolResult): Promise<void> => {
  const sent = result.metadata.belay && sentTexts.get(result.metadata.belay)
  if (sent === undefined || sent === result.output) return
  // opencode's own `read` may add a footer to its 2,000 lines, but a plugin's result is cut at that line.
  const fits = config.tool_output?.max_lines === undefined && Buffer.byteLength(sent) <= maxBytesIn(config)
  if (!result.metadata.truncated || !fits) return session.agent().truncated(sent, result.output)
  result.output = sent
  result.metadata.truncated = false
}
