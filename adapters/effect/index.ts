/** `dsh-belay/effect`: every service, error and tool, on the caller's own `effect`. */
import type * as Layer from "effect/Layer"
import { standaloneHome } from "../../src/store/locations.ts"
import type { BadSettings, SettingsOptions } from "../../src/store/Settings.ts"
import { layer as layerIn, type Services } from "../../src/tools/layer.ts"

/** Every service but the two that come with each call: `Files` and `Caller`. */
export const layer = (options: Partial<SettingsOptions> = {}): Layer.Layer<Services, BadSettings> =>
  layerIn({ ...options, home: options.home || standaloneHome() })

export { type Services, standaloneHome }

export { Caller, type CallerInfo } from "../../src/calls/Caller.ts"
export type { Refusal } from "../../src/calls/Refusal.ts"

export { NotEncodable, NotText } from "../../src/files/encodings.ts"
export { FileLocks } from "../../src/files/FileLocks.ts"
export * from "../../src/files/Files.ts"
export * as MemoryFiles from "../../src/files/MemoryFiles.ts"
export * as NodeFiles from "../../src/files/NodeFiles.ts"
export { SearchFailed } from "../../src/files/ripgrep.ts"
export { type Stamp, VersionTokens } from "../../src/files/VersionTokens.ts"

export { StoreError } from "../../src/store/database.ts"
export { RuntimeStore } from "../../src/store/RuntimeStore.ts"
export { BadSettings, Settings, type SettingsOptions } from "../../src/store/Settings.ts"
export type { SettingValues } from "../../src/store/settingValues.ts"

export * from "../../src/cache/ByteLru.ts"
export * from "../../src/cache/ReadCache.ts"
export { type Definition, Outlines, type SyntaxFault } from "../../src/syntax/Outlines.ts"

export type { ChangeResult } from "../../src/hashline/commit.ts"
export { type EditError, Editor } from "../../src/hashline/Editor.ts"
export { type Edit, type EditCode, EditRefused } from "../../src/hashline/edits.ts"
export { Journal } from "../../src/hashline/Journal.ts"
export { Ledger } from "../../src/hashline/Ledger.ts"
export { Reader, type Reading, type ReadRequest, type SearchHit } from "../../src/hashline/Reader.ts"
export { withoutAnchors } from "../../src/hashline/rows.ts"
export { SymbolNotFound } from "../../src/hashline/symbols.ts"
export { UndoLog } from "../../src/hashline/UndoLog.ts"
export { OffsetPastEnd } from "../../src/hashline/window.ts"

export { type FolderMap, type MapRequest, ReadingMap } from "../../src/map/ReadingMap.ts"

export type { Digest } from "../../src/points/digest.ts"
export type * from "../../src/points/events.ts"
export * from "../../src/points/faults.ts"
export * from "../../src/points/Points.ts"
export { PointStore } from "../../src/points/PointStore.ts"
export * from "../../src/points/Projection.ts"
export { PastTheEnd, UnknownPoint } from "../../src/points/reading.ts"
export * from "../../src/points/upkeep.ts"

export type { GrepValue } from "../../src/tools/grep.ts"
export * from "../../src/tools/index.ts"
export { pointReadTool } from "../../src/tools/pointRead.ts"
export { pointSearchTool } from "../../src/tools/pointSearch.ts"
export type { ReadValue } from "../../src/tools/read.ts"
export { readingMapTool } from "../../src/tools/readingMap.ts"
export { BadArguments, type Outcome, type Tool } from "../../src/tools/Tool.ts"
