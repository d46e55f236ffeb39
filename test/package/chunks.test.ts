import { readFileSync } from "node:fs"
import { join } from "node:path"
import { expect, it } from "vitest"
import { PROJECT } from "../support/dshProcess.ts"
import { packedTarball } from "../support/packedPlugin.ts"

const textOf = (file) => readFileSync(join(PROJECT, "dist", file), "utf8")

const filesLoadedBy = (entry) => {
  const files = new Set([entry])
  for (const file of files) {
    for (const [, next] of textOf(file).matchAll(/(?:from |import\(|import )"\.\/([\w-]+\.mjs)"/g)) files.add(next)
  }
  return [...files]
}

it("gives each bundle its own SQLite client, which leads into no other bundle", { timeout: 120_000 }, async () => {
  await packedTarball()
  const clients = ["dsh.mjs", "belay.mjs", "promise.mjs", "effect.mjs"].map((entry) =>
    filesLoadedBy(entry).filter((file) => file.includes("SqliteClient")),
  )
  expect(clients.map((files) => files.length)).toEqual([1, 1, 1, 1])
  expect(new Set(clients.flat()).size).toBe(4)
})
