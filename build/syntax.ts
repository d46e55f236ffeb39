import type { UserConfig } from "tsdown"

/** The parser's process. src/syntax/ParserProcess.ts looks for it beside whichever bundle it ends up in. */
export default [{ entry: { parser: "src/syntax/parser.ts" }, platform: "node", dts: false }] satisfies Array<UserConfig>
