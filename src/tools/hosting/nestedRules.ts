/** A host adds a subfolder's rules file, such as `AGENTS.md`, when its own tool reads there. Belay's `read` must too. */
import * as Effect from "effect/Effect"
import { isAbsolute, join } from "node:path"
import { type FileRef, Files } from "../../ports/Files.ts"
import { asBuffer } from "../../text/Document.ts"
import { shownPath } from "../render/rendered.ts"

/** Longer rules are only named, so that the file that was asked for keeps most of the result. */
const MAX_RULES_BYTES = 8000

export interface NestedRules {
  readonly keys: ReadonlyArray<string>
  /** To go after the result. Empty if there are none. */
  readonly text: string
}

const orNothing = Effect.orElseSucceed(() => undefined)

const firstIn = Effect.fnUntraced(function* (workspace: FileRef, folder: string, names: ReadonlyArray<string>) {
  const files = yield* Files
  for (const name of names) {
    const path = `${folder}/${name}`
    // Most folders have no rules, and on a disk it takes ten times longer to resolve a missing path than to stat it.
    if (files.local && !(yield* orNothing(files.stat({ key: join(workspace.key, path), path })))) continue
    const file = yield* orNothing(files.resolve(path))
    if (file && (yield* files.stat(file))?.type === "file") return file
  }
  return undefined
})

/**
 * The rules of the folders between the workspace and `path`, outermost first, but for those whose keys were `given`.
 * Each list in `names` is of alternatives, of which a folder's first counts.
 */
export const nestedRules = Effect.fnUntraced(
  function* (path: string, names: ReadonlyArray<ReadonlyArray<string>>, given: ReadonlySet<string>) {
    const files = yield* Files
    const file = yield* files.resolve(path)
    const folders = isAbsolute(file.path) ? [] : file.path.split(/[\\/]/).slice(0, -1)
    const workspace = yield* files.resolve(".")
    const found = new Map<string, FileRef>()
    for (const depth of folders.keys()) {
      for (const alternatives of names) {
        const rules = yield* firstIn(workspace, folders.slice(0, depth + 1).join("/"), alternatives)
        if (rules && rules.key !== file.key && !given.has(rules.key)) found.set(rules.key, rules)
      }
    }
    let text = ""
    for (const rules of found.values()) {
      const room = Math.max(0, MAX_RULES_BYTES - Buffer.byteLength(text))
      text += yield* Effect.match(files.read(rules, room), {
        onSuccess: (bytes) => `\n\nInstructions from ${shownPath(rules.path)}:\n${asBuffer(bytes).toString().trim()}`,
        onFailure: () => `\n\nRead ${shownPath(rules.path)}: it has instructions for this folder.`,
      })
    }
    return { keys: [...found.keys()], text } satisfies NestedRules
  },
  Effect.orElseSucceed((): NestedRules => ({ keys: [], text: "" })),
)
