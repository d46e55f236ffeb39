/** Journal entries as files in Belay's home. An entry's id is its path. */
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { randomUUID } from "node:crypto"
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { JournalStore } from "../../../ports/stores/JournalStore.ts"
import { Settings } from "../../../settings/Settings.ts"
import { storeError, tryStore } from "../../sqlite/database.ts"
import { makeFolder } from "../files/makeFolder.ts"
import { workspaceName } from "../locations.ts"
import { whileHeld } from "../windows/heldFiles.ts"

const make = Effect.map(Settings, ({ home }) => {
  const folder = join(home, "journal")
  return JournalStore.of({
    add: Effect.fn("JournalStore.add")((root, record) => {
      const entry = join(folder, `${workspaceName(root)}.${randomUUID()}`)
      return tryStore(entry, () => {
        makeFolder(folder, 0o700)
        writeFileSync(entry, record, { mode: 0o600, flush: true })
        return entry
      })
    }),
    list: (root) =>
      tryStore(folder, () => {
        const names = existsSync(folder) ? readdirSync(folder) : []
        return names.filter((name) => name.startsWith(`${workspaceName(root)}.`)).map((name) => join(folder, name))
      }),
    get: (id) =>
      tryStore(id, () => (existsSync(id) ? { record: readFileSync(id), time: statSync(id).mtimeMs } : undefined)),
    remove: (id) =>
      Effect.tryPromise({
        try: async () => whileHeld("replace", () => rmSync(id, { force: true })),
        catch: (cause) => storeError(id, cause),
      }),
  })
})

export const layer: Layer.Layer<JournalStore, never, Settings> = Layer.effect(JournalStore, make)
