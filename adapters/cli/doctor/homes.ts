/** Checks each of Belay's homes, its settings and one workspace's stores, without making or changing a file. */
import * as Effect from "effect/Effect"
import { accessSync, constants, existsSync } from "node:fs"
import { dirname, join } from "node:path"
import { pathToFileURL } from "node:url"
import { describeCause } from "../../../src/ports/Refusal.ts"
import { StoreError } from "../../../src/ports/stores/StoreError.ts"
import { isRemote } from "../../../src/platform/node/files/mounts.ts"
import { pointsFile } from "../../../src/platform/sqlite/pointTables.ts"
import { MIGRATIONS as POINT_MIGRATIONS } from "../../../src/platform/sqlite/pointTables.ts"
import { requireKnownFormat, storeError } from "../../../src/platform/sqlite/database.ts"
import { homeUnderDsh, standaloneHome } from "../../../src/platform/node/locations.ts"
import { RUNTIME_MIGRATIONS } from "../../../src/platform/sqlite/runtimeSchema.ts"
import { runtimeStoreFile } from "../../../src/platform/sqlite/RuntimeStore.ts"
import { loadSqlite } from "../../../src/platform/sqlite/sqlite.ts"
import * as NodeSettings from "../../../src/platform/node/NodeSettings.ts"
import { Settings } from "../../../src/settings/Settings.ts"
import type { Finding } from "./Finding.ts"

const nearestExisting = (path: string): string =>
  existsSync(path) || dirname(path) === path ? path : nearestExisting(dirname(path))

/** Throws unless `folder` can be written, or could be made. */
export const requireWritable = (folder: string): void => accessSync(`${nearestExisting(folder)}/`, constants.W_OK)

const checkFolder = (home: string): Finding => {
  try {
    requireWritable(home)
    if (isRemote(home)) {
      const message = `${home} is on a network or FUSE mount. That is safe, but a BELAY_HOME on a local disk is faster.`
      return { status: "note", check: "home", message }
    }
    return { status: "ok", check: "home", message: existsSync(home) ? home : `${home} (made on first use)` }
  } catch (cause) {
    const message = `${home} cannot be written. Set BELAY_HOME to a writable folder. (${describeCause(cause)})`
    return { status: "problem", check: "home", message }
  }
}

const requireSound = (file: string, format: number): void => {
  accessSync(file, constants.R_OK | constants.W_OK)
  // Even a reader makes a log and its index beside the file, unless it is told that nobody else has the file open.
  const location = pathToFileURL(file)
  // On a mount, that index would overwrite the one of another machine.
  if (!existsSync(`${file}-wal`) || isRemote(file)) location.search = "immutable=1"
  const database = new (loadSqlite().DatabaseSync)(location, { readOnly: true })
  try {
    requireKnownFormat(file, Number(database.prepare("pragma user_version").get()?.user_version), format)
    const detail = String(database.prepare("pragma quick_check(1)").get()?.quick_check)
    if (detail !== "ok") throw new StoreError({ reason: "Damaged", file, detail })
  } finally {
    database.close()
  }
}

const checkStore = (file: string, format: number, ifDamaged: string): Array<Finding> => {
  if (!existsSync(file)) return []
  try {
    requireSound(file, format)
    return [{ status: "ok", check: "store", message: file }]
  } catch (cause) {
    const { reason, message } = storeError(file, cause)
    return [{ status: "problem", check: "store", message: reason === "Damaged" ? `${message} ${ifDamaged}` : message }]
  }
}

export const settingsIn = (home: string): Promise<Settings["Service"]> =>
  Effect.runPromise(Effect.provide(Effect.service(Settings), NodeSettings.layer({ home, readOnly: true })))

const checkHome = async (home: string, root: string): Promise<Array<Finding>> => {
  const { values, problems } = await settingsIn(home)
  const config = join(home, "config.yaml")
  const settings: Array<Finding> =
    problems.length > 0
      ? problems.map((message) => ({ status: "problem", check: "settings", message }))
      : [{ status: "ok", check: "settings", message: existsSync(config) ? config : "the defaults" }]
  const runtime = runtimeStoreFile(home, values.store_dir, root)
  return [
    checkFolder(home),
    ...settings,
    ...checkStore(runtime, RUNTIME_MIGRATIONS.length, "Delete it; agents then read their files again."),
    ...checkStore(pointsFile(home, root), POINT_MIGRATIONS.length, "Restore it from a backup or an export."),
  ]
}

export const checkHomes = async (root: string): Promise<Array<Finding>> => {
  const homes = new Set([standaloneHome(), ...[homeUnderDsh()].filter((home) => existsSync(home))])
  return (await Promise.all(Array.from(homes, (home) => checkHome(home, root)))).flat()
}
