import { readFileSync } from "node:fs"
import type { UserConfig } from "tsdown"

/** What DSH's page already has, and hands to the bundle through `require`. */
const FROM_THE_PAGE = ["react", "react/jsx-runtime", "@deepseek-ai/dsh-client-ui-primitives"]

/** The browser half: one classic script that registers a CommonJS factory with DSH's module loader. */
export default [
  {
    entry: { client: "adapters/dsh/web/index.ts" },
    platform: "browser",
    dts: false,
    plugins: [
      {
        name: "stylesheets-as-text",
        load: (id) =>
          id.endsWith("?raw") ? { code: readFileSync(id.slice(0, -"?raw".length), "utf8"), moduleType: "text" } : null,
      },
    ],
    deps: { neverBundle: [...FROM_THE_PAGE, /^node:/], alwaysBundle: ["d3-hierarchy", /^effect\//] },
    // The page takes a few pure functions from `src`, and must not get what their modules import from Node.
    treeshake: { moduleSideEffects: false },
    outputOptions: {
      format: "cjs",
      comments: false,
      entryFileNames: "client.cjs",
      banner: 'window.__ModuleLoader__.load({ id: "dsh-belay", factory: (require) => {',
      intro: "var exports = {};",
      footer: "return exports; } });",
    },
  },
] satisfies Array<UserConfig>
