/** The commands that each make one call of one tool. */
import { isUtf8 } from "node:buffer"
import { fstatSync } from "node:fs"
import { addAbortSignal } from "node:stream"
import { buffer } from "node:stream/consumers"
import { anchorText } from "../../src/hashline/anchors/anchors.ts"
import { formatRow, parseRow } from "../../src/hashline/anchors/rows.ts"
import { standaloneHome } from "../../src/platform/node/locations.ts"
import { BelayError, type ChangeResult, createBelay } from "../promise/index.ts"
import { defineCommand, EXIT, existingFolder, required, UsageError, wholeNumber } from "./Command.ts"
import { type Painter, print, printError, printJson, showProgress } from "./terminal.ts"

const text = { type: "string" } as const
const texts = { type: "string", multiple: true } as const

const WORKSPACE = { root: text, agent: text } as const

const WORKSPACE_HELP = `  --root DIR       The workspace: paths start there and stay inside it. Default: the current folder.
  --agent NAME     Whose anchors and undo to use. Default: cli.
  --json           Print the value as JSON.`

interface Shared {
  readonly root?: string | undefined
  readonly agent?: string | undefined
  readonly json?: boolean | undefined
}

/** Colours the rows that a result's value says are new, and dims the anchor of any other. */
const rowPainter = ({ newRows = [] }: Partial<ChangeResult>): Painter => {
  const added = new Set(newRows.flatMap(({ anchors }) => anchors))
  return (line, paint) => {
    const row = parseRow(line)
    if (!row) return line
    const anchor = anchorText(row.anchor)
    return added.has(anchor) ? paint("green", line) : row.lead + paint("dim", formatRow(row.anchor, "")) + row.text
  }
}

const callTool = async (name: string, args: object, shared: Shared, signal: AbortSignal): Promise<number> => {
  const belay = await createBelay({ root: existingFolder(shared.root) })
  try {
    for (const problem of belay.problems) printError(`belay: ${problem}`)
    if (!belay.tools.some((tool) => tool.name === name)) {
      const message = `This command is switched off. Switch it on in config.yaml, in ${standaloneHome()}.`
      throw new BelayError({ code: "E_SWITCHED_OFF", message })
    }
    const onProgress = (_done: number, message: string): void => showProgress(message)
    const options = { signal, onProgress, textOnly: !shared.json }
    const outcome = await belay.agent(shared.agent || "cli", { model: "cli" }).call(name, args, options)
    if (outcome.isError) throw new BelayError(outcome.value)
    if (shared.json) printJson(outcome.value)
    else print(outcome.text, rowPainter(outcome.value as object))
    return EXIT.done
  } finally {
    await belay.close()
  }
}

const readStdin = async (what: string, signal: AbortSignal): Promise<string> => {
  // A script or an agent that forgets the input has the null device for it, which must not empty a file.
  const isDevice = process.stdin.isTTY || fstatSync(process.stdin.fd).isCharacterDevice()
  if (isDevice) throw new UsageError(`Nothing is piped in. Give ${what}.`)
  const bytes = await buffer(addAbortSignal(signal, process.stdin))
  if (!isUtf8(bytes)) throw new UsageError("What is piped in is not UTF-8. Convert it first.")
  return bytes.toString()
}

export const map = defineCommand({
  help: `Usage: belay map [DIR] [--query TEXT] [--json]

Shows what a repository is and the files most worth reading. DIR defaults to the current folder.

  --query TEXT         Rank the files for this task or question.
  --include GLOB       Map only these files, such as '*.ts' or src. May be repeated.
  --exclude GLOB       Leave these files out. May be repeated.
  --max-files N        Default: 60.
  --max-tokens N       The most text to print. Default: 3000, or 800 with a query.
  --preview-lines N    Also show each file's first lines.
  --max-file-size N    Leave out larger files, in bytes. Default: 204800, or 2 MiB for source.
  --json               Print the value as JSON.`,
  options: {
    query: text,
    include: texts,
    exclude: texts,
    "max-files": text,
    "max-tokens": text,
    "preview-lines": text,
    "max-file-size": text,
  },
  maxPositionals: 1,
  run: ({ values, positionals: [root] }, signal) => {
    const limits = (["max-files", "max-tokens", "preview-lines", "max-file-size"] as const).map((option) => [
      option.replaceAll("-", "_"),
      wholeNumber(values[option], `--${option}`),
    ])
    const { query, include, exclude } = values
    const args = { path: ".", query, include, exclude, ...Object.fromEntries(limits) }
    return callTool("reading_map", args, { root, json: values.json }, signal)
  },
})

