/** For each grammar, the nodes that define something, and how to find the name. */
import type { Node } from "@vscode/tree-sitter-wasm"
import type { Grammar } from "./grammars.ts"
import { DART } from "./rules/dart.ts"
import { KOTLIN, SCALA } from "./rules/jvm.ts"
import { field, named, type Rule, type Rules } from "./rules/rule.ts"
import { LUA, SHELL } from "./rules/scripting.ts"
import { SWIFT } from "./rules/swift.ts"

/** `struct stat` in a parameter list mentions a type; only one with a body defines it. */
const withBody =
  (kind: string): Rule =>
  (node) =>
    field(node, "body") ? { kind, name: field(node, "name") } : undefined

/** The type's own name, without pointers, paths or arguments. */
const baseType = (node: Node | null | undefined): Node | null | undefined =>
  node?.descendantsOfType("type_identifier")[0] ?? node

const FUNCTION_VALUES = new Set(["arrow_function", "function_expression", "generator_function"])

const kindOfValue = (value: Node | null | undefined): string | undefined =>
  FUNCTION_VALUES.has(value?.type ?? "") ? "function" : value?.type === "class" ? "class" : undefined

const boundFunction =
  (nameField: string, valueField: string): Rule =>
  (node) => {
    const kind = kindOfValue(field(node, valueField))
    return kind ? { kind, name: field(node, nameField) } : undefined
  }

/** `require("a")` and `require("a").b` name what another file defines. */
const isImport = (value: Node | null | undefined): boolean =>
  value?.type === "member_expression"
    ? isImport(field(value, "object"))
    : value?.type === "call_expression" && field(value, "function")?.text === "require"

/** A function that a library's call wraps, as in `co(function* () {})` or React's `useCallback(() => {})`. */
const wrapsFunction = (value: Node | null | undefined): boolean =>
  value?.type === "call_expression" &&
  (field(value, "arguments")?.firstNamedChild?.type === "generator_function" ||
    field(value, "function")?.text === "useCallback")

const SCRIPT: Rules = {
  definitions: {
    function_declaration: named("function"),
    generator_function_declaration: named("function"),
    function_signature: named("function"),
    class_declaration: named("class"),
    abstract_class_declaration: named("class"),
    interface_declaration: named("interface"),
    type_alias_declaration: named("type"),
    enum_declaration: named("enum"),
    internal_module: named("namespace"),
    method_definition: named("method"),
    method_signature: named("method"),
    abstract_method_signature: named("method"),
    public_field_definition: boundFunction("name", "value"),
    field_definition: boundFunction("property", "value"),
    pair: boundFunction("key", "value"),
    assignment_expression: (node) => {
      const bound = boundFunction("left", "right")(node)
      const own = bound?.name?.text === "module.exports" && field(field(node, "right"), "name")
      return bound && own ? { ...bound, name: own } : bound
    },
    variable_declarator: (node) => {
      const name = field(node, "name")
      if (name?.type !== "identifier") return undefined
      const value = field(node, "value")
      if (isImport(value)) return undefined
      const outermost = (): boolean => /^(program|export_statement)$/.test(node.parent?.parent?.type ?? "")
      const kind = kindOfValue(value) ?? (outermost() ? "variable" : wrapsFunction(value) ? "function" : undefined)
      return kind ? { kind, name } : undefined
    },
    export_statement: (node) => {
      const kind = kindOfValue(field(node, "value"))
      return kind ? { kind, name: node.children.find((child) => child?.type === "default") } : undefined
    },
  },
  wrappers: ["export_statement", "lexical_declaration", "variable_declaration", "ambient_declaration"],
  preambles: ["comment", "decorator"],
}

const PYTHON: Rules = {
  definitions: {
    function_definition: named("function"),
    class_definition: named("class"),
    type_alias_statement: (node) => ({ kind: "type", name: node.descendantsOfType("identifier")[0] }),
    assignment: (node) => {
      const name = field(node, "left")
      // After a BOM, the first line starts at 1.
      const outermost = (node.startPosition.column === 0 || node.startIndex === 1) && name?.type === "identifier"
      return outermost ? { kind: "variable", name } : undefined
    },
  },
  wrappers: ["decorated_definition"],
  preambles: ["comment"],
}

/** `var _ Reader = (*File)(nil)` asserts a type, and names nothing. */
const goValue: Rule = (node) => {
  const name = field(node, "name")
  return node.parent?.parent?.type === "statement_list" || name?.text === "_" ? undefined : { kind: "variable", name }
}

