/** Reads the syntax errors out of a tree. A false alarm costs the model more than a missed one, so doubt is silent. */
import type { Node } from "@vscode/tree-sitter-wasm"
import { GAPS } from "./grammarGaps.ts"
import type { Grammar } from "./grammars.ts"
import { MAX_FAULTS } from "./protocol.ts"
import type { SyntaxFault } from "../ports/Parser.ts"

const QUOTED_CHARS = 30
const MAX_GAP_CHARS = 400
/** A binding, an import or a call that ends its line with no semicolon. No new syntax explains that. */
const UNFINISHED_STATEMENT = /^\s*(?:let |use |[\w.:]+!?\().*[\w)\]"?]\s*$/
/** The grammar reads both branches as one text, which need not be valid. */
const BUILD_TIME_BRANCH = /^[ \t]*#[ \t]*el(?:se|if)\b/m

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
  return count("{", "${") === count("}") && count("(") === count(")") && count("[", "#[") === count("]")
}

const blamesGrammar = (first: SyntaxFault, text: string, grammar: Grammar): boolean => {
  // C# gains syntax too fast for a list.
  if (grammar === "c-sharp") return first.message !== 'missing ";"'
  const around = text.split("\n", first.line + 1).slice(Math.max(0, first.line - 2))
  const line = around[Math.min(first.line - 1, 1)] ?? ""
  if (first.message === 'missing ";"' && UNFINISHED_STATEMENT.test(line.slice(0, MAX_GAP_CHARS))) return false
  return around.some((line) => GAPS[grammar]?.test(line.slice(0, MAX_GAP_CHARS)))
}

export const faultsIn = (root: Node, text: string, grammar: Grammar): Array<SyntaxFault> | undefined => {
  if (!root.hasError) return []
  const balanced = bracketsBalance(root)
  if (grammar === "c-sharp" && BUILD_TIME_BRANCH.test(text)) return balanced ? [] : undefined
  const faults = parseErrors(root, text)
  return balanced && blamesGrammar(faults[0]!, text, grammar) ? [] : faults
}
