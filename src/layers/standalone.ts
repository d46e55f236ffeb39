/**
 * Services as `dsh-belay/effect` exports them. Each is the same service as in the core, with a `layer` that brings this
 * machine's ports along. A port or a part that the caller has provided is used instead.
 */
import * as Layer from "effect/Layer"
import { ByteLru } from "../cache/ByteLru.ts"
import { lruFromSettings, ReadCache as CoreReadCache } from "../cache/ReadCache.ts"
import { VersionTokens as CoreVersionTokens } from "../cache/VersionTokens.ts"
import { ReadingMap as CoreReadingMap } from "../map/ReadingMap.ts"
import type { ScanLimits } from "../map/scan/listing.ts"
import { Outlines as CoreOutlines } from "../syntax/Outlines.ts"
import { disk, git, mapIndexStore, parser } from "./nodeSystem.ts"
import { unlessSupplied } from "./unlessSupplied.ts"

export class VersionTokens extends CoreVersionTokens {
  static override readonly layer = Layer.provide(CoreVersionTokens.layer, disk)
}

export class Outlines extends CoreOutlines {
  static override readonly layer = Layer.provide(CoreOutlines.layer, parser)
}

export class ReadCache extends CoreReadCache {
  static override readonly layer = Layer.provide(CoreReadCache.layer, [
    unlessSupplied(ByteLru, lruFromSettings),
    unlessSupplied(CoreVersionTokens, VersionTokens.layer),
  ])
}

export class ReadingMap extends CoreReadingMap {
  static override readonly layerWithin = (limits: Partial<ScanLimits>) =>
    Layer.provide(CoreReadingMap.layerWithin(limits), [git, disk, mapIndexStore])

  static override readonly layer = ReadingMap.layerWithin({})
}
