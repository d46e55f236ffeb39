/** Tries laws on a `Files`, giving each case a new folder inside one scratch folder. */
import * as Effect from "effect/Effect"
import type * as Layer from "effect/Layer"
import * as ManagedRuntime from "effect/ManagedRuntime"
import * as fc from "fast-check"
import { randomUUID } from "node:crypto"
import { posix } from "node:path"
import { setTimeout as sleep } from "node:timers/promises"
import { isSettled } from "../../src/cache/VersionTokens.ts"
import { clockTickMs } from "../../src/ports/LocalDisk.ts"
import { FileError, type FileRef, Files, type FilesService } from "../../src/ports/Files.ts"
import { LawBroken, type LawOptions, type LawReport } from "./LawBroken.ts"

export interface Law {
  readonly name: string
  readonly cases: fc.Arbitrary<unknown>
  /** Rejects if the law is broken. `files` starts empty. */
  readonly holds: (files: FilesService, example: never) => Promise<unknown>
}

export const law = <A>(
  name: string,
  cases: fc.Arbitrary<A>,
  holds: (files: FilesService, example: A) => Promise<unknown>,
): Law => ({ name, cases, holds })

/** Each try at a smaller case is several trips to a server. */
const MAX_SHRINKS = 400

/** A version that is made of timestamps need only change once the file system's clock has moved on. */
export const afterClockTick = async (version: string | undefined): Promise<void> => {
  const deadline = Date.now() + clockTickMs(true)
  while (version !== undefined && !isSettled(version, Date.now()) && Date.now() <= deadline) await sleep(5)
}

/** `files` with `folder` for its workspace. `tidy` removes what was written there, if the host can. */
const inFolder = (files: FilesService, folder: string) => {
  const resolved = new Map<string, FileRef>()
  const shownPaths = new Map<string, string>()
  const written = new Set<FileRef>()
  const outer = (file: FileRef): FileRef => resolved.get(file.key) ?? file
  const remove = files.remove?.bind(files)

  const resolve = Effect.fnUntraced(function* (given: string) {
    const known = shownPaths.get(given)
    const path = known ?? posix.normalize(given)
    if (/^(\/|\.\.(\/|$))/.test(path)) return yield* new FileError({ reason: "OutsideRoots", path })
    const file = yield* files.resolve(known === undefined ? `${folder}/${given}` : given)
    if (!resolved.has(file.key)) resolved.set(file.key, file)
    shownPaths.set(file.key, path)
    return { key: file.key, path }
  })

  const inner: FilesService = {
    local: files.local,
    utf8Only: files.utf8Only,
    resolve,
    stat: (file) => files.stat(outer(file)),
    read: (file, maxBytes) => files.read(outer(file), maxBytes),
    stream: (file) => files.stream(outer(file)),
    list: (file) => files.list(outer(file)),
    checkWritable: (file) => files.checkWritable(outer(file)),
    write: (file, bytes, expected) => {
      written.add(outer(file))
      return files.write(outer(file), bytes, expected)
    },
    ...(remove && { remove: (file, expected) => remove(outer(file), expected) }),
  }

  const discard = Effect.fnUntraced(function* (file: FileRef) {
    const info = remove && (yield* files.stat(file))
    if (remove && info?.type === "file") yield* remove(file, info.version)
  }, Effect.ignoreCause)
  return { inner, tidy: () => Effect.runPromise(Effect.forEach(written, discard)) }
}

export const checkLaws = async (
  lawsFor: (files: FilesService) => ReadonlyArray<Law>,
  layer: Layer.Layer<Files, unknown>,
  { seed = 1, runs = 25, under = "." }: LawOptions,
): Promise<LawReport> => {
  // With no cases, every law would hold.
  if (!Number.isSafeInteger(runs) || runs < 1) throw new RangeError(`runs must be a whole number above 0, not ${runs}.`)
  const folder = posix.join(under, `belay-laws-${randomUUID().slice(0, 8)}`)
  const runtime = ManagedRuntime.make(layer)
  let tried = 0
  try {
    const files = await runtime.runPromise(Effect.service(Files))
    const laws = lawsFor(files)
    for (const { name, cases, holds } of laws) {
      const property = fc.asyncProperty(fc.limitShrink(cases, MAX_SHRINKS), async (example) => {
        const { inner, tidy } = inFolder(files, `${folder}/${++tried}`)
        await holds(inner, example as never).finally(tidy)
      })
      const onAllRunsComplete = ({ failed, counterexample, errorInstance: cause }: fc.RunDetails<[unknown]>): void => {
        if (failed) throw new LawBroken({ law: name, counterexample: counterexample?.[0], seed, folder, cause })
      }
      await fc.assert(property, { seed, numRuns: runs, plugins: [fc.unbiased(), () => ({ onAllRunsComplete })] })
    }
    return { laws: laws.map(({ name }) => name), seed, folder }
  } finally {
    await runtime.dispose()
  }
}
