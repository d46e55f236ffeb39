/** The port to where a map's index is kept between processes. An index only saves time, so nothing here fails. */
import * as Context from "effect/Context"
import type * as Effect from "effect/Effect"

export class MapIndexStore extends Context.Service<
  MapIndexStore,
  {
    readonly load: (folder: string) => Effect.Effect<Buffer | undefined>
    /** Replaces the folder's index with these pieces, joined. */
    readonly save: (folder: string, pieces: Iterable<Buffer>) => Effect.Effect<void>
  }
>()("dsh-belay/ports/MapIndexStore") {}
