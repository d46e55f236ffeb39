/** Where each grammar's WebAssembly is. */
import { createRequire } from "node:module"
import { fileURLToPath } from "node:url"
import type { Grammar } from "./grammars.ts"

const require = createRequire(import.meta.url)

/** Their package holds some forty grammars, so users do not install it: the build copies these into `dist/grammars`. */
export const COPIED_GRAMMARS: ReadonlyArray<Grammar> = ["kotlin", "swift", "dart", "scala", "lua"]

export const fileInPackage = (grammar: Grammar): string => {
  const folder = COPIED_GRAMMARS.includes(grammar)
    ? "@cursorless/tree-sitter-wasms/out"
    : "@vscode/tree-sitter-wasm/wasm"
  return require.resolve(`${folder}/tree-sitter-${grammar}.wasm`)
}

export const grammarFile = (grammar: Grammar): string =>
  COPIED_GRAMMARS.includes(grammar) && !import.meta.url.endsWith(".ts")
    ? fileURLToPath(new URL(`grammars/tree-sitter-${grammar}.wasm`, import.meta.url))
    : fileInPackage(grammar)
