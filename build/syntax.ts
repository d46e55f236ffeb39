import type { UserConfig } from "tsdown"

/** The parser's process. src/platform/node/ParserProcess.ts looks for it beside whichever bundle it ends up in. */
export default [
  {
    entry: { parser: "src/syntax/parser.ts" },
    platform: "node",
    dts: false,
    deps: { onlyBundle: false },
    // The `main` of jsonc-parser loads its parts in a way that no bundler can follow.
    inputOptions: { resolve: { mainFields: ["module", "main"] } },
    outputOptions: { comments: false, chunkFileNames: "parser-[name].mjs" },
  },
] satisfies Array<UserConfig>
