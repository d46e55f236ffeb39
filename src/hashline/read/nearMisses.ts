/** What was probably meant by a path that names nothing. It is only ever said: no call is turned to another file. */
import * as Effect from "effect/Effect"
import { looseKey, twinKey, visiblyQuoted } from "../../text/lookAlikes.ts"
import type { FileRef, FilesService } from "../../ports/Files.ts"
import { windowsNameProblem } from "../../text/windowsNames.ts"

const TIME_LIMIT = "2 seconds"
const MAX_DEPTH = 64
const MAX_FOLLOWED = 8
const MAX_NAMED = 3

/** Where the walk down a shown path starts, such as "", "/" or "C:\", and the names on the way. */
const partsOf = (path: string): { readonly top: string; readonly names: Array<string> } => {
  const [top = ""] = /^(?:\/|[A-Za-z]:[\\/]|\\\\[^\\]+\\[^\\]+\\)/.exec(path) ?? []
  return { top, names: path.slice(top.length).split(top.includes("\\") ? /[\\/]/ : "/") }
}

/** `folder` is empty or ends in a separator. Nothing for one that cannot be listed. */
const namesIn = (files: FilesService, folder: string): Effect.Effect<ReadonlyArray<string> | undefined> =>
  Effect.flatMap(files.resolve(folder || "."), files.list).pipe(
    Effect.map((entries) => entries.map(({ name }) => name)),
    Effect.orElseSucceed(() => undefined),
  )

const exists = (files: FilesService, path: string): Effect.Effect<boolean> =>
  Effect.flatMap(files.resolve(path), files.stat).pipe(
    Effect.map((info) => info !== undefined),
    Effect.orElseSucceed(() => false),
  )

/** Its target has a dot or a slash, unlike the brackets in `[draft](2).txt`. */
const MARKDOWN_LINK = /\[([^[\]]*)\]\([^()./]*[./][^()]*\)/
const CALL_MARKUP = /<\/[\w:]+>/

const unescaped = (path: string): string => {
  try {
    return decodeURIComponent(path)
  } catch {
    return path
  }
}

/** The path without what a link, a shell, another system or a compiler's message would add to it. */
const tidied = (path: string): string =>
  unescaped(path.replace(MARKDOWN_LINK, "$1").split(CALL_MARKUP)[0]!)
    .replace(/\\(?=[ ()[\]])/g, "")
    .replaceAll("\\", "/")
    .replace(/^@|(?::\d+){1,2}$|#L\d+$/g, "")

const pathsLike = Effect.fnUntraced(function* (files: FilesService, path: string) {
  const { top, names } = partsOf(path)
  let reached = names.length > MAX_DEPTH ? [] : [top]
  for (const name of names) {
    const [key, next] = [looseKey(name), [] as Array<string>]
    for (const folder of reached) {
      // A folder that cannot be listed, as one above the roots, may still lead to one that can.
      const alike = (yield* namesIn(files, folder))?.filter((entry) => looseKey(entry) === key) ?? [name]
      next.push(...alike.toSorted().map((entry) => `${folder}${entry}/`))
    }
    reached = next.slice(0, MAX_FOLLOWED)
  }
  return yield* Effect.filter(
    reached.map((found) => found.slice(0, -1)),
    (found) => exists(files, found),
  )
})

/** A sentence that names what exists under nearly this path, if the path itself does not. Otherwise nothing. */
export const describeNearMisses = (files: FilesService, path: string): Effect.Effect<string> =>
  Effect.gen(function* () {
    if (yield* exists(files, path)) return ""
    const found = yield* Effect.forEach(new Set([path, tidied(path)]), (spelling) => pathsLike(files, spelling))
    const named = [...new Set(found.flat())].slice(0, MAX_NAMED)
    return named.length > 0 ? `Did you mean ${named.map(visiblyQuoted).join(" or ")}?` : ""
  }).pipe(Effect.timeoutOrElse({ duration: TIME_LIMIT, orElse: () => Effect.succeed("") }))

const SLIPS: ReadonlyArray<readonly [RegExp, string]> = [
  [/[\p{Cc}\p{Zl}\p{Zp}\u200b\u2060\ufeff]/u, "a line break or another unseen character"],
  [MARKDOWN_LINK, "a Markdown link"],
  [CALL_MARKUP, "a tag of the call"],
  [/(?:^|\/)\s|\s(?:\/|$)/, "a space at one end of a name"],
  [/^(["'`]).*\1$/, "quotes around it"],
]

/** Why not to make a file at `path`, as it was typed. Resolving it would drop the end that shows a folder was meant. */
export const objectionToFolderPath = (path: string): string | undefined => {
  const [end] = /[\\/]\.?$/.exec(path) ?? []
  return end && `ends in ${end}, so it names a folder. Name a file; its folders are made with it.`
}

const BY_SHELL = "If you do mean it, create it with a shell command."

/** Why not to create this file: a new name in its path is a slip, unusable, or the twin of one beside it. Otherwise nothing. */
export const objectionToCreating = Effect.fnUntraced(function* (files: FilesService, file: FileRef) {
  if (yield* files.stat(file)) return undefined
  const { top, names } = partsOf(file.path)
  const folderAt = (depth: number): string =>
    top +
    names
      .slice(0, depth)
      .map((name) => `${name}/`)
      .join("")
  let depth = names.length - 1
  while (depth > 0 && !(yield* exists(files, folderAt(depth)))) depth--
  const objection = (why: string): string => `${visiblyQuoted(file.path)} was not created: ${why} ${BY_SHELL}`

  const slip = SLIPS.find(([pattern]) => pattern.test(names.slice(depth).join("/")))
  if (slip) return objection(`it has ${slip[1]}.`)
  const unusable = windowsNameProblem(file.key, names.length - depth)
  if (unusable) return `${visiblyQuoted(file.path)} was not created: ${unusable}`
  const key = twinKey(names[depth]!)
  const twin = (yield* namesIn(files, folderAt(depth)))?.find((name) => name !== names[depth] && twinKey(name) === key)
  if (twin === undefined) return undefined
  const meant = visiblyQuoted(folderAt(depth) + names.with(depth, twin).slice(depth).join("/"))
  return objection(`a name in it is easily taken for one that exists. Did you mean ${meant}?`)
})
