/** What a grammar's rules are made of. */
import type { Node } from "@vscode/tree-sitter-wasm"

export interface Named {
  readonly kind: string
  readonly name: Node | null | undefined
  /** What it belongs to, where that does not enclose it: the receiver of a Go method. */
  readonly owner?: Node | null | undefined
  /** The node that it ends with, where its own stops short or runs on. */
  readonly last?: Node | undefined
}

export type Rule = (node: Node) => Named | undefined

export interface Rules {
  readonly definitions: Readonly<Record<string, Rule>>
  /** Nodes that belong to the one definition inside them, such as `export`. */
  readonly wrappers: ReadonlyArray<string>
  /** Nodes that belong to the definition below them. */
  readonly preambles: ReadonlyArray<string>
}

export const field = (node: Node | null | undefined, name: string): Node | null | undefined =>
  node?.childForFieldName(name)

/** For grammars that give their nodes no field names. */
export const child = (node: Node | null | undefined, type: string): Node | null | undefined =>
  node?.children.find((one) => one?.type === type)

export const named =
  (kind: string, nameField = "name"): Rule =>
  (node) => ({ kind, name: field(node, nameField) })

export const namedBy =
  (kind: string, type: string): Rule =>
  (node) => ({ kind, name: child(node, type) })
