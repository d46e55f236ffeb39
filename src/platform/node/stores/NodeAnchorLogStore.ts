/** Logs of anchors as files in Belay's home. */
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { createHash } from "node:crypto"
import * as fs from "node:fs"
import { join } from "node:path"
import { AnchorLogStore } from "../../../ports/stores/AnchorLogStore.ts"
import { expiry } from "../../../settings/expiry.ts"
import { Settings } from "../../../settings/Settings.ts"
import { tryStore } from "../../sqlite/database.ts"
import { makeFolder } from "../files/makeFolder.ts"
import { ignoringFailure } from "../files/nodeErrors.ts"

const SWEEP_INTERVAL_MS = 3_600_000

const readSlice = (file: string, start: number, end: number): string => {
  if (start >= end) return ""
  const [bytes, descriptor] = [Buffer.alloc(end - start), fs.openSync(file, "r")]
  try {
    return bytes.toString("latin1", 0, fs.readSync(descriptor, bytes, { position: start }))
  } finally {
    fs.closeSync(descriptor)
  }
}

const removeOlder = (folder: string, oldest: number): void => {
  // Looking at every log for each new agent would take quadratic time.
  const marker = join(folder, "swept")
  if (Date.now() - (fs.statSync(marker, { throwIfNoEntry: false })?.mtimeMs ?? 0) < SWEEP_INTERVAL_MS) return
  fs.writeFileSync(marker, new Date().toISOString(), { mode: 0o600 })
  for (const name of fs.readdirSync(folder)) {
    if (fs.statSync(join(folder, name)).mtimeMs < oldest) fs.rmSync(join(folder, name), { force: true })
  }
}

const make = Effect.map(Settings, ({ home, values: settings }) => {
  const folder = join(home, "anchors")
  const append = (file: string, text: string): void => {
    if (!fs.existsSync(file)) {
      makeFolder(folder, 0o700)
      ignoringFailure(() => removeOlder(folder, expiry(Date.now(), settings.store_max_age_s)))
    }
    fs.appendFileSync(file, text, { mode: 0o600 })
  }
  return AnchorLogStore.of({
    logOf: (kind, name) => {
      const file = join(folder, `${kind}-${createHash("sha256").update(name).digest("hex").slice(0, 32)}`)
      return {
        length: tryStore(file, () => fs.statSync(file, { throwIfNoEntry: false })?.size ?? 0),
        slice: (start, end) => tryStore(file, () => readSlice(file, start, end)),
        append: (text) => tryStore(file, () => append(file, text)),
        clear: tryStore(file, () => fs.rmSync(file, { force: true })),
      }
    },
  })
})

export const layer: Layer.Layer<AnchorLogStore, never, Settings> = Layer.effect(AnchorLogStore, make)
