/**
 * Claude Code applies rules such as `Edit(secrets/**)` only to its own tools, so Belay reads them from its settings files.
 * Belay cannot ask, so `ask` counts as `deny`. Rules from the command line or a remote policy are out of its sight.
 */
import ignore, { type Ignore } from "ignore"
import { parse } from "jsonc-parser"
import { LRUCache } from "lru-cache"
import { existsSync, readFileSync } from "node:fs"
import { homedir } from "node:os"
import { join, parse as parsePath, resolve } from "node:path"
import type { Guards, PathRule } from "../../src/guards/guardedFiles.ts"
import { realPath } from "../../src/platform/node/files/localPaths.ts"
import { pathWithin } from "../../src/text/pathWithin.ts"
import { claudeFolder } from "./names.ts"

const MANAGED_FOLDERS: Partial<Record<NodeJS.Platform, string>> = {
  darwin: "/Library/Application Support/ClaudeCode",
  win32: "C:\\Program Files\\ClaudeCode",
}

/** Each call reads the settings files, so that a new rule applies at once. Only a new text is parsed. */
const parsed = new LRUCache<string, Array<string>>({
  max: 20,
  memoMethod: (text) => {
    const permissions = parse(text)?.permissions
    return [permissions?.deny, permissions?.ask].flat().filter((rule) => typeof rule === "string")
  },
})

const rulesIn = (file: string): Array<string> => (existsSync(file) ? parsed.memo(readFileSync(file, "utf8")) : [])

/** Compiling a pattern takes far longer than matching it. */
const matchers = new LRUCache<string, Ignore>({
  max: 1000,
  memoMethod: (pattern) => ignore({ allowRelativePaths: true }).add(pattern),
})

/** A pattern as gitignore has it, and the folders that it may start from. */
const anchored = (
  pattern: string,
  source: string,
  projects: ReadonlyArray<string>,
): [string, ReadonlyArray<string>] => {
  // On Windows, the first name is the drive's letter.
  if (process.platform === "win32" && /^\/\/\w\//.test(pattern)) return [pattern.slice(3), [`${pattern[2]}:\\`]]
  if (pattern.startsWith("//")) return [pattern.slice(1), [parsePath(source).root]]
  if (pattern.startsWith("~/")) return [pattern.slice(1), [homedir()]]
  return pattern.startsWith("/") ? [pattern, [source, ...projects]] : [pattern.replace(/^\.\//, ""), projects]
}

/** `projects` are the workspace, first, and the checkout that the session began in. */
export const claudePathRules = (
  projects: readonly [string, ...Array<string>],
): Pick<Guards, "denyRead" | "denyWrite"> => {
  const sources = [
    [MANAGED_FOLDERS[process.platform] ?? "/etc/claude-code", "managed-settings.json"],
    [claudeFolder(), "settings.json"],
    ...projects.flatMap((project) =>
      ["settings.json", "settings.local.json"].map((name) => [project, `.claude/${name}`]),
    ),
  ] as Array<[folder: string, file: string]>
  const realPaths = new Map<string, string>()
  const real = (start: string) => realPaths.get(start) ?? realPaths.set(start, realPath(start)).get(start)!
  const rules = sources.flatMap(([folder, file]) =>
    rulesIn(join(folder, file)).flatMap((rule) => {
      const [, tool, given] = /^(Read|Edit|Write)\((.+)\)$/s.exec(rule) ?? []
      if (given === undefined) return []
      const [pattern, starts] = anchored(given, folder, projects)
      const bases = [...new Set(starts.flatMap((start) => [start, real(start)]))]
      return [{ rule, isForReads: tool === "Read", bases, matcher: matchers.memo(pattern) }]
    }),
  )

  const ruleFor = (reads: boolean): PathRule | undefined => {
    const own = rules.filter(({ isForReads }) => isForReads === reads)
    if (own.length === 0) return undefined
    return ({ key, path }) => {
      const broken = own.find(({ bases, matcher }) =>
        bases
          .flatMap((base) => [pathWithin(base, key), pathWithin(base, resolve(projects[0], path))])
          .some((inside) => inside && inside !== "." && matcher.ignores(inside)),
      )
      return broken && `Claude Code's settings have the rule ${broken.rule}.`
    }
  }
  return { denyRead: ruleFor(true), denyWrite: ruleFor(false) }
}
