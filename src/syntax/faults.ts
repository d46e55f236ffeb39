/** Reads the syntax errors out of a tree. A false alarm costs the model more than a missed one, so doubt is silent. */
import type { Node } from "@vscode/tree-sitter-wasm"
import nodeModule from "node:module"
import { DIALECTS, GAPS } from "./grammarGaps.ts"
import type { Grammar } from "./grammars.ts"
import type { SyntaxFault } from "./protocol.ts"

const MAX_FAULTS = 50
const QUOTED_CHARS = 30
const MAX_GAP_CHARS = 400

/** The grammar trails the language, so Node's own TypeScript parser has the last word. It does not read JSX. */
const nodeAccepts = (text: string): boolean => {
  try {
    nodeModule.stripTypeScriptTypes(text)
    return true
  } catch (error) {
    // An enum, for one, is valid and merely cannot be stripped.
    return (error as { code?: string }).code === "ERR_UNSUPPORTED_TYPESCRIPT_SYNTAX"
  }
}

const describe = (node: Node, text: string): SyntaxFault => {
  const line = node.startPosition.row + 1
  if (node.isMissing) return { line, message: `missing ${node.isNamed ? node.type : JSON.stringify(node.type)}` }
  const [quoted = ""] = text.slice(node.startIndex, Math.min(node.endIndex, node.startIndex + QUOTED_CHARS)).split("\n")
  return { line, message: `unexpected ${JSON.stringify(quoted.trim())}` }
}

/** An error node may hold whole valid statements. What went wrong starts at the first loose token after them. */
const culprit = (error: Node): Node =>
  error.children.find((child) => child?.childCount === 0 && !child.isExtra) ?? error

const parseErrors = (root: Node, text: string): Array<SyntaxFault> => {
  const faults: Array<SyntaxFault> = []
  const pending = [root]
  for (let node = pending.pop(); node && faults.length < MAX_FAULTS; node = pending.pop()) {
    const broken = node.children.filter((child): child is Node => child?.hasError === true)
    if (broken.length === 0) faults.push(describe(node.isError ? culprit(node) : node, text))
    for (const child of broken.reverse()) pending.push(child)
  }
  return faults
}

/** No new syntax leaves a bracket open, so when one is, the errors are real. */
const bracketsBalance = (root: Node): boolean => {
  const count = (...tokens: Array<string>): number =>
    root.descendantsOfType(tokens).filter((token) => !token?.isMissing).length
  return count("{", "${") === count("}") && count("(") === count(")")
}

const blamesGrammar = (first: SyntaxFault, text: string, grammar: Grammar): boolean => {
  // C# gains syntax too fast for a list.
  if (grammar === "c-sharp") return first.message !== 'missing ";"'
  const around = text.split("\n", first.line + 1).slice(Math.max(0, first.line - 2))
  return around.some((line) => GAPS[grammar]?.test(line.slice(0, MAX_GAP_CHARS)))
}

const CONTINUATION = "\\\r\n"
/** Only indentation since a line break, and no backslash before that. */
const STARTS_A_STATEMENT = /(?:^|(?<!\\\r?)\n)[ \t]*$/

/** Python's grammar accepts any indentation, and wrong indentation is how an edit most often breaks Python. */
const indentationErrors = (root: Node, text: string): Array<SyntaxFault> =>
  [root, ...root.descendantsOfType("block")].flatMap((block) => {
    const statements = block!.namedChildren.filter((child): child is Node => child?.isExtra === false)
    const [first] = statements
    if (!first)
      return block === root ? [] : [{ line: block!.startPosition.row + 1, message: "expected an indented block" }]
    const columnOf = ({ startIndex, startPosition: { column } }: Node): number | undefined => {
      const before = text.slice(Math.max(0, startIndex - column - CONTINUATION.length), startIndex)
      return STARTS_A_STATEMENT.test(before) ? column : undefined
    }
    const column = block === root ? 0 : columnOf(first)
    const stray = statements.find((statement) => (columnOf(statement) ?? column) !== column)
    return stray ? [{ line: stray.startPosition.row + 1, message: "unexpected indentation" }] : []
  })

export const faultsIn = (root: Node, text: string, grammar: Grammar): Array<SyntaxFault> | undefined => {
  if (!root.hasError) return grammar === "python" ? indentationErrors(root, text).slice(0, MAX_FAULTS) : []
  if (DIALECTS[grammar]?.test(text)) return undefined
  if ((grammar === "typescript" || grammar === "tsx") && nodeAccepts(text)) return []
  const faults = parseErrors(root, text)
  return blamesGrammar(faults[0]!, text, grammar) && bracketsBalance(root) ? [] : faults
}
