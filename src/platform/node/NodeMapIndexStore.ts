/** Keeps the indexes of the last few mapped folders in Belay's home, one file each. */
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { randomUUID } from "node:crypto"
import * as fs from "node:fs/promises"
import { dirname, join } from "node:path"
import { MapIndexStore } from "../../ports/stores/MapIndexStore.ts"
import { Settings } from "../../settings/Settings.ts"
import { makeFolder } from "./files/makeFolder.ts"
import { workspaceName } from "./locations.ts"

const KEPT_INDEXES = 24

const removeOldest = async (folder: string): Promise<void> => {
  const files = (await fs.readdir(folder)).map((name) => join(folder, name))
  if (files.length <= KEPT_INDEXES) return
  const dated = await Promise.all(files.map(async (file) => ({ file, time: (await fs.stat(file)).mtimeMs })))
  for (const { file } of dated.sort((a, b) => b.time - a.time).slice(KEPT_INDEXES)) await fs.rm(file, { force: true })
}

/** In one read. `readFile` takes half a megabyte at a time, and waits for a turn of the event loop after each. */
const readWhole = async (file: string): Promise<Buffer> => {
  const handle = await fs.open(file)
  try {
    const { buffer, bytesRead } = await handle.read(Buffer.allocUnsafeSlow((await handle.stat()).size))
    return buffer.subarray(0, bytesRead)
  } finally {
    await handle.close()
  }
}

const replaceFile = async (file: string, blocks: Iterable<Buffer>): Promise<void> => {
  const draft = `${file}.${randomUUID()}`
  makeFolder(dirname(file), 0o700)
  try {
    await fs.writeFile(draft, blocks, { mode: 0o600 })
    await fs.rename(draft, file)
  } finally {
    await fs.rm(draft, { force: true })
  }
  await removeOldest(dirname(file))
}

export const layer: Layer.Layer<MapIndexStore, never, Settings> = Layer.effect(
  MapIndexStore,
  Effect.map(Settings, ({ home }) => {
    const fileOf = (folder: string): string => join(home, "map", `${workspaceName(folder)}.index`)
    return {
      load: (folder) => Effect.promise(() => readWhole(fileOf(folder)).catch(() => undefined)),
      save: (folder, pieces) => Effect.promise(() => replaceFile(fileOf(folder), pieces).catch(() => undefined)),
    }
  }),
)
