/** What the MCP and start-up benchmarks share. */
import { mkdtempSync, realpathSync, rmSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { PROJECT } from "../../test/support/dshProcess.ts"

export const FILESYSTEM_SERVER = join(
  PROJECT,
  "bench/peers/node_modules/@modelcontextprotocol/server-filesystem/dist/index.js",
)

/** A new folder, removed when the process ends. */
export const scratchFolder = (): string => {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "belay-bench-")))
  process.on("exit", () => rmSync(folder, { recursive: true, force: true }))
  return folder
}

export const timed = async (job: () => unknown): Promise<number> => {
  const started = performance.now()
  await job()
  return performance.now() - started
}
