/**
 * On Windows, a program that has a file open can keep others from reading, replacing or deleting it. Virus scanners and
 * indexers do so for a moment after each change, so a refusal is tried again. Elsewhere, nothing here waits.
 */
import * as Effect from "effect/Effect"
import { rmSync } from "node:fs"
import { setTimeout } from "node:timers/promises"
import type { FileError } from "../../../ports/Files.ts"
import { attempt, attemptAsync, errorCode } from "../files/nodeErrors.ts"

const IS_WINDOWS = process.platform === "win32"

/** A second in all. */
const WAITS_MS = [5, 10, 20, 40, 75, 100, 150, 200, 200, 200]

/** The codes that each kind of call gives for a held file. A rename gives the same one as for want of permission. */
const HELD = { open: ["EBUSY"], replace: ["EBUSY", "EPERM"] }

type Use = keyof typeof HELD

const isHeld = (use: Use, cause: unknown): boolean => IS_WINDOWS && HELD[use].includes(errorCode(cause))

const retrying = async <A>(use: Use, run: () => A | Promise<A>): Promise<A> => {
  for (const wait of WAITS_MS) {
    try {
      return await run()
    } catch (cause) {
      if (!isHeld(use, cause)) throw cause
      await setTimeout(wait)
    }
  }
  return run()
}

export const whileHeld = <A>(use: Use, run: () => A | Promise<A>): A | Promise<A> =>
  IS_WINDOWS ? retrying(use, run) : run()

export const attemptWhileHeld = <A>(use: Use, path: string, run: () => A): Effect.Effect<A, FileError> =>
  IS_WINDOWS ? attemptAsync(path, () => retrying(use, run)) : attempt(path, run)

/**
 * For the reads of one scan, which give `undefined` if they fail. A program may hold dozens of files for as long as it
 * runs, so the scan has one second of waiting for all of them.
 */
export const makePatientReads = () => {
  const waits = [...WAITS_MS]
  const patiently = <A, B>(read: () => A, take: (content: A) => B): Effect.Effect<B | undefined> =>
    Effect.suspend(() => {
      let content: A
      try {
        content = read()
      } catch (cause) {
        if (!isHeld("open", cause) || waits.length === 0) return Effect.undefined
        return Effect.andThen(
          Effect.promise(() => setTimeout(waits.shift())),
          patiently(read, take),
        )
      }
      return Effect.succeed(take(content))
    })
  return patiently
}

/** Removes a file of Belay's own. If it is held, that goes on behind the caller's back, and is no reason to fail. */
export const discard = (path: string): void => {
  const remove = (): void => rmSync(path, { force: true })
  try {
    remove()
  } catch (cause) {
    if (!isHeld("replace", cause)) throw cause
    retrying("replace", remove).catch(() => {})
  }
}
