/** Asks opencode for what its own tools would, so that its rules, its plan mode and its prompts hold for Belay's. */
import { statSync } from "node:fs"
import { dirname, join, relative, resolve } from "node:path"
import { argumentsIn, fileNamedBy } from "../../src/text/callArguments.ts"
import { pathWithin } from "../../src/text/pathWithin.ts"
import { unifiedHunks } from "../../src/text/unifiedHunks.ts"
import type { Agent, FileDiff, Preview } from "../promise/index.ts"
import type { Place, ToolContext } from "./host.ts"

const SEARCHES = new Set(["grep", "reading_map"])
const CHANGE_TYPES = { created: "add", modified: "update", deleted: "delete" }

export const shownPath = ({ directory, worktree }: Place, path: string): string =>
  relative(worktree, resolve(directory, path))

const isFolder = (path: string): boolean => {
  try {
    return statSync(path).isDirectory()
  } catch {
    return false
  }
}

const isOutside = ({ directory, worktree }: Place, path: string): boolean =>
  [directory, ...(worktree === "/" ? [] : [worktree])].every((folder) => pathWithin(folder, path) === undefined)

/** A change as opencode's screens draw it. They take one file's diff, or a list of `files`. */
export const changeMetadata = (place: Place, diffs: ReadonlyArray<FileDiff>) => {
  const files = diffs.map(({ path, status, hunks, added, removed }) => {
    const file = resolve(place.directory, path)
    const name = /\p{Cc}/u.test(file) ? JSON.stringify(file) : file
    const patch = [`--- ${name}`, `+++ ${name}`, ...unifiedHunks(hunks), ""].join("\n")
    const counts = { additions: added, deletions: removed }
    return { file, filePath: file, relativePath: shownPath(place, path), type: CHANGE_TYPES[status], patch, ...counts }
  })
  return { files, filediff: files[0], filepath: files[0]?.file, diff: files.map(({ patch }) => patch).join("") }
}

/** Rejects unless all of a call is allowed. With the preview's fingerprint, the call writes only what was. */
export const approve = async (context: ToolContext, agent: Agent, tool: string, args: unknown): Promise<Preview> => {
  const absolute = (path: string): string => resolve(context.directory, path)
  const allowedFolders = new Set<string>()
  const askIfOutside = async (filepath: string): Promise<void> => {
    if (!isOutside(context, filepath)) return
    const parentDir = isFolder(filepath) ? filepath : dirname(filepath)
    if (allowedFolders.has(parentDir)) return
    const patterns = [join(parentDir, "*").replaceAll("\\", "/")]
    await context.ask({
      permission: "external_directory",
      patterns,
      always: patterns,
      metadata: { filepath, parentDir },
    })
    allowedFolders.add(parentDir)
  }
  const ask = async (permission: string, patterns: ReadonlyArray<string>, metadata: object = {}): Promise<void> => {
    if (patterns.length > 0) await context.ask({ permission, patterns: [...patterns], always: ["*"], metadata })
  }
  const shown = (path: string): string => shownPath(context, path)

  // This comes first because a preview already looks at the file, or through the folder.
  const named = fileNamedBy(args).map(absolute)
  for (const path of named) await askIfOutside(path)
  const preview = await agent.preview(tool, args, { signal: context.abort })
  const paths = [...new Set([...preview.paths.map(absolute), ...(preview.refusal ? named : [])])]
  for (const path of paths) await askIfOutside(path)

  if (SEARCHES.has(tool)) {
    const { pattern = "*", path, include } = argumentsIn(args, tool) ?? {}
    await ask("grep", [typeof pattern === "string" ? pattern : JSON.stringify(pattern)], { pattern, path, include })
  }
  // An edit shows lines of its files even when it is refused, and may copy them. So it must be allowed to read them.
  const created = new Set(preview.diffs.flatMap(({ path, status }) => (status === "created" ? [absolute(path)] : [])))
  const read = paths.filter((path) => !created.has(path) && (tool === "read" || !isFolder(path)))
  await ask("read", read.map(shown))
  // The prompt draws one file's diff, so each file has its own.
  for (const diff of preview.diffs) await ask("edit", [shown(diff.path)], changeMetadata(context, [diff]))
  return preview
}
