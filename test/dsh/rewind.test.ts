/** A headless run of the real DSH records its turn, for the command line to take back. */
import * as Effect from "effect/Effect"
import { afterAll, expect, it } from "vitest"
import { layer } from "../../src/layers/index.ts"
import * as NodeFiles from "../../src/platform/node/files/NodeFiles.ts"
import { Caller } from "../../src/ports/Caller.ts"
import { Files } from "../../src/ports/Files.ts"
import { Rewind } from "../../src/rewind/Rewind.ts"
import { call, createHost } from "../support/dshHost.ts"

const host = createHost()
afterAll(host.dispose)

it.skipIf(process.platform === "win32")("ends its turn, with the shell's work, before the process exits", async () => {
  const script = [call("bash", { command: "mv a.txt b.txt", description: "Rename" })]
  const { workspace, stderr } = await host.run({ files: { "a.txt": "one\n" }, script, task: "Rename it" })
  const turns = Rewind.use((rewind) => rewind.turns({ allSessions: true })).pipe(
    Effect.provideService(Files, NodeFiles.make({ roots: [workspace] })),
    Effect.provideService(Caller, { agent: "reader", root: workspace }),
    Effect.provide(layer({ home: host.belayHome })),
  )
  expect(await Effect.runPromise(turns)).toMatchObject([
    { label: "Rename it", state: "ended", files: [{ path: "b.txt", status: "renamed", from: "a.txt" }] },
  ])
  expect(stderr).not.toContain("belay:")
})
