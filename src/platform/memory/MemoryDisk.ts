/** `LocalDisk` with no disk to ask. Every folder is read through `Files`, and no local file's version is trusted. */
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { LocalDisk } from "../../ports/LocalDisk.ts"

export const layer: Layer.Layer<LocalDisk> = Layer.succeed(LocalDisk, {
  mayBeStale: () => true,
  openTree: () => Effect.undefined,
})
