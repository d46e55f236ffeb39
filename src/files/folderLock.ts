/**
 * A lock that holds between machines, or between two mounts of one folder, where the system's file locks may not.
 * Making a folder is atomic on every server, so the lock is a folder. In it is another, whose name says who holds it.
 */
import { hash } from "node:crypto"
import * as fs from "node:fs"
import { hostname } from "node:os"
import { join } from "node:path"
import { revalidate } from "./mounts.ts"
import { errorCode, ignoringFailure, isMissing } from "./nodeErrors.ts"
import { isBeforeBoot, isRunning } from "./processes.ts"

/** A lock that is still unsigned after this long was left by a process that died while taking or releasing it. */
const UNSIGNED_MS = 2000

const shortHash = (text: string): string => hash("sha256", text).slice(0, 12)

let identity: { host: string; pidSpace: string } | undefined

/** Process numbers mean the same only within one boot of one machine, and on Linux within one container. */
const whereThisRuns = (): NonNullable<typeof identity> => {
  if (identity) return identity
  let space = hostname()
  ignoringFailure(() => {
    space += fs.readFileSync("/proc/sys/kernel/random/boot_id", "utf8") + fs.readlinkSync("/proc/self/ns/pid")
  })
  return (identity = { host: shortHash(hostname()), pidSpace: shortHash(space) })
}

const signature = (): string => {
  const { host, pidSpace } = whereThisRuns()
  return [host, pidSpace, process.pid, Date.now(), Math.random().toString(36).slice(2)].join("-")
}

const isAbandoned = (holder: string, expiryMs: number): boolean => {
  const [host, pidSpace, pid, taken] = holder.split("-")
  const here = whereThisRuns()
  if (host === here.host && isBeforeBoot(Number(taken))) return true
  return pidSpace === here.pidSpace ? !isRunning(Number(pid)) : Date.now() - Number(taken) > expiryMs
}

/** This cannot remove a lock that somebody else has taken meanwhile, since only an empty folder can be removed. */
const remove = (lock: string, holders: ReadonlyArray<string>): void => {
  for (const holder of holders) ignoringFailure(() => fs.rmdirSync(join(lock, holder)))
  ignoringFailure(() => fs.rmdirSync(lock))
}

const clearIfAbandoned = (lock: string, expiryMs: number): void => {
  const holders = fs.readdirSync(lock)
  const abandoned =
    holders.length > 0
      ? holders.every((holder) => isAbandoned(holder, expiryMs))
      : Math.abs(Date.now() - fs.statSync(lock).mtimeMs) > UNSIGNED_MS
  if (abandoned) remove(lock, holders)
}

/**
 * Takes the lock and gives the way to release it, or gives `undefined` at once if it is held. Nothing tells whether a
 * holder on another machine lives, so it is taken for dead after `expiryMs`.
 */
export const tryFolderLock = (lock: string, expiryMs: number): (() => void) | undefined => {
  try {
    fs.mkdirSync(lock)
  } catch (cause) {
    if (errorCode(cause) !== "EEXIST") throw cause
    revalidate(lock)
    ignoringFailure(() => clearIfAbandoned(lock, expiryMs))
    return undefined
  }
  const mine = signature()
  const release = (): void => remove(lock, [mine])
  try {
    fs.mkdirSync(join(lock, mine))
    // If this process stalled before it signed, the lock may since have been cleared and taken by another.
    if (fs.readdirSync(lock).every((holder) => holder === mine)) return release
  } catch (cause) {
    if (!isMissing(cause)) {
      release()
      throw cause
    }
  }
  release()
  return undefined
}
