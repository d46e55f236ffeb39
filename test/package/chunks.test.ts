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

// One use of a module as a value, such as `const { Struct } = Schema`, brings all of it in and doubles the time to load.
it("bundles only the parts of Effect's modules that are used", { timeout: 120_000 }, async () => {
  await packedTarball()
  const code = ["dsh.mjs", "belay.mjs", "promise.mjs"].flatMap(filesLoadedBy).map(textOf).join("\n")
  expect(code).toContain("decodeUnknownEffect")
  expect(code.match(/\b(?:Effect|Layer|Schema\w*|Stream)_exports\b/g)).toBeNull()
})
