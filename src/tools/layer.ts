import * as Layer from "effect/Layer"
import { Settings, type SettingsOptions } from "../store/Settings.ts"
import { Outlines } from "../syntax/Outlines.ts"

/** Every service that the tools need, apart from the two that come with each call: `Files` and `Caller`. */
export const layer = (options: SettingsOptions) => Layer.mergeAll(Outlines.layer, Settings.layer(options))

export type Services = Layer.Success<ReturnType<typeof layer>>
