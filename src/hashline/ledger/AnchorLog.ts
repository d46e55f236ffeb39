/**
 * Every anchor that an agent was given, in any workspace. A store belongs to a workspace's path, so a workspace that is
 * moved starts with an empty one, while its agent still has the old rows. The log is in Belay's home, and is text that
 * only grows: several processes can append to it, and damage to one part costs only the anchors there.
 */
import { createHash } from "node:crypto"
import * as fs from "node:fs"
import { dirname, join } from "node:path"
import type { CallerInfo } from "../../ports/Caller.ts"
import { makeFolder } from "../../platform/node/files/makeFolder.ts"
import type { AnchorPool } from "../anchors/AnchorPool.ts"
import { anchorText, parseAnchor } from "../anchors/anchors.ts"

/** A new member of a family avoids about the last 20,000 of its anchors. Avoiding more would leave it only dear ones. */
const FAMILY_BYTES = 80_000

const SWEEP_INTERVAL_MS = 3_600_000

const logFile = (home: string, kind: "agent" | "family", name: string): string =>
  join(home, "anchors", `${kind}-${createHash("sha256").update(name).digest("hex").slice(0, 32)}`)

const sizeOf = (file: string): number => fs.statSync(file, { throwIfNoEntry: false })?.size ?? 0

const anchorsIn = (file: string, start: number, end: number): Array<number> => {
  if (start >= end) return []
  const [bytes, descriptor] = [Buffer.alloc(end - start), fs.openSync(file, "r")]
  try {
    fs.readSync(descriptor, bytes, { position: start })
  } finally {
    fs.closeSync(descriptor)
  }
  const words = bytes.toString("latin1").split(" ")
  return words.map(parseAnchor).filter((anchor) => anchor !== undefined)
}

/** The workspace's store has the same anchors, so a home that cannot be used is no reason to fail a call. */
const ifPossible = (action: () => void): void => {
  try {
    action()
  } catch {}
}

export class AnchorLog {
  readonly #pool: AnchorPool
  /** An agent whose host has the conversation needs no log: its anchors are retired from there. */
  readonly #own: string | undefined
  readonly #family: string | undefined
  readonly #expiry: number
  #bytesRead = 0

  /** Logs that nobody has added to since `expiry` may be removed. */
  constructor(home: string, { agent, parent, family, transcript }: CallerInfo, pool: AnchorPool, expiry: number) {
    this.#pool = pool
    this.#own = transcript ? undefined : logFile(home, "agent", agent)
    this.#family = family === undefined ? undefined : logFile(home, "family", family)
    this.#expiry = expiry
    ifPossible(() => {
      if (this.#own === undefined || sizeOf(this.#own) > 0) return
      // A new log starts with what the agent has from elsewhere: from its parent, or from a store that is older.
      const inherited = parent === undefined ? undefined : logFile(home, "agent", parent)
      for (const anchor of inherited ? anchorsIn(inherited, 0, sizeOf(inherited)) : []) pool.retire(anchor)
      if (family === undefined) this.#appendOwn(pool.all())
    })
    ifPossible(() => {
      if (this.#family === undefined) return
      const size = sizeOf(this.#family)
      const recent = anchorsIn(this.#family, Math.max(0, size - FAMILY_BYTES), size)
      for (const anchor of recent) pool.retire(anchor)
      if (size < 10 * FAMILY_BYTES) return
      fs.rmSync(this.#family)
      this.#append(this.#family, recent)
    })
  }

  /** Gives the number of bytes added. */
  #append(file: string, anchors: ReadonlyArray<number>): number {
    if (anchors.length === 0) return 0
    if (!fs.existsSync(file)) {
      makeFolder(dirname(file), 0o700)
      ifPossible(() => this.#removeExpired(dirname(file)))
    }
    const text = ` ${anchors.map(anchorText).join(" ")}`
    fs.appendFileSync(file, text, { mode: 0o600 })
    return text.length
  }

  #appendOwn(anchors: ReadonlyArray<number>): void {
    if (this.#own === undefined || anchors.length === 0) return
    const size = this.#bytesRead + this.#append(this.#own, anchors)
    // If the size is any other, the agent was also at work elsewhere, and the next call reads what it added there.
    if (sizeOf(this.#own) === size) this.#bytesRead = size
  }

  #removeExpired(folder: string): void {
    // Looking at every log for each new agent would take quadratic time.
    const marker = join(folder, "swept")
    if (Date.now() - (fs.statSync(marker, { throwIfNoEntry: false })?.mtimeMs ?? 0) < SWEEP_INTERVAL_MS) return
    fs.writeFileSync(marker, new Date().toISOString(), { mode: 0o600 })
    for (const name of fs.readdirSync(folder)) {
      if (fs.statSync(join(folder, name)).mtimeMs < this.#expiry) fs.rmSync(join(folder, name), { force: true })
    }
  }

  /** Before a call: retires what the agent has been given in other workspaces since the last one. */
  catchUp(): void {
    ifPossible(() => {
      if (this.#own === undefined) return
      const size = sizeOf(this.#own)
      const wasLost = size < this.#bytesRead
      for (const anchor of anchorsIn(this.#own, wasLost ? 0 : this.#bytesRead, size)) this.#pool.retire(anchor)
      this.#bytesRead = size
      if (wasLost) this.#appendOwn(this.#pool.all())
    })
  }

  /** After a call, and before the model has its rows. */
  record(): void {
    const anchors = this.#pool.unlogged.splice(0)
    ifPossible(() => this.#appendOwn(anchors))
    ifPossible(() => this.#family !== undefined && this.#append(this.#family, anchors))
  }
}
