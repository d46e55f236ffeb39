/**
 * For a host whose guards see only the path in a call, and must be asked about each file that a search or a map would
 * show. Asking is slow, so it is left until the few files are known.
 */
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import { FileError, type FileRef, Files } from "../ports/Files.ts"

/** Takes a path as it is shown. */
export type MayRead = (path: string) => Effect.Effect<boolean>

export const ReadPermission = Context.Reference<MayRead | undefined>("dsh-belay/guards/ReadPermission", {
  defaultValue: () => undefined,
})

/** Asks once for each path. A host that fails to answer has said no. */
export const askingOnce = (ask: (path: string) => boolean | Promise<boolean>): MayRead => {
  const answers = new Map<string, Promise<boolean>>()
  const answer = async (path: string) => ask(path)
  return (path) =>
    Effect.promise(() => {
      if (!answers.has(path))
        answers.set(
          path,
          answer(path).catch(() => false),
        )
      return answers.get(path)!
    })
}

/** Runs `effect` with `Files` that give no content of a file that the host refuses. */
export const readingOnlyPermitted = Effect.fnUntraced(function* <A, E, R>(effect: Effect.Effect<A, E, R>) {
  const mayRead = yield* ReadPermission
  if (!mayRead) return yield* effect
  const files = yield* Files
  const check = ({ path }: FileRef) =>
    Effect.filterOrFail(mayRead(path), Boolean, () => new FileError({ reason: "Denied", path }))
  return yield* Effect.provideService(effect, Files, {
    ...files,
    read: (file, maxBytes) => Effect.andThen(check(file), files.read(file, maxBytes)),
    stream: (file) => Stream.unwrap(Effect.as(check(file), files.stream(file))),
  })
})
