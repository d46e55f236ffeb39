/** Which tree-sitter grammar reads which file. Asking loads nothing. */

export type Grammar =
  | "typescript"
  | "tsx"
  | "javascript"
  | "python"
  | "go"
  | "rust"
  | "java"
  | "cpp"
  | "c-sharp"
  | "ruby"
  | "php"

const EXTENSIONS: Record<Grammar, string> = {
  typescript: "ts mts cts",
  tsx: "tsx",
  javascript: "js mjs cjs jsx",
  python: "py pyi pyw",
  go: "go",
  rust: "rs",
  java: "java",
  // The package has no grammar for C, and the one for C++ reads its definitions well.
  cpp: "c h cc cpp cxx c++ hh hpp hxx h++ ino",
  "c-sharp": "cs",
  ruby: "rb rake gemspec ru",
  php: "php",
}

const BY_EXTENSION = new Map(
  Object.entries(EXTENSIONS).flatMap(([grammar, list]) => list.split(" ").map((one) => [one, grammar as Grammar])),
)

export const grammarOf = (path: string): Grammar | undefined =>
  BY_EXTENSION.get(path.slice(path.lastIndexOf(".") + 1 || path.length).toLowerCase())

export const hasGrammar = (path: string): boolean => grammarOf(path) !== undefined

/** Macros make valid C and C++ unparsable, so a fault there proves nothing. */
export const findsFaults = (grammar: Grammar | undefined): grammar is Grammar =>
  grammar !== undefined && grammar !== "cpp"

export const hasSyntaxCheck = (path: string): boolean => findsFaults(grammarOf(path))
