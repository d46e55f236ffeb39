/** The published laws, on every `Files` that Belay has. */
import * as Layer from "effect/Layer"
import { globSync } from "node:fs"
import { createRequire } from "node:module"
import { join } from "node:path"
import { describe, expect, it } from "vitest"
import { extraWrites } from "../adapters/dsh/host/index.ts"
import { hostFiles } from "../adapters/dsh/files/hostFiles.ts"
import * as MemoryFiles from "../src/platform/memory/MemoryFiles.ts"
import * as NodeFiles from "../src/platform/node/files/NodeFiles.ts"
import { Files } from "../src/ports/Files.ts"
import { folderWith } from "../test/files/support.ts"
import { PROJECT } from "../test/support/dshProcess.ts"
import { editLaws, filesLaws } from "./laws/index.ts"
import { runs } from "./support.ts"

/** Over the `ctx.fs` of the DSH that is installed for the tests. */
const overDsh = (local) => async (root) => {
  const [modules] = globSync(join(PROJECT, "test/host/node_modules/.pnpm/@deepseek-ai+dsh-fs-local@*/node_modules"))
  const load = createRequire(join(modules, "index.js"))
  const ctx = new (load("@deepseek-ai/cordis").Context)()
  await ctx.plugin(load("@deepseek-ai/dsh-fs-local").LocalFileSystem, { cwd: root })
  const { fs } = ctx
  return Layer.succeed(Files, hostFiles({ fs, extras: extraWrites(fs), local, root, policy: () => undefined }))
}

const { seed, numRuns } = runs(15)

describe.each([
  ["MemoryFiles", () => MemoryFiles.layer()],
  ["NodeFiles", (root) => NodeFiles.layer({ roots: [root] })],
  ["DSH's file system, read from the disk", overDsh(true)],
  ["DSH's file system, read through the host", overDsh(false)],
])("%s", (_, layerIn) => {
  it("keeps the laws of files", async () => {
    const { laws } = await filesLaws(await layerIn(folderWith()), { seed, runs: numRuns })
    expect(laws.length).toBeGreaterThanOrEqual(7)
  })

  it("keeps the laws of edits", async () => {
    const { laws } = await editLaws(await layerIn(folderWith()), { seed, runs: numRuns })
    expect(laws).toHaveLength(3)
  })
})
