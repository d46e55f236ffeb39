import type { UserConfig } from "tsdown"

const common = {
  platform: "node",
  dts: false,
  outputOptions: { comments: false },
  deps: { onlyBundle: false },
} satisfies UserConfig

/** Everything goes in but Node's own modules and the dependencies that bring binaries. */
const selfContained = {
  ...common,
  deps: { ...common.deps, alwaysBundle: [/^(?!@vscode\/|node:)/] },
} satisfies UserConfig

// Each entry is built alone, so that none loads the parts of Effect that only another uses.
export default [
  { ...selfContained, entry: { dsh: "adapters/dsh/index.ts" } },
  { ...selfContained, entry: { belay: "adapters/cli/bin.ts" } },
  { ...selfContained, entry: { promise: "adapters/promise/index.ts" }, dts: true },
  // `effect` stays outside, as a peer: the caller's services and Belay's must come from one copy.
  // These two are built together, so that the laws know the caller's `FileError` for their own.
  {
    ...common,
    entry: { effect: "adapters/effect/index.ts", testing: "property-tests/laws/index.ts" },
    tsconfig: "build/tsconfig.json",
    dts: true,
  },
] satisfies Array<UserConfig>
