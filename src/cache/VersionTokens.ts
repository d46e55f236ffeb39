/** Says when a file's version token can stand for its content. */
import * as Clock from "effect/Clock"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { FileError, type FileInfo, type FileRef, Files } from "../ports/Files.ts"
import { clockTickMs, LocalDisk } from "../ports/LocalDisk.ts"

const LOCAL_TOKEN = /^\d+:\d+:\d+:(-?\d+):(-?\d+)$/

/** When the file was last written, if its token says so. */
export const modifiedMs = (version: string): number | undefined => {
  const [, modified] = LOCAL_TOKEN.exec(version) ?? []
  return modified === undefined ? undefined : Number(modified) / 1e6
}

const tickOf = (nanos: string): number => clockTickMs(nanos === "0" || nanos.endsWith("000000000"))

/**
 * Whether any change after `nowMs` must give another token. Within one tick of the file system's clock, a second change
 * can leave every field as it is. A token with no timestamps in it is taken at its word.
 */
export const isSettled = (version: string, nowMs: number): boolean => {
  const [, modified, changed] = LOCAL_TOKEN.exec(version) ?? []
  if (modified === undefined || changed === undefined) return true
  // Programs set the modification time at will, far into the future too; only the kernel sets the change time.
  const sinceModified = Math.abs(nowMs - Number(modified) / 1e6)
  return sinceModified > tickOf(modified) && nowMs - Number(changed) / 1e6 > tickOf(changed)
}

export interface Stamp extends FileInfo {
  readonly settled: boolean
}

const stamp = Effect.fnUntraced(function* (
  disk: LocalDisk["Service"],
  file: FileRef,
): Effect.fn.Return<Stamp, FileError, Files> {
  const now = yield* Clock.currentTimeMillis
  const files = yield* Files
  const info = yield* files.stat(file)
  if (info?.type !== "file") return yield* new FileError({ reason: info ? "NotFile" : "NotFound", path: file.path })
  // A server has a clock of its own, and a mount may keep its answers for as long as it likes.
  return { ...info, settled: isSettled(info.version, now) && !(files.local && disk.mayBeStale(file.key)) }
})

const confirm = Effect.fnUntraced(function* (file: FileRef, first: Stamp): Effect.fn.Return<boolean, never, Files> {
  if (!first.settled) return false
  const second = yield* Effect.orElseSucceed((yield* Files).stat(file), () => undefined)
  return second?.version === first.version
})

export class VersionTokens extends Context.Service<
  VersionTokens,
  {
    /** A fresh stat of a regular file. */
    readonly stamp: (file: FileRef) => Effect.Effect<Stamp, FileError, Files>
    /** Whether what was read since `first` is what the file holds for as long as it has that version. */
    readonly confirm: (file: FileRef, first: Stamp) => Effect.Effect<boolean, never, Files>
  }
>()("dsh-belay/files/VersionTokens") {
  static readonly layer: Layer.Layer<VersionTokens, never, LocalDisk> = Layer.effect(
    VersionTokens,
    Effect.map(LocalDisk, (disk) => ({ stamp: (file) => stamp(disk, file), confirm })),
  )
}
