import { existsSync, mkdirSync, statSync } from "node:fs"
import { dirname } from "node:path"

/** Makes a folder and its parents. Node's `recursive` loops for ever where nothing can be made, as under `/proc`. */
export const makeFolder = (folder: string, mode = 0o777): void => {
  const parent = dirname(folder)
  if (parent !== folder && !existsSync(parent)) makeFolder(parent, mode)
  try {
    mkdirSync(folder, mode)
  } catch (cause) {
    if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) throw cause
  }
}
