/** Reads the syntax errors out of a tree. A false alarm costs the model more than a missed one, so doubt is silent. */
import type { Node } from "@vscode/tree-sitter-wasm"
import nodeModule from "node:module"
import type { Grammar } from "./grammars.ts"
import type { SyntaxFault } from "./protocol.ts"

const MAX_FAULTS = 50
const QUOTED_CHARS = 30

/** Code that the grammar cannot be expected to read: Flow's types, and C# whose branches are chosen at build time. */
const DIALECTS: Partial<Record<Grammar, RegExp>> = { javascript: /@flow\b/, "c-sharp": /^\s*#\s*if\b/m }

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

export const faultsIn = (root: Node, text: string, grammar: Grammar): Array<SyntaxFault> | undefined => {
  if (!root.hasError) return []
  if (DIALECTS[grammar]?.test(text)) return undefined
  if ((grammar === "typescript" || grammar === "tsx") && nodeAccepts(text)) return []
  const faults: Array<SyntaxFault> = []
  const pending = [root]
  for (let node = pending.pop(); node && faults.length < MAX_FAULTS; node = pending.pop()) {
    const broken = node.children.filter((child): child is Node => child?.hasError === true)
    if (broken.length === 0) faults.push(describe(node.isError ? culprit(node) : node, text))
    for (const child of broken.reverse()) pending.push(child)
  }
  return faults
}
