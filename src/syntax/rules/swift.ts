/** The definitions of Swift. */
import { field, named, namedBy, type Rule, type Rules } from "./rule.ts"

const property: Rule = (node) => {
  const place = node.parent?.type
  const name = field(field(node, "name"), "bound_identifier")
  return place === "statements" ? undefined : { kind: place === "source_file" ? "variable" : "property", name }
}

export const SWIFT: Rules = {
  definitions: {
    // One node stands for a class, a struct, an enum, an actor and an extension.
    class_declaration: (node) => {
      const keyword = field(node, "declaration_kind")?.type ?? "class"
      return { kind: keyword === "actor" ? "class" : keyword, name: field(node, "name") }
    },
    protocol_declaration: named("interface"),
    typealias_declaration: named("type"),
    function_declaration: named("function"),
    protocol_function_declaration: named("method"),
    init_declaration: namedBy("method", "init"),
    deinit_declaration: namedBy("method", "deinit"),
    subscript_declaration: namedBy("method", "subscript"),
    property_declaration: property,
    protocol_property_declaration: property,
  },
  wrappers: [],
  preambles: ["comment", "multiline_comment"],
}
