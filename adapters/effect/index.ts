/** `dsh-belay/effect`: every service, error and tool, on the caller's own `effect`. */
import { standaloneHome } from "../../src/platform/node/locations.ts"
import * as NodeSettings from "../../src/platform/node/NodeSettings.ts"
import { Settings as SettingsKey, type SettingsOptions } from "../../src/settings/Settings.ts"
import { layer as layerIn, layerMemory, type Services } from "../../src/layers/index.ts"

/** Every service but the two that come with each call: `Files` and `Caller`. */
export const layer = (options: Partial<SettingsOptions> = {}): ReturnType<typeof layerIn> =>
  layerIn({ ...options, home: options.home || standaloneHome() })

export { layerMemory, type Services, standaloneHome }

export class Settings extends SettingsKey {
  static readonly layer = NodeSettings.layer
}

export { Caller, type CallerInfo } from "../../src/ports/Caller.ts"
export type { Refusal } from "../../src/ports/Refusal.ts"

export { NotEncodable, NotText } from "../../src/text/encodings.ts"
export { FileLocks } from "../../src/platform/node/locks/FileLocks.ts"
export * from "../../src/ports/Files.ts"
export * as MemoryFiles from "../../src/platform/memory/MemoryFiles.ts"
export * as NodeFiles from "../../src/platform/node/files/NodeFiles.ts"
export * from "../../src/ports/Git.ts"
export { type EntryInfo, LocalDisk, type Tree } from "../../src/ports/LocalDisk.ts"
export { MapIndexStore } from "../../src/ports/stores/MapIndexStore.ts"
export { Parser } from "../../src/ports/Parser.ts"
export { type FoundLine, type Matches, Search, SearchFailed, type SearchRequest } from "../../src/ports/Search.ts"
export { Outlines, Points, PointStore, ReadCache, ReadingMap, VersionTokens } from "../../src/layers/standalone.ts"
export type { Stamp } from "../../src/cache/VersionTokens.ts"

export * from "../../src/ports/stores/AnchorLogStore.ts"
export * from "../../src/ports/stores/JournalStore.ts"
export * from "../../src/ports/stores/LedgerStore.ts"
export * from "../../src/ports/stores/StatsStore.ts"
export * from "../../src/ports/stores/UndoStore.ts"
export { StoreError } from "../../src/ports/stores/StoreError.ts"
export { RuntimeStore } from "../../src/platform/sqlite/RuntimeStore.ts"
export { BadSettings, type SettingsOptions } from "../../src/settings/Settings.ts"
export type { SettingValues } from "../../src/settings/settingValues.ts"

export * from "../../src/cache/ByteLru.ts"
export type { Cached, CacheSlot, CacheStats, ReadCacheService } from "../../src/cache/ReadCache.ts"
export type { Definition, SyntaxFault } from "../../src/syntax/Outlines.ts"

export type { ChangeResult } from "../../src/tools/render/changeText.ts"
export type { Committed } from "../../src/hashline/edit/commit.ts"
export { type EditError, Editor } from "../../src/hashline/edit/Editor.ts"
export type { DiffHunk, FileDiff } from "../../src/hashline/edit/diffs.ts"
export type { Preview } from "../../src/hashline/edit/preview.ts"
export { type Edit, type EditCode, EditRefused } from "../../src/hashline/edit/edits.ts"
export { Journal } from "../../src/hashline/undo/Journal.ts"
export { Ledger } from "../../src/hashline/ledger/Ledger.ts"
export { Reader, type Reading, type ReadRequest, type SearchHit } from "../../src/hashline/read/Reader.ts"
export { anchorText } from "../../src/hashline/anchors/anchors.ts"
export { formatRows, type RowBlock, withoutAnchors } from "../../src/hashline/anchors/rows.ts"
export { SymbolNotFound } from "../../src/hashline/read/symbols.ts"
export { UndoLog } from "../../src/hashline/undo/UndoLog.ts"
export { OffsetPastEnd } from "../../src/hashline/read/window.ts"

export { Fold, NotFolded } from "../../src/fold/Fold.ts"
export type * from "../../src/fold/types.ts"

export type { FolderMap, MapRequest } from "../../src/map/ReadingMap.ts"

export type { ModelStats, StatsReport } from "../../src/stats/report.ts"
export { Stats } from "../../src/stats/Stats.ts"

export type { Digest } from "../../src/points/digest/digest.ts"
export type * from "../../src/ports/Point.ts"
export * from "../../src/points/log/faults.ts"
export { AlreadyStarted, type HostOptions, type HostStashOptions, NotInAncestry } from "../../src/points/Points.ts"
export type {
  EventInPoint,
  EventSearch,
  NewPoint,
  PointStoreService,
  SessionHead,
  StoredSession,
} from "../../src/ports/stores/PointStore.ts"
export * from "../../src/points/log/Projection.ts"
export { listPoints, PastTheEnd, UnknownPoint } from "../../src/points/digest/reading.ts"
export * from "../../src/points/maintenance.ts"

export { ChangeTracker } from "../../src/ports/ChangeTracker.ts"
export { SnapshotStore, type SnapshotStoreService } from "../../src/ports/stores/SnapshotStore.ts"
export { WorkspaceDisk } from "../../src/ports/WorkspaceDisk.ts"
export * from "../../src/rewind/errors.ts"
export * from "../../src/rewind/Rewind.ts"
export type * from "../../src/rewind/types.ts"

export type { GrepValue } from "../../src/tools/grep.ts"
export * from "../../src/tools/index.ts"
export { pointReadTool } from "../../src/tools/pointRead.ts"
export { pointSearchTool } from "../../src/tools/pointSearch.ts"
export type { ReadValue } from "../../src/tools/read.ts"
export { readingMapTool } from "../../src/tools/readingMap.ts"
export { BadArguments, type Outcome, type Tool } from "../../src/tools/Tool.ts"
