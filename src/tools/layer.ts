import * as Layer from "effect/Layer"
import { lruFromSettings, ReadCache } from "../cache/ReadCache.ts"
import { ByteLru } from "../cache/ByteLru.ts"
import { nodeSystem } from "../layers/nodeSystem.ts"
import { unlessSupplied } from "../layers/unlessSupplied.ts"
import { VersionTokens } from "../cache/VersionTokens.ts"
import { Editor } from "../hashline/edit/Editor.ts"
import { Journal } from "../hashline/undo/Journal.ts"
import { Ledger } from "../hashline/ledger/Ledger.ts"
import { Reader } from "../hashline/read/Reader.ts"
import { UndoLog } from "../hashline/undo/UndoLog.ts"
import { ReadingMap } from "../map/ReadingMap.ts"
import * as SqlitePointStore from "../platform/sqlite/SqlitePointStore.ts"
import { Projection } from "../points/log/Projection.ts"
import { Points } from "../points/Points.ts"
import * as DiskStores from "../platform/node/stores/DiskStores.ts"
import * as NodeSettings from "../platform/node/NodeSettings.ts"
import type { SettingsOptions } from "../settings/Settings.ts"
import { Outlines } from "../syntax/Outlines.ts"

/** Every service that the tools need, apart from the two that come with each call: `Files` and `Caller`. */
export const layer = (options: SettingsOptions) =>
  Layer.mergeAll(Reader.layer, Editor.layer, Points.layerWithoutDependencies, ReadingMap.layer).pipe(
    Layer.provideMerge(Layer.mergeAll(Ledger.layer, UndoLog.layer, Journal.layer, ReadCache.layer)),
    Layer.provideMerge(
      Layer.mergeAll(
        DiskStores.layer,
        SqlitePointStore.layer,
        Projection.layer,
        unlessSupplied(ByteLru, lruFromSettings),
        unlessSupplied(VersionTokens, VersionTokens.layer),
        unlessSupplied(Outlines, Outlines.layer),
      ),
    ),
    Layer.provideMerge(nodeSystem),
    Layer.provideMerge(NodeSettings.layer(options)),
  )

export type Services = Layer.Success<ReturnType<typeof layer>>
