import type { UserConfig } from "tsdown"

const isOtherLibrary = (id: string): boolean => /node_modules|^\0/.test(id) && !/node_modules.@?effect/.test(id)

const bundle = (name: string, entry: Record<string, string>): UserConfig => ({
  entry,
  platform: "node",
  dts: false,
  deps: { onlyBundle: false },
  outputOptions: {
    comments: false,
    // Chunks of different bundles can get the same hash although they import different files. One would then overwrite
    // the other, and lead into the wrong bundle. Only the libraries that need nothing of a bundle share a file.
    chunkFileNames: ({ moduleIds }) => `${moduleIds.every(isOtherLibrary) ? "" : `${name}-`}[name]-[hash].mjs`,
  },
})

/** Everything goes in but Node's own modules and the dependencies that bring binaries. */
const selfContained = (name: string, entry: string): UserConfig => ({
  ...bundle(name, { [name]: entry }),
  deps: { onlyBundle: false, alwaysBundle: [/^(?!@vscode\/|node:)/] },
})

/** An adapter that loads the Promise API's bundle, and so needs no copy of Belay. */
const overPromiseApi = (name: string, entry: string): UserConfig => ({
  ...selfContained(name, entry),
  plugins: [
    {
      name: "promise-api",
      resolveId: (id: string) => (id === "../promise/index.ts" ? { id: "./promise.mjs", external: true } : null),
    },
  ],
})

// Each entry is built alone, so that none loads the parts of Effect that only another uses.
export default [
  selfContained("dsh", "adapters/dsh/index.ts"),
  // Only the `module` of jsonc-parser can be bundled.
  { ...selfContained("belay", "adapters/cli/bin.ts"), alias: { "jsonc-parser": "jsonc-parser/lib/esm/main.js" } },
  { ...selfContained("promise", "adapters/promise/index.ts"), dts: true },
  overPromiseApi("opencode", "adapters/opencode/index.ts"),
  overPromiseApi("pi", "adapters/pi/index.ts"),
  // `effect` stays outside, as a peer: the caller's services and Belay's must come from one copy.
  // These two are built together, so that the laws know the caller's `FileError` for their own.
  {
    ...bundle("effect", { effect: "adapters/effect/index.ts", testing: "property-tests/laws/index.ts" }),
    tsconfig: "build/tsconfig.json",
    dts: true,
  },
] satisfies Array<UserConfig>
