import { parse } from "jsonc-parser"
import { readFileSync } from "node:fs"
import { join } from "node:path"
import { geminiFolder } from "./names.ts"

/** For the tags that Gemini CLI puts around a result before it measures it. */
const WRAPPER_CHARS = 100

const thresholdIn = (folder: string): unknown => {
  try {
    return parse(readFileSync(join(folder, "settings.json"), "utf8"))?.tools?.truncateToolOutputThreshold
  } catch {
    return undefined
  }
}

/** Where the project's or the user's settings have Gemini CLI cut a result. It may not trust the project, so the lower counts. */
export const geminiResultLimit = (root: string): number => {
  const limits = [join(root, ".gemini"), geminiFolder()].map(thresholdIn)
  return Math.min(...limits.map((limit) => (typeof limit === "number" && limit > 0 ? limit : Infinity))) - WRAPPER_CHARS
}