export const read = defineCommand({
  help: `Usage: belay read FILE [OPTIONS]

Prints a file with an anchor before each line, for belay edit. Lists a folder.

  --offset N       The first line, from 1.
  --limit N        The most lines.
  --symbol NAME    One definition, such as Class.method, or a test or a heading by its title.
  --outline        List those, with their lines.
  --encoding NAME  For a file that is not UTF-8, such as gbk.
${WORKSPACE_HELP}`,
  options: { ...WORKSPACE, offset: text, limit: text, symbol: text, outline: { type: "boolean" }, encoding: text },
  maxPositionals: 1,
  run: ({ values, positionals: [file] }, signal) => {
    const window = { offset: wholeNumber(values.offset, "--offset"), limit: wholeNumber(values.limit, "--limit") }
    const { symbol, outline, encoding } = values
    const args = { file_path: required(file, "FILE"), ...window, symbol, outline, encoding }
    return callTool("read", args, values, signal)
  },
})

const inThrees = (words: ReadonlyArray<string>): Array<Array<string>> => {
  if (words.length % 3 !== 0) throw new UsageError('Each edit is three arguments: FROM TO TEXT. To delete, give "".')
  return Array.from({ length: words.length / 3 }, (_, index) => words.slice(index * 3, index * 3 + 3))
}

export const edit = defineCommand({
  help: `Usage: belay edit FILE FROM TO TEXT [FROM TO TEXT]...
       belay edit FILE --edits JSON
       belay edit FILE < edits.json
       belay edit FILE --old TEXT --new TEXT [--all]

Replaces the lines from anchor FROM to anchor TO with TEXT: every edit, or none. Read the file first.
Put -- before the edits if a TEXT starts with a dash.

  --edits JSON     The edits as the tool takes them: [["FROM", "TO", "TEXT"], ...].
  --old, --new     Replace one exact text with another; with --all, everywhere.
${WORKSPACE_HELP}`,
  options: { ...WORKSPACE, edits: text, old: text, new: text, all: { type: "boolean" } },
  maxPositionals: Infinity,
  run: async ({ values, positionals: [file, ...words] }, signal) => {
    const file_path = required(file, "FILE")
    const byText = [values.old, values.new, values.all].some((value) => value !== undefined)
    if ([words.length > 0, values.edits !== undefined, byText].filter(Boolean).length > 1) {
      throw new UsageError("Give the edits in one way: as arguments, with --edits, or with --old and --new.")
    }
    if (byText) {
      const change = { old_string: required(values.old, "--old"), new_string: required(values.new, "--new") }
      return callTool("edit", { file_path, ...change, replace_all: values.all }, values, signal)
    }
    if (words.length > 0) return callTool("edit", { file_path, edits: inThrees(words) }, values, signal)
    const edits = (values.edits ?? (await readStdin("the edits", signal))).trim()
    if (edits === "") throw new UsageError("The edits are missing. Give FROM TO TEXT, or JSON.")
    return callTool("edit", { file_path, edits }, values, signal)
  },
})

export const write = defineCommand({
  help: `Usage: belay write FILE < content

Creates a file and its folders, or replaces a file that this agent has read.

${WORKSPACE_HELP}`,
  options: WORKSPACE,
  maxPositionals: 1,
  run: async ({ values, positionals: [file] }, signal) => {
    const args = { file_path: required(file, "FILE"), content: await readStdin("the content", signal) }
    return callTool("write", args, values, signal)
  },
})

export const undo = defineCommand({
  help: `Usage: belay undo FILE

Takes back this agent's last edit of a file. Run it again to go further back.

${WORKSPACE_HELP}`,
  options: WORKSPACE,
  maxPositionals: 1,
  run: ({ values, positionals: [file] }, signal) =>
    callTool("undo_last_edit", { file_path: required(file, "FILE") }, values, signal),
})

export const grep = defineCommand({
  help: `Usage: belay grep PATTERN [PATH] [--include GLOB] [--context N] [--files-only]

Finds the lines that match a regular expression, with anchors, so that an edit needs no read.

  --include GLOB   Search only these files, such as "*.ts" or "src,*.md".
  --context N      Also show N lines on each side of a match.
  --files-only     Only the names of the files, and how many lines match in each.
${WORKSPACE_HELP}`,
  options: { ...WORKSPACE, include: text, context: text, "files-only": { type: "boolean" } },
  maxPositionals: 2,
  run: ({ values, positionals: [pattern, path] }, signal) => {
    const context = wholeNumber(values.context, "--context")
    return callTool(
      "grep",
      {
        pattern: required(pattern, "PATTERN"),
        path,
        include: values.include,
        context,
        files_only: values["files-only"],
      },
      values,
      signal,
    )
  },
})
