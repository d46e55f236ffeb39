/**
 * The one table of languages: what a file is called in a map, and what can outline it, check it and compare its lines.
 * Adding a language is adding a row. Where one of its extensions is read differently, that has a row of its own.
 */

/** "supporting" is code too, but seldom the heart of a project that has any "program". */
export type Family = "program" | "supporting" | "prose" | "data"

/** The tree-sitter grammars that come with Belay. */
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
  | "kotlin"
  | "swift"
  | "dart"
  | "scala"
  | "lua"
  | "bash"

/** A way of writing strings and comments, named after one language that has it. See `hashline/tracking/dialects.ts`. */
export type DialectName =
  | "javascript"
  | "json"
  | "c"
  | "java"
  | "csharp"
  | "go"
  | "rust"
  | "php"
  | "python"
  | "toml"
  | "lua"
  | "swift"
  | "ruby"
  | "shell"
  | "css"

/** The formats that have a parser of their own, in `syntax/formats`. */
export type Format = "javascript" | "typescript" | "python" | "json" | "jsonl" | "json5" | "yaml" | "toml"

/** What finds syntax errors: the format's own parser, or else the language's grammar. */
export type Checker = Format | "grammar"

interface Abilities {
  /** Finds its definitions. */
  readonly grammar?: Grammar
  readonly checker?: Checker
  /** Tells which of its spaces mean nothing. Without one, every space counts. */
  readonly dialect?: DialectName
  /** Its name for a highlighter, where that is not the extension. */
  readonly highlight?: string
}

export interface Language extends Abilities {
  readonly language: string
  readonly family: Family
}

/** `files` has extensions, which start with a dot, whole names, and interpreters, which start with `#!`. */
type Row = readonly [language: string, files: string, abilities?: Abilities]

const JAVASCRIPT: Abilities = { grammar: "javascript", checker: "javascript", dialect: "javascript" }
const TYPESCRIPT: Abilities = { grammar: "typescript", checker: "typescript", dialect: "javascript" }
/** There is no grammar for C, and the one for C++ reads its definitions well. Macros rule out a check of either. */
const C: Abilities = { grammar: "cpp", dialect: "c" }
const RUBY: Abilities = { grammar: "ruby", checker: "grammar", dialect: "ruby" }

