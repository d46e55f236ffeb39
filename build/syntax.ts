import { readFileSync } from "node:fs"
import { basename } from "node:path"
import type { Rolldown, UserConfig } from "tsdown"
import { COPIED_GRAMMARS, fileInPackage } from "../src/syntax/grammarFiles.ts"
import { credit } from "./licences.ts"

const GRAMMAR_NOTICE = `These grammars were compiled by @cursorless/tree-sitter-wasms (see ../THIRD_PARTY_LICENSES.txt).
Each is the work of its own authors, under the licence in its repository:

https://github.com/fwcd/tree-sitter-kotlin
https://github.com/alex-pinkus/tree-sitter-swift
https://github.com/UserNobody14/tree-sitter-dart
https://github.com/tree-sitter/tree-sitter-scala
https://github.com/tree-sitter-grammars/tree-sitter-lua
`

const grammars: Rolldown.Plugin = {
  name: "grammars",
  generateBundle() {
    for (const file of COPIED_GRAMMARS.map(fileInPackage)) {
      this.emitFile({ type: "asset", fileName: `grammars/${basename(file)}`, source: readFileSync(file) })
      credit(file)
    }
    this.emitFile({ type: "asset", fileName: "grammars/NOTICE.txt", source: GRAMMAR_NOTICE })
  },
}

/** The parser's process. src/platform/node/ParserProcess.ts looks for it beside whichever bundle it ends up in. */
export default [
  {
    entry: { parser: "src/syntax/parser.ts" },
    platform: "node",
    dts: false,
    plugins: [grammars],
    deps: { onlyBundle: false },
    // The `main` of jsonc-parser loads its parts in a way that no bundler can follow.
    inputOptions: { resolve: { mainFields: ["module", "main"] } },
    outputOptions: { comments: false, chunkFileNames: "parser-[name].mjs" },
  },
] satisfies Array<UserConfig>
