/** `Git` where no folder is a repository. The map and `grep` then read the ignore rules themselves. */
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { Git } from "../../ports/Git.ts"

export const layer: Layer.Layer<Git> = Layer.succeed(Git, {
  head: () => Effect.succeed(null),
  logVersion: () => Effect.undefined,
  log: () => Effect.undefined,
  listFiles: () => Effect.undefined,
  trackedButIgnored: () => Effect.succeed([]),
})
