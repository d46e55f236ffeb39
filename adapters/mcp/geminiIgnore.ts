import ignore from "ignore"
import { existsSync, readFileSync } from "node:fs"
import { isAbsolute, join } from "node:path"
import type { Guards } from "../../src/guards/guardedFiles.ts"
import { realPath } from "../../src/platform/node/files/localPaths.ts"
import { pathWithin } from "../../src/text/pathWithin.ts"

/** Gemini CLI's own tools keep the files in `.geminiignore` from the model. */
export const geminiIgnore = ([root]: readonly [string, ...Array<string>]): Pick<Guards, "denyRead"> => {
  const file = join(root, ".geminiignore")
  if (!existsSync(file)) return {}
  const [rules, real] = [ignore({ allowRelativePaths: true }).add(readFileSync(file, "utf8")), realPath(root)]
  const isIgnored = (path: string | undefined) => path && path !== "." && !isAbsolute(path) && rules.ignores(path)
  return {
    denyRead: ({ key, path }) =>
      [path, pathWithin(real, key)].some(isIgnored) ? "It is in .geminiignore." : undefined,
  }
}
