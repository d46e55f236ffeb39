/** Matches paths against globs that are written as ripgrep's. */
import * as Glob from "effect/Glob"

/** A glob with no `/` in it matches a name at any depth. */
const toGlob = (glob: string): Glob.Glob =>
  Glob.make(glob.includes("/") ? glob.replace(/^\//, "") : `**/${glob}`, { dot: true })

/** A path passes if it matches a plain glob, or there is none, and matches no glob that starts with `!`. */
export const toPathFilter = (globs: ReadonlyArray<string>): ((path: string) => boolean) => {
  const wanted = globs.filter((glob) => !glob.startsWith("!")).map(toGlob)
  const unwanted = globs.filter((glob) => glob.startsWith("!")).map((glob) => toGlob(glob.slice(1)))
  return (path) => {
    const matches = (glob: Glob.Glob): boolean => Glob.match(glob, path)
    return (wanted.length === 0 || wanted.some(matches)) && !unwanted.some(matches)
  }
}
