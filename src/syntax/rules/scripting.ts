/** The definitions of Lua and shell. */
import type { Node } from "@vscode/tree-sitter-wasm"
import { child, field, named, type Named, type Rules } from "./rule.ts"

/** `Stack:push` is spelt `Stack.push`, as in every other language. */
const luaFunction = (name: Node | null | undefined): Named =>
  name?.type === "method_index_expression"
    ? { kind: "method", name: field(name, "method"), owner: field(name, "table") }
    : { kind: "function", name }

export const LUA: Rules = {
  definitions: {
    function_declaration: (node) => luaFunction(field(node, "name")),
    assignment_statement: (node) => {
      const name = field(child(node, "variable_list"), "name")
      const value = field(child(node, "expression_list"), "value")?.type
      if (value === "function_definition") return luaFunction(name)
      // Tables stand in for modules and classes.
      const statement = node.parent?.type === "variable_declaration" ? node.parent : node
      return value === "table_constructor" && statement.parent?.type === "chunk"
        ? { kind: "variable", name }
        : undefined
    },
    field: (node) =>
      field(node, "value")?.type === "function_definition" ? luaFunction(field(node, "name")) : undefined,
  },
  wrappers: [],
  preambles: ["comment"],
}

export const SHELL: Rules = {
  definitions: { function_definition: named("function") },
  wrappers: ["redirected_statement"],
  preambles: ["comment"],
}
