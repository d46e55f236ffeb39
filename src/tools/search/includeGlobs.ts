/** Turns the ways in which people name the files to search into ripgrep's globs. */
import type { FileRef } from "../../ports/Files.ts"
import { syntaxOf } from "../../text/pathWithin.ts"

const COMMA_OUTSIDE_BRACES = /,(?![^{]{0,500}\})/
const WILDCARD = /[*?]/
/** A leading `/` is how ripgrep says "from the searched folder". It would find nothing under `./`. */
const LEADING_DOT_FOLDER = /^\.\//
/** A backslash before a bracket is an escape, as in `app/\[id\]`. Any other is the separator of Windows. */
const BACKSLASH_SEPARATOR = /\\(?![[\]{}])/g

/** The glob, and the same from `folder` down if it starts with the way there. */
const spellings = (glob: string, folder: FileRef): Array<string> => {
  const ways = [folder.path, `/${folder.path}`, folder.key.replaceAll(syntaxOf(folder.key).sep, "/")]
  return [glob, ...ways.filter((way) => glob.startsWith(`${way}/`)).map((way) => glob.slice(way.length))]
}

/** A plain name may be a folder's, and then means all that is in it. */
const withContents = (glob: string): Array<string> => {
  if (glob.endsWith("/")) return [`${glob}**`]
  return WILDCARD.test(glob) ? [glob] : [glob, `${glob}/**`]
}

/** Leaving out a folder stops a walk from entering it, but not a search that starts inside it. */
const withAllBelow = (glob: string): Array<string> => {
  const folder = glob.replace(/\/$/, "")
  return [glob, `${folder.includes("/") ? "" : "**/"}${folder}/**`]
}

const globsIn = (list: string): Array<string> =>
  list.split(COMMA_OUTSIDE_BRACES).map((glob) => glob.trim().replace(BACKSLASH_SEPARATOR, "/"))

export const includeGlobs = (include: string, folder: FileRef, exclude = ""): Array<string> => {
  const excluded = globsIn(exclude).filter(Boolean)
  const given = [...globsIn(include), ...excluded.map((glob) => glob.replace(/^!?/, "!"))]
  const fromFolder = (glob: string): Array<string> => spellings(glob.replace(LEADING_DOT_FOLDER, "/"), folder)
  const wanted = given.filter((glob) => glob !== "" && !glob.startsWith("!")).flatMap(fromFolder)
  const unwanted = given.filter((glob) => glob.startsWith("!")).flatMap((glob) => fromFolder(glob.slice(1)))
  // Every folder that such a glob matches would be searched, ignored ones too, only for the hits to be dropped.
  const isEverything = wanted.some((glob) => /^(\*\*\/)?\*+$/.test(glob))
  return [
    ...(isEverything ? [] : wanted.flatMap(withContents)),
    ...unwanted.flatMap(withAllBelow).map((glob) => `!${glob}`),
  ]
}