const GO: Rules = {
  definitions: {
    function_declaration: named("function"),
    method_declaration: (node) => ({
      kind: "method",
      name: field(node, "name"),
      owner: baseType(field(node, "receiver")),
    }),
    method_elem: named("method"),
    type_spec: named("type"),
    type_alias: named("type"),
    const_spec: goValue,
    var_spec: goValue,
  },
  wrappers: [],
  preambles: ["comment"],
}

const TEST_ATTRIBUTE = /^#\[(?:cfg\((?:all\()?test\b|(?:\w+::)?test\b)/

const isMarkedAsTest = (item: Node): boolean => {
  for (let above = item.previousNamedSibling; above?.type === "attribute_item"; above = above.previousNamedSibling) {
    if (TEST_ATTRIBUTE.test(above.text)) return true
  }
  return false
}

/** Rust keeps its unit tests in the file that they test. */
const unlessTest =
  (rule: Rule): Rule =>
  (node) => {
    const found = rule(node)
    return found && isMarkedAsTest(node) ? { ...found, kind: "test" } : found
  }

const RUST: Rules = {
  definitions: {
    function_item: unlessTest(named("function")),
    function_signature_item: named("function"),
    struct_item: named("struct"),
    union_item: named("struct"),
    enum_item: named("enum"),
    trait_item: named("trait"),
    type_item: named("type"),
    const_item: named("variable"),
    static_item: named("variable"),
    macro_definition: named("macro"),
    mod_item: unlessTest(withBody("module")),
    impl_item: (node) => ({ kind: "impl", name: baseType(field(node, "type")) }),
  },
  wrappers: [],
  preambles: ["line_comment", "block_comment", "attribute_item"],
}

/** Java, C# and PHP name their nodes alike. */
const CLASS_BASED: Rules = {
  definitions: {
    class_declaration: named("class"),
    record_declaration: named("class"),
    struct_declaration: named("struct"),
    interface_declaration: named("interface"),
    annotation_type_declaration: named("interface"),
    trait_declaration: named("trait"),
    enum_declaration: named("enum"),
    delegate_declaration: named("type"),
    method_declaration: named("method"),
    constructor_declaration: named("method"),
    compact_constructor_declaration: named("method"),
    property_declaration: named("property"),
    local_function_statement: named("function"),
    function_definition: named("function"),
  },
  wrappers: [],
  preambles: ["comment", "line_comment", "block_comment"],
}

const C_NAME = /identifier$|^(destructor|operator)_name$|^(primitive_type|template_function)$/

/** A C declarator nests its name inside pointers, references, brackets and parameter lists. */
const declared = (node: Node): { name: Node | null | undefined; callable: boolean } => {
  let name = field(node, "declarator")
  let callable = false
  while (name && !C_NAME.test(name.type)) {
    callable = name.type === "function_declarator"
    name = field(name, "declarator") ?? name.lastNamedChild
  }
  // After an unknown macro, `API result run()` is read as `result::run` with the `::` missing.
  if (name?.type === "qualified_identifier" && name.children.some((child) => child?.isMissing))
    name = field(name, "name")
  return { name, callable }
}

const cFunction =
  (kind: string): Rule =>
  (node) => {
    const { name, callable } = declared(node)
    return callable ? { kind, name } : undefined
  }

const CPP: Rules = {
  definitions: {
    function_definition: cFunction("function"),
    field_declaration: cFunction("prototype"),
    // Inside a function, `Lock guard(mutex)` has the shape of a prototype.
    declaration: (node) => (node.parent?.type === "compound_statement" ? undefined : cFunction("prototype")(node)),
    type_definition: (node) => ({ kind: "type", name: declared(node).name }),
    alias_declaration: named("type"),
    class_specifier: withBody("class"),
    struct_specifier: withBody("struct"),
    union_specifier: withBody("struct"),
    enum_specifier: withBody("enum"),
    namespace_definition: named("namespace"),
    preproc_function_def: named("macro"),
  },
  wrappers: ["template_declaration"],
  preambles: ["comment"],
}

const RUBY: Rules = {
  definitions: {
    method: named("function"),
    singleton_method: named("function"),
    class: named("class"),
    module: named("module"),
    assignment: (node) => {
      const name = field(node, "left")
      return name?.type === "constant" ? { kind: "variable", name } : undefined
    },
  },
  wrappers: [],
  preambles: ["comment"],
}

export const RULES: Record<Grammar, Rules> = {
  typescript: SCRIPT,
  tsx: SCRIPT,
  javascript: SCRIPT,
  python: PYTHON,
  go: GO,
  rust: RUST,
  java: CLASS_BASED,
  "c-sharp": CLASS_BASED,
  php: CLASS_BASED,
  cpp: CPP,
  ruby: RUBY,
  kotlin: KOTLIN,
  swift: SWIFT,
  dart: DART,
  scala: SCALA,
  lua: LUA,
  bash: SHELL,
}
