/** Where Belay is put together: the same services over the ports of this machine, or over ports in memory. */
import * as Layer from "effect/Layer"
import { ByteLru } from "../cache/ByteLru.ts"
import { lruFromSettings, ReadCache } from "../cache/ReadCache.ts"
import { VersionTokens } from "../cache/VersionTokens.ts"
import { Fold } from "../fold/Fold.ts"
import { Editor } from "../hashline/edit/Editor.ts"
import { Ledger } from "../hashline/ledger/Ledger.ts"
import { ledgerSights } from "../hashline/ledger/ledgerSights.ts"
import { Reader } from "../hashline/read/Reader.ts"
import { Journal } from "../hashline/undo/Journal.ts"
import { UndoLog } from "../hashline/undo/UndoLog.ts"
import { ReadingMap } from "../map/ReadingMap.ts"
import * as NodeSettings from "../platform/node/NodeSettings.ts"
import type { RuntimeStore } from "../platform/sqlite/RuntimeStore.ts"
import { Projection } from "../points/log/Projection.ts"
import { Points } from "../points/Points.ts"
import { Rewind } from "../rewind/Rewind.ts"
import { type BadSettings, type Settings, settingsFrom, type SettingsOptions } from "../settings/Settings.ts"
import { Stats } from "../stats/Stats.ts"
import { Outlines } from "../syntax/Outlines.ts"
import { memoryPorts, nodePorts } from "./ports.ts"
import { swappable, trackBuilt } from "./unlessSupplied.ts"
import { trackingWorkingFolder } from "./workingFolder.ts"

const services = Layer.mergeAll(
  Reader.layer,
  Layer.provide(Editor.layer, trackingWorkingFolder),
  Layer.provide(Points.layerWithoutDependencies, ledgerSights),
  ReadingMap.layer,
  Fold.layer,
  Stats.layer,
).pipe(
  Layer.provideMerge([Ledger.layer, UndoLog.layer, Journal.layer, ReadCache.layer, Rewind.layer]),
  Layer.provideMerge([
    swappable(Projection, Projection.layer),
    swappable(ByteLru, lruFromSettings),
    swappable(VersionTokens, VersionTokens.layer),
    swappable(Outlines, Outlines.layer),
  ]),
)

/** Every service and port that the tools need, apart from the two that come with each call: `Files` and `Caller`. */
export type Services = Layer.Success<typeof services> | Layer.Success<typeof memoryPorts> | Settings

/**
 * Effect builds a layer once for a whole program. `fresh` keeps two Belays with different homes from sharing their
 * services, and `suspend` still lets one Belay that is used in several places be built once.
 */
const assemble = <Ports>(ports: Layer.Layer<Ports, never, Settings>, settings: Layer.Layer<Settings, BadSettings>) =>
  Layer.suspend(() => Layer.fresh(services.pipe(Layer.provideMerge(ports), Layer.provideMerge([settings, trackBuilt]))))

export const layer = (options: SettingsOptions): Layer.Layer<Services | RuntimeStore, BadSettings> =>
  assemble(nodePorts, NodeSettings.layer(options))

/** Has no home, writes nothing, and reads neither `config.yaml` nor the environment. */
export const layerMemory = ({ config }: Pick<SettingsOptions, "config"> = {}): Layer.Layer<Services, BadSettings> =>
  assemble(memoryPorts, settingsFrom({ home: "", config }))
