import { chmodSync } from "node:fs"
import { join } from "node:path"
import { expect, it, vi } from "vitest"
import { openBelay } from "../support/belay.ts"

const program = vi.hoisted(() => ({ rgPath: "" }))
vi.mock("@vscode/ripgrep", () => program)

it
  .skipIf(process.platform === "win32")
  .each([
    "kill -KILL $$",
    "kill -TERM $$",
    "exit 2",
    "exit 137",
    String.raw`printf '%s/a.txt\0001\n' "$PWD"; echo 'thread panicked' >&2; exit 101`,
  ])("fails when ripgrep ends with %s", async (ending) => {
  await using belay = openBelay({ "a.txt": "needle\n", "../rg": `#!/bin/sh\n${ending}\n` })
  program.rgPath = join(belay.root, "../rg")
  chmodSync(program.rgPath, 0o755)
  expect((await belay.call("grep", { pattern: "needle" })).text).toMatch(/^\[E_SEARCH\] ripgrep stopped before the end/)
})
