/**
 * Which ignore rules hold in a search of one folder. As for git, they start at the top of its repository. Unlike git's,
 * a rule file that ignores the whole folder is set aside, since the caller has asked for that very folder.
 */
import ignore, { type Ignore } from "ignore"
import { existsSync, readFileSync, statSync } from "node:fs"
import { dirname, join } from "node:path"
import { pathWithin } from "../../../text/pathWithin.ts"
import { repositoryOf } from "../git/gitFiles.ts"

export interface Scope {
  /** For ripgrep. */
  readonly flags: ReadonlyArray<string>
  /** The rules that the flags cannot express. */
  readonly ignores: (path: string) => boolean
}

interface RuleFile {
  readonly folder: string
  readonly rules: Ignore
}

const RULE_FILES = [".gitignore", ".ignore", ".rgignore", ".git/info/exclude"]
const MAX_RULE_BYTES = 1024 * 1024
/** A name that only a rule for everything would match. */
const ANY_NAME = "\u{10ffff}"

const ruleFilesIn = (folder: string): Array<RuleFile> =>
  RULE_FILES.flatMap((name) => {
    try {
      const stats = statSync(join(folder, name), { throwIfNoEntry: false })
      if (!stats?.isFile() || stats.size > MAX_RULE_BYTES) return []
      const rules = ignore({ ignorecase: false, allowRelativePaths: true })
      return [{ folder, rules: rules.add(readFileSync(join(folder, name), "utf8")) }]
    } catch {
      return []
    }
  })

const upFrom = (folder: string): Array<string> =>
  dirname(folder) === folder ? [folder] : [folder, ...upFrom(dirname(folder))]

/** `*` with `!*\/` is how a list of wanted files starts, so a folder's files and its subfolders must both be ignored. */
const ignoresAllOf = (within: string, { folder, rules }: RuleFile): boolean => {
  const anything = pathWithin(folder, join(within, ANY_NAME))!
  return rules.ignores(anything) && rules.ignores(`${anything}/`)
}

/** `files` are the nearest first. */
const ignoredBy = (files: ReadonlyArray<RuleFile>, path: string): boolean => {
  for (const { folder, rules } of files) {
    const { ignored, unignored } = rules.test(pathWithin(folder, path)!)
    if (ignored || unignored) return ignored
  }
  return false
}

export const scopeOf = (within: string, workspace: string): Scope => {
  const folders = upFrom(within)
  const repository = repositoryOf(within)
  const top = Math.max(0, folders.indexOf(repository ?? workspace))
  const above = folders.slice(1, top + 1).flatMap(ruleFilesIn)
  const holding = above.filter((file) => !ignoresAllOf(within, file))
  const own = top > 0 && within !== workspace ? ruleFilesIn(within) : []
  // A cache or a virtual environment has a `.gitignore` of its own with `*` in it.
  if (own.some((file) => ignoresAllOf(within, file))) return { flags: ["--no-ignore"], ignores: () => false }

  // ripgrep applies the rule files of all the folders above or of none, and stops at a repository only inside one.
  const hasStrayRules = folders
    .slice(top + 1)
    .some((folder) => [".ignore", ".rgignore"].some((name) => existsSync(join(folder, name))))
  if (repository && holding.length === above.length && !hasStrayRules) return { flags: [], ignores: () => false }
  return {
    flags: ["--no-ignore-parent", "--no-require-git"],
    ignores: (path) => holding.length > 0 && ignoredBy([...own, ...holding], path),
  }
}
