/**
 * For a host whose own guards do not cover Belay's tools. Every tool and edit form reaches files through `Files`, so
 * the guards stand there, and look at a path both as it was spelled and as its links lead.
 */
import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import { FileError, type FileRef, type FilesService } from "../ports/Files.ts"
import { asBuffer } from "../text/Document.ts"
import { pathWithin } from "../text/pathWithin.ts"
import { isSecretContent, isSecretFile } from "../text/secrets/secretFiles.ts"
import { CLIENT_CONFIG_PATHS, configPathsAmong, isClientConfig } from "./clientConfig.ts"

/** Gives the reason why a file may not be used, if there is one. */
export type PathRule = (file: FileRef) => string | undefined

export interface Guards {
  /** Secret files are not read, searched or written. */
  readonly secrets: boolean
  /** The settings, hooks and MCP configuration of coding agents are not written. */
  readonly clientConfig: boolean
  readonly denyRead?: PathRule | undefined
  readonly denyWrite?: PathRule | undefined
}

const SECRET = "It holds secrets. Ask the user for what you need from it."
const CONFIG = "It configures a coding agent or git. Use the client's own tool, or ask the user."
const HEAD_BYTES = 256
const MEANT_TO_BE_SHARED = /[._-](?:example|sample|template|dist|pub)$/i

/** Windows ignores a stream's name, and dots and spaces at the end of a name. */
const spellingsOf = ({ key, path }: FileRef): Array<string> =>
  [key, path].map((text) => text.replaceAll("\\", "/").replace(/(?<=[^/. ])[. ]*(?::[^/]+)?(?=\/|$)/g, ""))

const deny = ({ path }: FileRef, detail: string | undefined): Effect.Effect<void, FileError> =>
  detail === undefined ? Effect.void : Effect.fail(new FileError({ reason: "Denied", path, detail }))

export const guardedFiles = (files: FilesService, guards: Guards): FilesService => {
  const checkName = Effect.fnUntraced(function* (file: FileRef) {
    yield* deny(file, guards.denyRead?.(file))
    if (!guards.secrets || !spellingsOf(file).some((path) => isSecretFile(path) && !MEANT_TO_BE_SHARED.test(path)))
      return
    // A Python environment is often a folder named `.env`.
    if ((yield* files.stat(file))?.type !== "directory") yield* deny(file, SECRET)
  })

  const checkStart = (file: FileRef, bytes: Uint8Array) =>
    deny(file, guards.secrets && isSecretContent(asBuffer(bytes).toString("utf8", 0, HEAD_BYTES)) ? SECRET : undefined)

  /** Most of the paths do not exist, and one listing tells that many times sooner than resolving each of them. */
  const configPaths = () =>
    Effect.flatMap(files.resolve("."), files.list).pipe(
      Effect.map(configPathsAmong),
      Effect.orElseSucceed(() => CLIENT_CONFIG_PATHS),
    )

  /** Where the workspace's configuration is itself a link, the file that it leads to is configuration too. */
  const isLinkedConfig = Effect.fnUntraced(function* ({ key }: FileRef) {
    for (const path of yield* configPaths()) {
      const config = yield* Effect.orElseSucceed(files.resolve(path), () => undefined)
      if (config && !isClientConfig(config.key) && pathWithin(config.key, key) !== undefined) return true
    }
    return false
  })

  const checkChange = Effect.fnUntraced(function* (file: FileRef) {
    yield* checkName(file)
    yield* deny(file, guards.denyWrite?.(file))
    if (guards.clientConfig && (spellingsOf(file).some(isClientConfig) || (yield* isLinkedConfig(file)))) {
      yield* deny(file, CONFIG)
    }
  })

  const { remove } = files
  return {
    ...files,
    resolve: (path) => Effect.tap(files.resolve(path), checkName),
    read: (file, maxBytes) =>
      Effect.tap(Effect.andThen(checkName(file), files.read(file, maxBytes)), (bytes) => checkStart(file, bytes)),
    stream: (file) =>
      Stream.unwrap(Effect.as(checkName(file), files.stream(file))).pipe(
        Stream.mapEffect((chunk, index) => Effect.as(index === 0 ? checkStart(file, chunk) : Effect.void, chunk)),
      ),
    checkWritable: (file) => Effect.andThen(checkChange(file), files.checkWritable(file)),
    write: (file, ...rest) => Effect.andThen(checkChange(file), files.write(file, ...rest)),
    ...(remove && { remove: (file, expected) => Effect.andThen(checkChange(file), remove(file, expected)) }),
  }
}
