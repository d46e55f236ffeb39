import { existsSync } from "node:fs"
import { dirname } from "node:path"
import { FileError, type FileRef } from "../../../ports/Files.ts"
import { windowsNameProblem } from "../../../text/windowsNames.ts"

/** What exists under a name with a colon is no file, but a hidden stream of another. */
const countNewNames = (path: string): number =>
  dirname(path) === path || (existsSync(path) && !/:[^\\]*$/.test(path)) ? 0 : 1 + countNewNames(dirname(path))

/** A name that is there already is no obstacle, so a stray `nul` can still be changed or removed. */
export const requireUsableName = ({ key, path }: FileRef): void => {
  const detail = process.platform === "win32" ? windowsNameProblem(key, countNewNames(key)) : undefined
  if (detail) throw new FileError({ reason: "BadPath", path, detail })
}
