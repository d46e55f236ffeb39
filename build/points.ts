import type { UserConfig } from "tsdown"

/** The thread that writes a large Point. appendInThread.ts looks for it beside whichever bundle it ends up in. */
export default [
  {
    entry: { pointWriter: "src/platform/sqlite/pointWriting/writer.ts" },
    platform: "node",
    dts: false,
    deps: { onlyBundle: false, alwaysBundle: [/^(?!node:)/] },
    outputOptions: { comments: false, chunkFileNames: "pointWriter-[name].mjs" },
  },
] satisfies Array<UserConfig>
