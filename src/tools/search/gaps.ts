/** Looks, for a moment only, at what a search left out, so that it says nothing false by having found nothing. */
import * as Effect from "effect/Effect"
import type { FilesService } from "../../ports/Files.ts"
import { pathWithin, syntaxOf } from "../../text/pathWithin.ts"
import type { Matches } from "../../ports/Search.ts"
import { inspect } from "./inspect.ts"

const TIME_LIMIT_MS = 3000

/** Whether `work` came to its end in time. What it has collected until then is kept. */
export const briefly = (work: Effect.Effect<unknown, unknown>, limitMs = TIME_LIMIT_MS): Effect.Effect<boolean> =>
  Effect.isSuccess(Effect.timeout(work, limitMs))

export const goesBeyondAscii = (pattern: string): boolean => /\P{ASCII}|\\[pPuU]|\\x[{89a-fA-F]/u.test(pattern)

/** Text files in which the pattern could not match as it is: UTF-16 without a mark, and other encodings outside ASCII. */
export const undecodedFiles = Effect.fnUntraced(function* (files: FilesService, matches: Matches, pattern: string) {
  const [suspects, found] = [new Set<string>(), [] as Array<string>]
  const beyondAscii = goesBeyondAscii(pattern)
  yield* briefly(matches.findOtherEncodings(suspects, beyondAscii))
  const look = Effect.fnUntraced(function* (key: string) {
    const file = yield* Effect.orElseSucceed(inspect(files, key), () => undefined)
    if (!file || file.isSecret) return
    if (file.kind === "utf16" ? !file.marked : file.kind === "text" && beyondAscii && !file.hasNul) found.push(key)
  })
  yield* briefly(Effect.forEach(suspects, look, { discard: true }))
  return found
})

/** Links that lead out of the searched folder. Any other leads to what was searched under its own name. */
export const linksOut = Effect.fnUntraced(function* (files: FilesService, within: string, searched: Iterable<string>) {
  const syntax = syntaxOf(within)
  const folders = new Set([within])
  for (const key of searched)
    for (let up = syntax.dirname(key); up.length > within.length && !folders.has(up); up = syntax.dirname(up))
      folders.add(up)
  const found: Array<string> = []
  const lookIn = Effect.fnUntraced(function* (folder: string, mayDescend: boolean): Effect.fn.Return<void> {
    const entries = yield* Effect.orElseSucceed(Effect.flatMap(files.resolve(folder), files.list), () => [])
    for (const { name, type } of entries) {
      const key = syntax.join(folder, name)
      // A folder that holds only links has no file that was searched.
      if (type === "directory" && mayDescend && !folders.has(key) && !/^(\.git|node_modules)$/.test(name))
        yield* lookIn(key, false)
      if (type !== "link") continue
      const target = yield* Effect.orElseSucceed(files.resolve(key), () => undefined)
      if (!target || pathWithin(within, target.key) === undefined) found.push(key)
    }
  })
  yield* briefly(Effect.forEach(folders, (folder) => lookIn(folder, true), { discard: true }))
  return found
})
