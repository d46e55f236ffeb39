/** Reads the definitions out of a syntax tree, with qualified names and the lines that each one spans. */
import type { Node } from "@vscode/tree-sitter-wasm"
import { RULES } from "./definitionRules.ts"
import type { Grammar } from "./grammars.ts"
import type { Definition } from "../ports/Parser.ts"
import type { Named } from "./rules/rule.ts"

const TYPES_WITH_METHODS = new Set(["class", "struct", "interface", "trait", "impl", "enum", "object", "extension"])
const MAX_NAME_CHARS = 200
const MAX_NESTING = 32

/** Some nodes take in their line's end, and so stop at the start of the next line. */
const lastRow = ({ startPosition, endPosition }: Node): number =>
  endPosition.column === 0 && endPosition.row > startPosition.row ? endPosition.row - 1 : endPosition.row

const startsItsLine = ({ startIndex, startPosition }: Node, text: string): boolean =>
  text.slice(startIndex - startPosition.column, startIndex).trim() === ""

const TYPE_ARGUMENTS = /<[^<>]*(?:<[^<>]*>[^<>]*)*>(?=::|$)/g
const SCRIPT_PLUMBING = /^(?:this|(?:module\.)?exports)\.|\.prototype(?=\.)|^["']|["']$/g

/** One spelling for every language: `Stack<T>::push` and `Stack.prototype.push` are both `Stack.push`. */
const spell = ({ name, owner }: Named, text: string): string =>
  [owner, name]
    .flatMap((node) => (node ? [text.slice(node.startIndex, node.endIndex).slice(0, MAX_NAME_CHARS)] : []))
    .join(".")
    .replace(TYPE_ARGUMENTS, "")
    .replace(SCRIPT_PLUMBING, "")
    .replaceAll("::", ".")
    .replace(/\s+/g, " ")

export const definitionsIn = (root: Node, text: string, grammar: Grammar): Array<Definition> => {
  const { definitions, wrappers, preambles } = RULES[grammar]
  const found: Array<Definition> = []
  const enclosing: Array<{ readonly name: string; readonly kind: string; readonly endIndex: number }> = []
  const preambleEndingAt = new Map<number, number>()

  const withWrappers = (node: Node): Node => {
    const parent = wrappers.length > 0 ? node.parent : null
    if (!parent || !wrappers.includes(parent.type)) return node
    const sharesIt = node.previousNamedSibling?.type === node.type || node.nextNamedSibling?.type === node.type
    return sharesIt ? node : withWrappers(parent)
  }

  for (const node of root.descendantsOfType([...Object.keys(definitions), ...preambles])) {
    if (!node?.isNamed) continue
    const rule = definitions[node.type]
    if (!rule) {
      const isShebang = node.startIndex <= 1 && node.text.startsWith("#!")
      if (startsItsLine(node, text) && !isShebang) preambleEndingAt.set(lastRow(node), node.startPosition.row)
      continue
    }
    const named = rule(node)
    if (!named?.name || named.name.isMissing) continue
    while ((enclosing.at(-1)?.endIndex ?? Infinity) <= node.startIndex) enclosing.pop()
    if (enclosing.length >= MAX_NESTING) continue

    // In `typedef struct a {} b`, neither name belongs to the other.
    const outer = enclosing.findLast((one) => grammar !== "cpp" || one.kind !== "type")
    const name = outer ? `${outer.name}.${spell(named, text)}` : spell(named, text)
    const kind = named.kind === "function" && TYPES_WITH_METHODS.has(outer?.kind ?? "") ? "method" : named.kind
    const whole = withWrappers(node)
    let firstRow = whole.startPosition.row
    while (preambleEndingAt.has(firstRow - 1)) firstRow = preambleEndingAt.get(firstRow - 1)!
    const end = lastRow(named.last ?? whole) + 1
    found.push({ name, kind, start: firstRow + 1, line: named.name.startPosition.row + 1, end })
    enclosing.push({ name, kind, endIndex: (named.last ?? node).endIndex })
  }
  return found
}
