/** The parser's process. It ends when the host does, and on any failure: the host then starts another. */
import type * as TreeSitter from "@vscode/tree-sitter-wasm"
import { createRequire } from "node:module"
import { createContext, Script } from "node:vm"
import { definitionsIn } from "./definitions.ts"
import { faultsIn } from "./faults.ts"
import { loadFormat } from "./formats/index.ts"
import { grammarFile } from "./grammarFiles.ts"
import type { Grammar } from "./grammars.ts"
import type { GrammarRequest, Reply, Request, Splice } from "./protocol.ts"
import { withoutBodies } from "./skeleton.ts"
import { testCasesIn } from "./titles.ts"

const require = createRequire(import.meta.url)

const RESTART_AT_BYTES = 768 * 1024 * 1024
/** The runtime copies whatever it is handed each time it seeks, and an incremental parse seeks often. */
const CHUNK_CHARS = 256

let ready: Promise<void> | undefined
const parsers = new Map<Grammar, TreeSitter.Parser>()
const kept = new Map<string, { readonly text: string; readonly tree: TreeSitter.Tree }>()

const load = async (grammar: Grammar): Promise<TreeSitter.Parser> => {
  const { Language, Parser } = require("@vscode/tree-sitter-wasm") as typeof TreeSitter
  await (ready ??= Parser.init())
  const language = await Language.load(grammarFile(grammar))
  const parser = new Parser().setLanguage(language)
  parsers.set(grammar, parser)
  return parser
}

const parse = (parser: TreeSitter.Parser, text: string, old?: TreeSitter.Tree): TreeSitter.Tree =>
  parser.parse((index) => text.slice(index, index + CHUNK_CHARS), old)!

const pointAfter = (from: TreeSitter.Point, text: string): TreeSitter.Point => {
  let row = from.row
  let lineStart = -from.column
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) {
    row++
    lineStart = at + 1
  }
  return { row, column: text.length - lineStart }
}

const reparse = (parser: TreeSitter.Parser, path: string, { start, end, text: inserted }: Splice) => {
  const old = kept.get(path)!
  if (start === end && inserted === "") return old
  const text = old.text.slice(0, start) + inserted + old.text.slice(end)
  const startPosition = pointAfter({ row: 0, column: 0 }, old.text.slice(0, start))
  const wasClean = !old.tree.rootNode.hasError
  old.tree.edit({
    startIndex: start,
    oldEndIndex: end,
    newEndIndex: start + inserted.length,
    startPosition,
    oldEndPosition: pointAfter(startPosition, old.text.slice(start, end)),
    newEndPosition: pointAfter(startPosition, inserted),
  })
  const tree = parse(parser, text, old.tree)
  old.tree.delete()
  if (wasClean || !tree.rootNode.hasError) return { text, tree }
  // Recovery from an error builds on the old tree's recovery, and an answer must depend on the text alone.
  tree.delete()
  return { text, tree: parse(parser, text) }
}

const overview = (parser: TreeSitter.Parser, grammar: Grammar, text: string): Reply["answer"] => {
  let source = withoutBodies(text, grammar)
  let tree = parse(parser, source)
  // Bodies are found by indentation, which odd layout can fool.
  // In C and C++, macros make errors whatever is parsed.
  if (tree.rootNode.hasError && grammar !== "cpp" && source !== text) {
    tree.delete()
    source = text
    tree = parse(parser, source)
  }
  const found = definitionsIn(tree.rootNode, source, grammar)
  tree.delete()
  return found
}

const answer = (
  parser: TreeSitter.Parser,
  { question, grammar, path, source, forget }: GrammarRequest,
): Reply["answer"] => {
  for (const gone of forget) {
    kept.get(gone)?.tree.delete()
    kept.delete(gone)
  }
  if (question === "overview") return overview(parser, grammar, source as string)
  const file =
    typeof source === "string" ? { text: source, tree: parse(parser, source) } : reparse(parser, path, source)
  kept.set(path, file)
  const parsed = [file.tree.rootNode, file.text, grammar] as const
  if (question === "faults") return faultsIn(...parsed)
  const [definitions, cases] = [definitionsIn(...parsed), testCasesIn(...parsed)]
  return cases.length === 0 ? definitions : [...cases, ...definitions].sort((a, b) => a.line - b.line)
}

// A script's timeout stops even a loop inside a grammar, so this process ends by itself if its host was killed.
const context = createContext({ job: undefined })
const runJob = new Script("job()")

const jobFor = async (request: Request): Promise<() => Reply["answer"]> => {
  if ("format" in request) {
    const findFaults = await loadFormat(request.format)
    return () => findFaults(request.text, request.path)
  }
  const parser = parsers.get(request.grammar) ?? (await load(request.grammar))
  return () => answer(parser, request)
}

process.on("disconnect", () => process.exit())
const reply = async (request: Request): Promise<void> => {
  context.job = await jobFor(request)
  const found = runJob.runInContext(context, { timeout: request.timeoutMs }) as Reply["answer"]
  process.send!({ answer: found, needsRestart: process.memoryUsage.rss() > RESTART_AT_BYTES } satisfies Reply)
}

// Replies go out in the order of the requests, even where one has to wait for its grammar.
let replied = Promise.resolve()
process.on("message", (request: Request) => {
  replied = replied.then(() => reply(request))
})
