/** `Files` in memory. The workspace is `/`, and a folder exists while it holds a file. */
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Stream from "effect/Stream"
import { randomUUID } from "node:crypto"
import { posix } from "node:path"
import {
  FileError,
  type FileInfo,
  type FileRef,
  Files,
  type FilesService,
  type FolderEntry,
} from "../../ports/Files.ts"

/** Content by path. */
export type InitialFiles = Readonly<Record<string, string | Uint8Array>>

interface StoredFile {
  readonly bytes: Uint8Array
  readonly version: string
}

type Folder = Map<string, FolderEntry["type"]>

const refuse = (reason: FileError["reason"], { path }: FileRef): Effect.Effect<never, FileError> =>
  Effect.fail(new FileError({ reason, path }))

export const make = (initial: InitialFiles = {}): Required<Omit<FilesService, "hasAttributes">> => {
  const files = new Map<string, StoredFile>()
  const folders = new Map<string, Folder>([["/", new Map()]])

  const enter = (key: string, type: FolderEntry["type"]): void => {
    const parent = posix.dirname(key)
    if (!folders.has(parent)) enter(parent, "directory")
    folders.set(parent, (folders.get(parent) ?? new Map()).set(posix.basename(key), type))
  }

  const drop = (key: string): void => {
    const parent = posix.dirname(key)
    const folder = folders.get(parent)
    folder?.delete(posix.basename(key))
    if (parent !== "/" && folder?.size === 0 && folders.delete(parent)) drop(parent)
  }

  const put = (key: string, content: string | Uint8Array): string => {
    // A store may outlive this instance, so a counter could give one version to two contents.
    const version = randomUUID()
    files.set(key, { bytes: Buffer.from(content), version })
    enter(key, "file")
    return version
  }

  const stat = ({ key }: FileRef): FileInfo | undefined => {
    const stored = files.get(key)
    if (stored) return { type: "file", size: stored.bytes.length, version: stored.version }
    return folders.has(key) ? { type: "directory", size: 0, version: "folder" } : undefined
  }

  const read = (file: FileRef, maxBytes: number): Effect.Effect<Uint8Array, FileError> =>
    Effect.suspend(() => {
      const stored = files.get(file.key)
      if (!stored) return refuse(folders.has(file.key) ? "NotFile" : "NotFound", file)
      return stored.bytes.length > maxBytes ? refuse("TooLarge", file) : Effect.succeed(Buffer.from(stored.bytes))
    })

  const isUnderFile = (key: string): boolean =>
    key !== "/" && (files.has(posix.dirname(key)) || isUnderFile(posix.dirname(key)))

  const checkWritable = (file: FileRef): Effect.Effect<void, FileError> =>
    Effect.suspend(() => {
      if (folders.has(file.key)) return refuse("NotFile", file)
      return isUnderFile(file.key) ? refuse("BadPath", file) : Effect.void
    })

  const ifVersion = <A>(file: FileRef, expected: string | undefined, change: () => A): Effect.Effect<A, FileError> =>
    Effect.flatMap(checkWritable(file), () =>
      files.get(file.key)?.version === expected ? Effect.succeed(change()) : refuse("Changed", file),
    )

  for (const [path, content] of Object.entries(initial)) put(posix.resolve("/", path), content)

  return {
    local: false,
    utf8Only: false,
    resolve: (path) => {
      const key = posix.resolve("/", path)
      if (path === "" || path.includes("\0")) return refuse("BadPath", { key, path: JSON.stringify(path) })
      return Effect.succeed({ key, path: key.slice(1) || "." })
    },
    stat: (file) => Effect.sync(() => stat(file)),
    read,
    stream: (file) => Stream.fromEffect(read(file, Infinity)),
    list: (folder) =>
      Effect.suspend(() => {
        const entries = folders.get(folder.key)
        if (!entries) return refuse(files.has(folder.key) ? "NotDirectory" : "NotFound", folder)
        return Effect.succeed(Array.from(entries, ([name, type]) => ({ name, type })))
      }),
    checkWritable,
    write: (file, bytes, expected) => ifVersion(file, expected, () => put(file.key, bytes)),
    remove: (file, expected) =>
      ifVersion(file, expected, () => {
        files.delete(file.key)
        drop(file.key)
      }),
  }
}

export const layer = (initial: InitialFiles = {}): Layer.Layer<Files> => Layer.sync(Files, () => make(initial))
