import * as Layer from "effect/Layer"
import { ReadCache } from "../cache/ReadCache.ts"
import { FileLocks } from "../files/FileLocks.ts"
import { VersionTokens } from "../files/VersionTokens.ts"
import { Editor } from "../hashline/Editor.ts"
import { Journal } from "../hashline/Journal.ts"
import { Ledger } from "../hashline/Ledger.ts"
import { Reader } from "../hashline/Reader.ts"
import { UndoLog } from "../hashline/UndoLog.ts"
import { ReadingMap } from "../map/ReadingMap.ts"
import { Points } from "../points/Points.ts"
import { RuntimeStore } from "../store/RuntimeStore.ts"
import { Settings, type SettingsOptions } from "../store/Settings.ts"
import { Outlines } from "../syntax/Outlines.ts"

/** Every service that the tools need, apart from the two that come with each call: `Files` and `Caller`. */
export const layer = (options: SettingsOptions) =>
  Layer.mergeAll(Reader.layer, Editor.layer, Points.layer, ReadingMap.layer).pipe(
    Layer.provideMerge(Layer.mergeAll(Ledger.layer, UndoLog.layer, Journal.layer, ReadCache.layer)),
    Layer.provideMerge(Layer.mergeAll(RuntimeStore.layer, FileLocks.layer, VersionTokens.layer, Outlines.layer)),
    Layer.provideMerge(Settings.layer(options)),
  )

export type Services = Layer.Success<ReturnType<typeof layer>>
