/** The definitions of Dart, whose grammar puts a function's body beside its signature and not inside one node with it. */
import type { Node } from "@vscode/tree-sitter-wasm"
import { child, field, named, namedBy, type Rule, type Rules } from "./rule.ts"

const WRAPPERS = ["method_signature", "declaration"]

const withBody =
  (kind: string, nameOf: (node: Node) => Node | null | undefined): Rule =>
  (node) => {
    const signature = WRAPPERS.includes(node.parent?.type ?? "") ? node.parent! : node
    let next = signature.nextNamedSibling
    while (next?.type === "comment") next = next.nextNamedSibling
    return { kind, name: nameOf(node), last: next?.type === "function_body" ? next : signature }
  }

const callable = withBody("function", (node) => field(node, "name"))

const lastBefore = (node: Node, type: string, end: Node | null | undefined): Node | null | undefined =>
  node.children.findLast((one) => one?.type === type && one.endIndex <= (end?.startIndex ?? Infinity))

/** `Point.origin()` is named `origin`, and its class supplies the rest. */
const constructor = withBody("method", (node) => lastBefore(node, "identifier", child(node, "formal_parameter_list")))

const variable: Rule = (node) =>
  node.parent?.parent?.type === "program" ? { kind: "variable", name: child(node, "identifier") } : undefined

export const DART: Rules = {
  definitions: {
    class_definition: named("class"),
    mixin_declaration: namedBy("trait", "identifier"),
    extension_declaration: named("extension"),
    enum_declaration: named("enum"),
    type_alias: (node) => ({
      kind: "type",
      name: lastBefore(node, "type_identifier", child(node, "=") ?? child(node, "formal_parameter_list")),
    }),
    function_signature: callable,
    getter_signature: callable,
    setter_signature: callable,
    operator_signature: withBody("method", (node) => child(node, "operator")?.nextSibling),
    constructor_signature: constructor,
    constant_constructor_signature: constructor,
    factory_constructor_signature: constructor,
    redirecting_factory_constructor_signature: constructor,
    static_final_declaration: variable,
    initialized_identifier: variable,
  },
  wrappers: WRAPPERS,
  preambles: ["comment", "documentation_comment", "annotation", "marker_annotation"],
}
