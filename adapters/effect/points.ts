/** The Point services as they are exported: each with a `layer` that needs only `Settings`. */
import * as Layer from "effect/Layer"
import * as SqlitePointStore from "../../src/platform/sqlite/SqlitePointStore.ts"
import { Projection } from "../../src/points/log/Projection.ts"
import { Points as PointsKey } from "../../src/points/Points.ts"
import { PointStore as PointStoreKey } from "../../src/ports/PointStore.ts"
import { git } from "../../src/layers/nodeSystem.ts"
import { unlessSupplied } from "../../src/layers/unlessSupplied.ts"

export class PointStore extends PointStoreKey {
  static readonly layer = SqlitePointStore.layer
}

export class Points extends PointsKey {
  static override readonly layerWithoutDependencies = Layer.provide(PointsKey.layerWithoutDependencies, git)

  static readonly layer = Layer.provideMerge(Points.layerWithoutDependencies, [
    unlessSupplied(PointStore, PointStore.layer),
    unlessSupplied(Projection, Projection.layer),
  ])
}
