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
import * as NodeDisk from "../platform/node/files/NodeDisk.ts"
import * as NodeGit from "../platform/node/git/NodeGit.ts"
import * as NodeMapIndexStore from "../platform/node/NodeMapIndexStore.ts"
import * as ParserProcess from "../platform/node/ParserProcess.ts"
import * as SqlitePointStore from "../platform/sqlite/SqlitePointStore.ts"
import { Projection } from "../points/log/Projection.ts"
import { Points as CorePoints } from "../points/Points.ts"
import { Git } from "../ports/Git.ts"
import { LocalDisk } from "../ports/LocalDisk.ts"
import { MapIndexStore } from "../ports/stores/MapIndexStore.ts"
import { Parser } from "../ports/Parser.ts"
import { PointStore as CorePointStore } from "../ports/stores/PointStore.ts"
import { Outlines as CoreOutlines } from "../syntax/Outlines.ts"
import { unlessSupplied } from "./unlessSupplied.ts"

const disk = unlessSupplied(LocalDisk, NodeDisk.layer)
const git = unlessSupplied(Git, NodeGit.layer)
const mapIndexStore = unlessSupplied(MapIndexStore, NodeMapIndexStore.layer)
const parser = unlessSupplied(Parser, ParserProcess.layer)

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

export class PointStore extends CorePointStore {
  static readonly layer = SqlitePointStore.layer
}

export class Points extends CorePoints {
  static override readonly layerWithoutDependencies = Layer.provide(CorePoints.layerWithoutDependencies, git)

  static readonly layer = Layer.provideMerge(Points.layerWithoutDependencies, [
    unlessSupplied(PointStore, PointStore.layer),
    unlessSupplied(Projection, Projection.layer),
  ])
}
