/** Each workspace's `hash-store.sqlite`, which holds its ledgers and undo records, and is swept as it is written. */
import * as Clock from "effect/Clock"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type { SqlClient } from "effect/sql/SqlClient"
import { LRUCache } from "lru-cache"
import { writeFileSync } from "node:fs"
import { homedir } from "node:os"
import { dirname, join, resolve, sep } from "node:path"
import { Settings } from "../../settings/Settings.ts"
import { workspaceName } from "../node/locations.ts"
import { STORE_FILE, sweepCentralStores, sweepStore } from "./housekeeping.ts"
import { makePool, type Pool } from "./pool.ts"
import { RUNTIME_MIGRATIONS } from "./runtimeSchema.ts"
import { clearSecretBaselines } from "./secretBaselines.ts"
import { isShared } from "./sharedDatabase.ts"

/** Short, because it blocks the event loop. The pool then tries again, without blocking it. */
const BLOCKING_WAIT_MS = 10
const WRITES_PER_SWEEP = 2000

export interface RuntimeStoreService {
  readonly query: Pool["query"]
  readonly transact: Pool["write"]
}

/** Where the store of the workspace `root` is, under the setting `store_dir`. */
export const runtimeStoreFile = (home: string, place: string, root: string): string => {
  if (place === "workspace") return join(resolve(root), ".belay", STORE_FILE)
  const folder = place === "central" ? join(home, "runtime") : resolve(root, place.replace(/^~(?=$|[\\/])/, homedir))
  return join(folder, workspaceName(root), STORE_FILE)
}

const make = Effect.gen(function* () {
  const { home, values: settings } = yield* Settings
  /** Finding a store's place takes a system call and a hash, which is too much for each query. */
  const files = new LRUCache<string, string>({
    max: 16,
    memoMethod: (root) => runtimeStoreFile(home, settings.store_dir, root),
  })
  const writesToSweep = new Map<string, number>()

  const tidyAround = (root: string, file: string, now: number): void => {
    if (settings.store_dir === "central") sweepCentralStores(join(home, "runtime"), dirname(file), settings, now)
    else if (settings.auto_gitignore && file.startsWith(resolve(root) + sep)) {
      writeFileSync(join(dirname(file), ".gitignore"), "*\n", { flag: "wx", mode: 0o600 })
    }
  }

  const setUp = Effect.fnUntraced(function* (sql: SqlClient, file: string, root: string) {
    // Otherwise the lines of an undo entry that is gone would stay in the file.
    yield* sql`pragma secure_delete = on`
    // A shared store has a new connection for each query.
    if (writesToSweep.has(file) && isShared(file)) return
    writesToSweep.set(file, 0)
    // Where the store is busy or the disk is full, the next process tries again.
    yield* Effect.ignore(clearSecretBaselines(sql))
    const now = yield* Clock.currentTimeMillis
    yield* Effect.ignore(Effect.try(() => tidyAround(root, file, now)))
  })

  const sweepIfDue = Effect.fnUntraced(function* (sql: SqlClient, file: string) {
    const left = writesToSweep.get(file) ?? 0
    writesToSweep.set(file, left > 0 ? left - 1 : WRITES_PER_SWEEP)
    if (left === 0) yield* sweepStore(sql, settings, yield* Clock.currentTimeMillis)
  })

  const { query, write } = yield* makePool({
    fileOf: (root) => files.memo(root),
    migrations: RUNTIME_MIGRATIONS,
    worth: "rebuildable",
    busyMs: BLOCKING_WAIT_MS,
    setUp,
  })
  return RuntimeStore.of({
    query,
    transact: (root, change) => write(root, (sql, file) => Effect.tap(change(sql, file), sweepIfDue(sql, file))),
  })
})

export class RuntimeStore extends Context.Service<RuntimeStore, RuntimeStoreService>()("dsh-belay/store/RuntimeStore") {
  static readonly layer: Layer.Layer<RuntimeStore, never, Settings> = Layer.effect(RuntimeStore, make)
}
