/**
 * A lock that holds between machines, or between two mounts of one folder, where the system's file locks may not.
 * Whoever wants it makes an empty folder, `<lock>.<signature>`, and holds the lock if a listing then shows no other. Of
 * two that try at once, at least the later sees the earlier. A mount drops its cached listing of a folder that it has
 * just added to, whereas it may go on reporting a lock of one fixed name long after its release.
 */
import { LRUCache } from "lru-cache"
import { hash } from "node:crypto"
import * as fs from "node:fs"
import { hostname } from "node:os"
import { basename, dirname, join } from "node:path"
import { ignoringFailure } from "../files/nodeErrors.ts"
import { isBeforeBoot, isRunning } from "./processes.ts"

/** Those who wait would keep seeing each other's claims, unless they rest for several times as long as a try takes. */
const REST_IN_TRIES = 6
const MAX_REST_MS = 500

const restingUntil = new LRUCache<string, number>({ max: 256 })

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

const thisProcess = (): string => {
  const { host, pidSpace } = whereThisRuns()
  return `${host}-${pidSpace}-${process.pid}-`
}

const signature = (): string => `${thisProcess()}${Date.now()}-${Math.random().toString(36).slice(2)}`

/** Removes a folder that is empty but for this process's locks, which guard files that are gone from it. */
export const removeEmptyFolder = (folder: string): void => {
  const names = fs.readdirSync(folder)
  if (names.every((name) => name.includes(`.${thisProcess()}`)))
    for (const name of names) fs.rmdirSync(join(folder, name))
  fs.rmdirSync(folder)
}

const isAbandoned = (holder: string, expiryMs: number): boolean => {
  const [host, pidSpace, pid, taken] = holder.split("-")
  const here = whereThisRuns()
  if (host === here.host && isBeforeBoot(Number(taken))) return true
  return pidSpace === here.pidSpace ? !isRunning(Number(pid)) : Date.now() - Number(taken) > expiryMs
}

/**
 * Takes the lock and gives the way to release it, or gives `undefined` at once if it is held. Nothing tells whether a
 * holder on another machine lives, so it is taken for dead after `expiryMs`.
 */
export const tryFolderLock = (lock: string, expiryMs: number): (() => void) | undefined => {
  const began = performance.now()
  if (began < (restingUntil.get(lock) ?? 0)) return undefined
  const [folder, prefix, mine] = [dirname(lock), `${basename(lock)}.`, signature()]
  const withdraw = (claim: string): void => ignoringFailure(() => fs.rmdirSync(join(folder, prefix + claim)))
  let isHeld = false
  fs.mkdirSync(join(folder, prefix + mine))
  try {
    const claims = fs
      .readdirSync(folder)
      .flatMap((name) => (name.startsWith(prefix) ? [name.slice(prefix.length)] : []))
    const others = claims.filter((claim) => claim !== mine)
    const abandoned = others.filter((claim) => isAbandoned(claim, expiryMs))
    abandoned.forEach(withdraw)
    // A listing without this claim is an old one.
    isHeld = claims.includes(mine) && abandoned.length === others.length
  } finally {
    if (!isHeld) withdraw(mine)
  }
  if (isHeld) return () => withdraw(mine)
  const now = performance.now()
  restingUntil.set(lock, now + Math.random() * Math.min(MAX_REST_MS, REST_IN_TRIES * (now - began)))
  return undefined
}
