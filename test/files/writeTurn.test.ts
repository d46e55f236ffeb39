import * as Effect from "effect/Effect"
import * as fs from "node:fs"
import { join } from "node:path"
import { expect, it } from "vitest"
import { markerBeside } from "../../src/platform/node/locks/lockBeside.ts"
import * as NodeFiles from "../../src/platform/node/files/NodeFiles.ts"
import { folderWith, put, startWorker, textOf } from "./support.ts"
import { isWine } from "../support/system.ts"

it("loses no update between processes that share no locks", { timeout: 60_000 }, async () => {
  const root = folderWith({ count: "0" })
  // Each system call takes many times longer under Wine.
  const rounds = isWine ? 30 : 200
  const workers = [1, 2, 3].map(() => startWorker(["race", root, "count", `${rounds}`]))
  expect(await Promise.all(workers.map(({ ended }) => ended))).toEqual(["", "", ""])
  expect([textOf(root, "count"), fs.readdirSync(root)]).toEqual([`${3 * rounds}`, ["count"]])
})

it("writes, and tidies up, after another user's process died in its turn", { timeout: 60_000 }, async () => {
  const root = folderWith({ file: "old" })
  fs.writeFileSync(markerBeside(join(root, "file"), "turn"), "")
  await Effect.runPromise(put(NodeFiles.make({ roots: [root] }), "file", "new"))
  expect([textOf(root, "file"), fs.readdirSync(root)]).toEqual(["new", ["file"]])
})
