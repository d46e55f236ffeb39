import * as Effect from "effect/Effect"
import { Files } from "../../ports/Files.ts"
import { pathWithin } from "../../text/pathWithin.ts"

/** Where the disk ignores case, `SRC/a.ts` and `src/a.ts` are one file. This gives it the name that it has there. */
export const storedSpelling = Effect.fnUntraced(
  function* (root: string, path: string) {
    const { resolve } = yield* Files
    const file = yield* resolve(path)
    const stored = pathWithin((yield* resolve(root)).key, file.key)
    // A link leads to another name altogether, and keeps its own.
    return stored?.toLowerCase() === file.path.toLowerCase() ? stored : path
  },
  (effect, _root, path) => Effect.orElseSucceed(effect, () => path),
)
