import type { UserConfig } from "tsdown"

export default [
  {
    entry: { dsh: "adapters/dsh/index.ts" },
    platform: "node",
    dts: false,
    deps: { alwaysBundle: [/^(?!@vscode\/|node:)/] },
    outputOptions: { comments: false },
  },
] satisfies Array<UserConfig>
