/** Finds where a project starts: from its manifests, from `main` functions, and from names. */
import * as Effect from "effect/Effect"
import { posix } from "node:path"
import type { FileFacts } from "../index/facts.ts"
import { isManifest, isOwnCode } from "../index/kinds.ts"
import { startsAtMain } from "../index/mainFunctions.ts"
import { eachPaced, type Pace } from "../../walk/pace.ts"
import { childOf, folderOf, nameOf } from "../../walk/paths.ts"

/** How sure it is that a file is an entry point. */
const Evidence = { name: 1, main: 2, manifest: 3 } as const

const ANYWHERE = /^(?:__main__\.py|manage\.py|Program\.cs|main\.(?!go$)\w+)$/
const AT_PACKAGE_TOP = /^(?:index|app|App|cli|server|wsgi|asgi|main)\.\w+$/
const BUILT = /^(?:dist|lib|build|out|esm|cjs)\/(?:(?:esm|cjs|es|types|node|src)\/)?/
const NEEDS_TIDYING = /^[./]|\/\//
const SOURCE_ENDINGS = [
  ".ts",
  ".tsx",
  ".mts",
  ".js",
  ".mjs",
  ".cjs",
  ".jsx",
  ".py",
  "/index.ts",
  "/index.js",
  "/__init__.py",
]

/** A manifest often names the built file, so its source is looked for too. */
function* spellingsOf(entry: string): Generator<string> {
  const path = posix.normalize(entry)
  yield path
  const stem = path.replace(/(?:\.d)?\.[cm]?[jt]sx?$/, "")
  for (const base of [stem, stem.replace(BUILT, "src/"), stem.replace(BUILT, "")]) {
    for (const ending of SOURCE_ENDINGS) yield base + ending
  }
}

export const findEntryPoints = Effect.fnUntraced(function* (files: ReadonlyArray<FileFacts>, pace: Pace) {
  const code = new Map<string, FileFacts>()
  const packageTops = new Set([""])
  yield* eachPaced(files, pace, (file) => {
    if (isOwnCode(file.kind)) code.set(file.path, file)
    else if (file.kind === "config" && isManifest(nameOf(file.path))) packageTops.add(folderOf(file.path))
  })

  const found = new Map<FileFacts, number>()
  const declare = (folder: string, entry: string): void => {
    for (const spelling of spellingsOf(entry)) {
      // A large workspace has thousands of spellings, and few of them need tidying.
      const file = code.get(NEEDS_TIDYING.test(spelling) ? posix.join(folder, spelling) : childOf(folder, spelling))
      if (file) return void found.set(file, Evidence.manifest)
    }
  }
  const isNamedSo = ({ path, language }: FileFacts): boolean => {
    if (ANYWHERE.test(nameOf(path))) return true
    if (startsAtMain(language) || !AT_PACKAGE_TOP.test(nameOf(path))) return false
    return packageTops.has(folderOf(path).replace(/(?:^|\/)(?:src|bin)$/, ""))
  }

  yield* eachPaced(files, pace, (file) => {
    for (const entry of file.manifest?.entries ?? []) declare(folderOf(file.path), entry)
    if (file.kind !== "source" || found.has(file)) return
    if (file.hasMain) found.set(file, Evidence.main)
    else if (isNamedSo(file)) found.set(file, Evidence.name)
  })
  return found
})
