import { existsSync, mkdirSync } from "node:fs"
import { dirname } from "node:path"
import { isFolder } from "./isFolder.ts"

/** Makes a folder and its parents. Node's `recursive` loops for ever where nothing can be made, as under `/proc`. */
export const makeFolder = (folder: string, mode = 0o777): void => {
  const parent = dirname(folder)
  if (parent !== folder && !existsSync(parent)) makeFolder(parent, mode)
  try {
    mkdirSync(folder, mode)
  } catch (cause) {
    if (!isFolder(folder)) throw cause
  }
}
