/** The definitions of Kotlin and Scala. */
import type { Node } from "@vscode/tree-sitter-wasm"
import { child, field, named, namedBy, type Rule, type Rules } from "./rule.ts"

const lastToken = (node: Node): Node => {
  let last = node
  for (let next = node.lastChild; next; next = last.lastChild) {
    while (next?.type.endsWith("comment")) next = next.previousSibling
    if (!next) break
    last = next
  }
  return last
}

/** A body without braces takes in the blank lines and comments after it, which belong to the next definition. */
const endingWithCode = (rules: Record<string, Rule>): Record<string, Rule> =>
  Object.fromEntries(
    Object.entries(rules).map(([type, rule]): [string, Rule] => [
      type,
      (node) => {
        const found = rule(node)
        return found && { ...found, last: lastToken(found.last ?? node) }
      },
    ]),
  )

/** A value is a definition in a file or a type, but not in a function. */
const value = (node: Node, name: Node | null | undefined): ReturnType<Rule> => {
  const place = node.parent?.type ?? ""
  if (place === "source_file" || place === "compilation_unit") return { kind: "variable", name }
  return /^(?:(?:enum_)?class|template|enum)_body$/.test(place) ? { kind: "property", name } : undefined
}

export const KOTLIN: Rules = {
  definitions: endingWithCode({
    class_declaration: (node) => ({
      kind: (child(node, "interface") ?? child(node, "enum"))?.type ?? "class",
      name: child(node, "type_identifier"),
    }),
    object_declaration: namedBy("object", "type_identifier"),
    type_alias: namedBy("type", "type_identifier"),
    function_declaration: namedBy("function", "simple_identifier"),
    secondary_constructor: namedBy("method", "constructor"),
    property_declaration: (node) => {
      const found = value(node, child(child(node, "variable_declaration"), "simple_identifier"))
      // An accessor on a line of its own is a node of its own.
      let last = node
      while (/^[gs]etter$/.test(last.nextNamedSibling?.type ?? "")) last = last.nextNamedSibling!
      return found && { ...found, last }
    },
  }),
  wrappers: [],
  preambles: ["line_comment", "multiline_comment"],
}

const scalaValue: Rule = (node) => {
  const name = field(node, "pattern")
  return name?.type === "identifier" ? value(node, name) : undefined
}

export const SCALA: Rules = {
  definitions: endingWithCode({
    class_definition: named("class"),
    object_definition: named("object"),
    package_object: named("object"),
    trait_definition: named("trait"),
    enum_definition: named("enum"),
    type_definition: named("type"),
    given_definition: named("object"),
    function_definition: named("function"),
    function_declaration: named("function"),
    val_definition: scalaValue,
    var_definition: scalaValue,
  }),
  wrappers: [],
  preambles: ["comment", "block_comment"],
}
