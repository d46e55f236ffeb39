/** Every port, with its layer on this machine and its layer in memory. A new port gets a line in each list. */
import * as Layer from "effect/Layer"
import * as FilesSearch from "../platform/memory/FilesSearch.ts"
import * as MemoryDisk from "../platform/memory/MemoryDisk.ts"
import * as MemoryGit from "../platform/memory/MemoryGit.ts"
import * as MemoryLocks from "../platform/memory/MemoryLocks.ts"
import * as MemoryMapIndexStore from "../platform/memory/MemoryMapIndexStore.ts"
import * as MemoryPointStore from "../platform/memory/MemoryPointStore.ts"
import * as MemoryStatsStore from "../platform/memory/MemoryStatsStore.ts"
import * as MemorySnapshots from "../platform/memory/MemorySnapshots.ts"
import * as MemoryStores from "../platform/memory/MemoryStores.ts"
import * as NodeDisk from "../platform/node/files/NodeDisk.ts"
import * as NodeGit from "../platform/node/git/NodeGit.ts"
import { FileLocks } from "../platform/node/locks/FileLocks.ts"
import * as NodeMapIndexStore from "../platform/node/NodeMapIndexStore.ts"
import * as NodeWorkspaceDisk from "../platform/node/NodeWorkspaceDisk.ts"
import * as ParserProcess from "../platform/node/ParserProcess.ts"
import * as RipgrepSearch from "../platform/node/search/RipgrepSearch.ts"
import * as NodeAnchorLogStore from "../platform/node/stores/NodeAnchorLogStore.ts"
import * as NodeJournalStore from "../platform/node/stores/NodeJournalStore.ts"
import { RuntimeStore } from "../platform/sqlite/RuntimeStore.ts"
import * as SqliteSnapshotStore from "../platform/sqlite/snapshots/SqliteSnapshotStore.ts"
import * as SqliteLedgerStore from "../platform/sqlite/SqliteLedgerStore.ts"
import * as SqlitePointStore from "../platform/sqlite/SqlitePointStore.ts"
import * as SqliteStatsStore from "../platform/sqlite/SqliteStatsStore.ts"
import * as SqliteUndoStore from "../platform/sqlite/SqliteUndoStore.ts"
import { AnchorLogStore } from "../ports/stores/AnchorLogStore.ts"
import { Git } from "../ports/Git.ts"
import { JournalStore } from "../ports/stores/JournalStore.ts"
import { LedgerStore } from "../ports/stores/LedgerStore.ts"
import { LocalDisk } from "../ports/LocalDisk.ts"
import { MapIndexStore } from "../ports/stores/MapIndexStore.ts"
import { Parser } from "../ports/Parser.ts"
import { PointStore } from "../ports/stores/PointStore.ts"
import { Search } from "../ports/Search.ts"
import { StatsStore } from "../ports/stores/StatsStore.ts"
import { SnapshotStore } from "../ports/stores/SnapshotStore.ts"
import { UndoStore } from "../ports/stores/UndoStore.ts"
import { WorkspaceDisk } from "../ports/WorkspaceDisk.ts"
import { swappable } from "./unlessSupplied.ts"

export const nodePorts = Layer.mergeAll(
  swappable(LedgerStore, SqliteLedgerStore.layer),
  swappable(UndoStore, SqliteUndoStore.layer),
  swappable(JournalStore, NodeJournalStore.layer),
  swappable(AnchorLogStore, NodeAnchorLogStore.layer),
  swappable(PointStore, SqlitePointStore.layer),
  swappable(StatsStore, SqliteStatsStore.layer),
  swappable(SnapshotStore, SqliteSnapshotStore.layer),
  swappable(WorkspaceDisk, NodeWorkspaceDisk.layer),
  swappable(MapIndexStore, NodeMapIndexStore.layer),
  swappable(FileLocks, FileLocks.layer),
  swappable(LocalDisk, NodeDisk.layer),
  swappable(Search, RipgrepSearch.layer),
  swappable(Parser, ParserProcess.layer),
).pipe(Layer.provideMerge([swappable(Git, NodeGit.layer), RuntimeStore.layer]))

export const memoryPorts = Layer.mergeAll(
  swappable(LedgerStore, MemoryStores.ledger),
  swappable(UndoStore, MemoryStores.undo),
  swappable(JournalStore, MemoryStores.journal),
  swappable(AnchorLogStore, MemoryStores.anchorLog),
  swappable(PointStore, MemoryPointStore.layer),
  swappable(StatsStore, MemoryStatsStore.layer),
  swappable(SnapshotStore, MemorySnapshots.store),
  swappable(WorkspaceDisk, MemorySnapshots.disk),
  swappable(MapIndexStore, MemoryMapIndexStore.layer),
  swappable(FileLocks, MemoryLocks.layer),
  swappable(LocalDisk, MemoryDisk.layer),
  swappable(Search, FilesSearch.layer),
  // The parser writes nothing, so there is one layer for it.
  swappable(Parser, ParserProcess.layer),
).pipe(Layer.provideMerge(swappable(Git, MemoryGit.layer)))
