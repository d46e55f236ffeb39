/** `@oh-my-pi/hashline`, which is written for Bun, loaded into Node. */
import { readFileSync, realpathSync } from "node:fs"
import { createRequire, registerHooks } from "node:module"
import { join } from "node:path"
import { pathToFileURL } from "node:url"
import { type Hunk, linePatch } from "./spellings.ts"

const peers = join(import.meta.dirname, "..", "peers")
const fromPeers = createRequire(join(peers, "package.json"))
const source = realpathSync(join(peers, "node_modules", "@oh-my-pi", "hashline", "src"))

export const loadOhMyPi = async () => {
  const xxHash32 = (text: string, seed = 0): number => fromPeers("xxhashjs").h32(text, seed).toNumber()
  Object.assign(globalThis, { Bun: { hash: Object.assign((text: string) => xxHash32(text), { xxHash32 }) } })
  await import(pathToFileURL(fromPeers.resolve("tsx")).href)
  registerHooks({
    load: (url, context, next) => {
      if (!url.includes("pi-natives") || !url.endsWith(".js")) return next(url, context)
      const text = readFileSync(new URL(url), "utf8").replace(/import\.meta\.dir\b/g, "import.meta.dirname")
      return { format: "module", source: text, shortCircuit: true }
    },
  })
  const peer = await import(pathToFileURL(join(source, "index.ts")).href)

  return {
    /** The arguments for `hunks`, and what its patcher made of the file with them. */
    edit: async (path: string, before: string, hunks: ReadonlyArray<Hunk>) => {
      const [fs, snapshots] = [new peer.InMemoryFilesystem(), new peer.InMemorySnapshotStore()]
      await fs.writeText(path, before)
      const input = linePatch(path, snapshots.record(path, before), hunks)
      const applied = new peer.Patcher({ fs, snapshots }).apply(peer.Patch.parse(input))
      const text: string | undefined = await applied.then(
        () => fs.readText(path),
        () => undefined,
      )
      return { args: JSON.stringify({ input }), text }
    },
  }
}

export type OhMyPi = Awaited<ReturnType<typeof loadOhMyPi>>