const ROWS: Record<Family, ReadonlyArray<Row>> = {
  program: [
    ["typescript", ".ts .mts .cts", { ...TYPESCRIPT, highlight: "ts" }],
    ["typescript", ".tsx", { ...TYPESCRIPT, grammar: "tsx" }],
    ["javascript", ".js .mjs .cjs #!node #!deno #!bun", { ...JAVASCRIPT, highlight: "js" }],
    ["javascript", ".jsx", JAVASCRIPT],
    ["python", ".py .pyi .pyw #!python", { grammar: "python", checker: "python", dialect: "python" }],
    ["python", ".pyx", { dialect: "python" }],
    ["go", ".go", { grammar: "go", checker: "grammar", dialect: "go" }],
    ["rust", ".rs", { grammar: "rust", checker: "grammar", dialect: "rust" }],
    ["java", ".java", { grammar: "java", checker: "grammar", dialect: "java" }],
    ["c", ".c .h", { ...C, highlight: "c" }],
    ["cpp", ".cc .cpp .cxx .c++ .hh .hpp .hxx .h++ .ino .inl", { ...C, highlight: "cpp" }],
    ["cuda", ".cu .cuh", { dialect: "c" }],
    ["csharp", ".cs", { grammar: "c-sharp", checker: "grammar", dialect: "csharp" }],
    ["ruby", ".rb .rake #!ruby", RUBY],
    ["php", ".php #!php", { grammar: "php", checker: "grammar", dialect: "php" }],
    ["kotlin", ".kt .kts", { grammar: "kotlin", dialect: "java", highlight: "kotlin" }],
    ["swift", ".swift", { grammar: "swift", dialect: "swift" }],
    ["scala", ".scala .sc", { grammar: "scala" }],
    ["objective-c", ".m .mm", { dialect: "c" }],
    ["dart", ".dart", { grammar: "dart", dialect: "java" }],
    ["lua", ".lua", { grammar: "lua", dialect: "lua" }],
    ["perl", ".pl .pm #!perl"],
    ["r", ".r"],
    ["julia", ".jl"],
    ["elixir", ".ex .exs"],
    ["erlang", ".erl .hrl"],
    ["haskell", ".hs"],
    ["ocaml", ".ml .mli"],
    ["fsharp", ".fs .fsx"],
    ["clojure", ".clj .cljs .cljc"],
    ["groovy", ".groovy"],
    ["zig", ".zig"],
    ["nim", ".nim"],
    ["d", ".d"],
    ["crystal", ".cr"],
    ["vue", ".vue", { grammar: "typescript" }],
    ["svelte", ".svelte", { grammar: "typescript" }],
    ["astro", ".astro"],
    ["solidity", ".sol"],
    ["elm", ".elm"],
    ["gleam", ".gleam"],
    ["fortran", ".f .f90 .f95"],
    ["pascal", ".pas"],
    ["lisp", ".lisp .el .scm .rkt"],
    ["visual-basic", ".vb"],
    ["verilog", ".v .sv"],
    ["vhdl", ".vhd .vhdl"],
    ["arkts", ".ets"],
    ["gdscript", ".gd"],
    ["vim", ".vim"],
  ],
  supporting: [
    ["shell", ".sh .bash .zsh #!sh", { grammar: "bash", dialect: "shell" }],
    ["shell", ".fish"],
    ["powershell", ".ps1 .psm1"],
    ["batch", ".bat .cmd"],
    ["sql", ".sql"],
    ["protobuf", ".proto", { dialect: "json" }],
    ["graphql", ".graphql .gql"],
    ["terraform", ".tf"],
    ["nix", ".nix"],
    ["assembly", ".s .asm"],
    ["yacc", ".y .l"],
    ["css", ".css .scss .less .wxss", { dialect: "css" }],
    ["css", ".sass"],
    ["html", ".html .htm", { highlight: "html" }],
    ["html", ".wxml .erb .ejs .hbs .jinja .j2 .twig .cshtml .razor .jsp"],
  ],
  prose: [
    ["markdown", ".md .mdx .markdown"],
    ["restructuredtext", ".rst"],
    ["asciidoc", ".adoc"],
    ["text", ".txt"],
    ["tex", ".tex"],
    ["org", ".org"],
  ],
  data: [
    ["json", ".json .jsonc .ipynb .webmanifest .code-workspace", { checker: "json", dialect: "json" }],
    ["json", ".jsonl .ndjson", { checker: "jsonl", dialect: "json" }],
    ["json", ".json5", { checker: "json5", dialect: "json" }],
    ["yaml", ".yaml .yml", { checker: "yaml" }],
    ["toml", ".toml pipfile", { checker: "toml", dialect: "toml" }],
    ["xml", ".xml .csproj .fsproj .props .plist"],
    ["ini", ".ini .cfg .conf .properties"],
    ["csv", ".csv .tsv"],
    ["gradle", ".gradle"],
    ["cmake", ".cmake cmakelists.txt"],
    ["make", ".mk makefile gnumakefile"],
    ["dockerfile", "dockerfile"],
    ["ruby", ".gemspec .ru gemfile rakefile", RUBY],
    ["go-module", "go.mod"],
  ],
}

const BY_FILE = new Map<string, Language>(
  Object.entries(ROWS).flatMap(([family, rows]) =>
    rows.flatMap(([language, files, abilities]) => {
      const entry = { language, family: family as Family, ...abilities }
      return files.split(" ").map((file) => [file, entry] as const)
    }),
  ),
)

const UNKNOWN: Language = { language: "text", family: "data" }

const INTERPRETERS = [...BY_FILE.keys()].filter((file) => file.startsWith("#!")).map((file) => file.slice(2))
const SHEBANG = new RegExp(`^#!.{0,200}?(${INTERPRETERS.join("|")})[\\d.]{0,10}\\b`)

/** The last part of a path, whichever slashes it has. */
export const fileNameOf = (path: string): string =>
  path.slice(Math.max(path.lastIndexOf("/"), path.lastIndexOf("\\")) + 1)

/** In lower case, without the dot. */
export const extensionOf = (name: string): string => name.slice(name.lastIndexOf(".") + 1 || name.length).toLowerCase()

/** A file with no extension is known by its `#!` line, if `head` is given. */
export const languageOf = (path: string, head = ""): Language => {
  const name = fileNameOf(path).toLowerCase()
  const extension = extensionOf(name)
  return BY_FILE.get(name) ?? BY_FILE.get(extension ? `.${extension}` : `#!${SHEBANG.exec(head)?.[1]}`) ?? UNKNOWN
}

export const isCode = ({ family }: Language): boolean => family === "program" || family === "supporting"
