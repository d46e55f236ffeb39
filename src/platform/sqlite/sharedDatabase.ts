/**
 * A database on a network or FUSE mount. SQLite's write-ahead log needs memory that all of its users share, and its
 * locks may not leave this machine, so two machines would each overwrite the other's commits. Here each use takes a
 * lock on the server, opens the file afresh with a rollback journal, and closes it again.
 */
import * as Effect from "effect/Effect"
import type { SqlClient } from "effect/sql/SqlClient"
import * as fs from "node:fs"
import { join } from "node:path"
import { StoreError } from "../../ports/stores/StoreError.ts"
import { tryFolderLock } from "../node/locks/folderLock.ts"
import { statIfPresent } from "../node/files/localWrite.ts"
import { makeFolder } from "../node/files/makeFolder.ts"
import { isRemote, mountOf, revalidate } from "../node/files/mounts.ts"
import { isMissing } from "../node/files/nodeErrors.ts"
import { type DatabaseOptions, logsOf, openDatabase, requireKnownFormat, tryStore } from "./database.ts"
import { loadSqlite } from "./sqlite.ts"

/** A holder that is only asleep would wake and write over others, which is a risk only a rebuildable store can take. */
const EXPIRY_MS = { precious: Infinity, rebuildable: 120_000 }

const WRITE_VERSION_AT = 18
const WRITE_AHEAD = 2

/** Holds the lock. It stays, to tell the machine that serves the folder, and sees a local disk, to take that lock too. */
const sharingFolder = (file: string): string => `${file}.shared`

export const isShared = (file: string): boolean => isRemote(file) || fs.existsSync(sharingFolder(file))

/** For after a commit to the write-ahead log, which a machine that took the file over meanwhile may have missed. */
export const requireUnshared = (file: string): Effect.Effect<void, StoreError> =>
  Effect.suspend(() =>
    isShared(file)
      ? new StoreError({ reason: "Locked", file, detail: "another machine began to use it" })
      : Effect.void,
  )

/** A FUSE mount may keep a file's pages through another machine's writes. It lets them go when the size changes. */
const dropCachedPages = (file: string, size: number): void => {
  if (mountOf(file) !== "fuse") return
  // SQLite ignores the extra byte, should a kill leave it.
  fs.truncateSync(file, size + 1)
  fs.truncateSync(file, size)
}

const usesLog = (file: string): boolean => {
  const [descriptor, byte] = [fs.openSync(file, "r"), Buffer.alloc(1)]
  try {
    fs.readSync(descriptor, byte, 0, 1, WRITE_VERSION_AT)
  } finally {
    fs.closeSync(descriptor)
  }
  return byte[0] === WRITE_AHEAD || fs.existsSync(`${file}-wal`)
}

/** Works on a copy, so that a connection that is still open on the serving machine is left with a file of its own. */
const foldLogIn = ({ file, migrations }: DatabaseOptions): void => {
  const draft = join(sharingFolder(file), "draft")
  const removeDraft = (): void => [draft, ...logsOf(draft)].forEach((path) => fs.rmSync(path, { force: true }))
  removeDraft()
  try {
    try {
      // The log goes first: whatever leaves it meanwhile arrives in the database.
      fs.copyFileSync(`${file}-wal`, `${draft}-wal`)
    } catch (cause) {
      if (!isMissing(cause)) throw cause
    }
    fs.copyFileSync(file, draft)
    const database = new (loadSqlite().DatabaseSync)(draft)
    try {
      // A connection that has the file to itself reads the log without shared memory.
      database.exec("pragma locking_mode = exclusive; pragma synchronous = full; pragma fullfsync = on")
      requireKnownFormat(file, Number(database.prepare("pragma user_version").get()?.user_version), migrations.length)
      database.exec("pragma journal_mode = delete")
    } finally {
      database.close()
    }
    fs.renameSync(draft, file)
    for (const log of logsOf(file)) fs.rmSync(log, { force: true })
  } finally {
    removeDraft()
  }
}

const lock = ({ file, worth }: DatabaseOptions): (() => void) => {
  makeFolder(sharingFolder(file), 0o700)
  const name = join(sharingFolder(file), "lock")
  const release = tryFolderLock(name, EXPIRY_MS[worth])
  if (release) return release
  const detail = `if this lasts, and no Belay is running on any machine that shares it, remove ${name}.*`
  throw new StoreError({ reason: "Locked", file, detail })
}

const catchUp = (options: DatabaseOptions): void => {
  const { file } = options
  logsOf(file).forEach(revalidate)
  const size = Number(statIfPresent(file)?.size ?? 0)
  if (size === 0) return
  dropCachedPages(file, size)
  if (usesLog(file)) foldLogIn(options)
}

/** Fails with `Locked` at once if somebody else is using the database. */
export const withSharedDatabase = <A, E>(
  options: DatabaseOptions,
  use: (sql: SqlClient) => Effect.Effect<A, E>,
): Effect.Effect<A, E | StoreError> =>
  Effect.acquireUseRelease(
    tryStore(options.file, () => lock(options)),
    () =>
      Effect.andThen(
        tryStore(options.file, () => catchUp(options)),
        Effect.scoped(Effect.flatMap(openDatabase(options, "rollback"), use)),
      ),
    (release) => Effect.sync(release),
  )
