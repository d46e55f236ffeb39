import * as Layer from "effect/Layer"
import { RuntimeStore } from "../../sqlite/RuntimeStore.ts"
import * as SqliteLedgerStore from "../../sqlite/SqliteLedgerStore.ts"
import * as SqliteUndoStore from "../../sqlite/SqliteUndoStore.ts"
import * as NodeAnchorLogStore from "./NodeAnchorLogStore.ts"
import * as NodeJournalStore from "./NodeJournalStore.ts"

/** The stores behind reads and edits, on disk. `MemoryStores.layer` has the same ones in memory. */
export const layer = Layer.mergeAll(
  SqliteLedgerStore.layer,
  SqliteUndoStore.layer,
  NodeJournalStore.layer,
  NodeAnchorLogStore.layer,
).pipe(Layer.provideMerge(RuntimeStore.layer))
