/** Which entries git leaves out: by asking git where it can answer, and by reading its rule files where it cannot. */
import * as Effect from "effect/Effect"
import ignore, { type Ignore } from "ignore"
import type { FileRef, FolderEntry } from "../ports/Files.ts"
import type { GitListing } from "../ports/Git.ts"
import { eachPaced, type Pace } from "./pace.ts"
import { childOf, folderOf } from "./paths.ts"
import type { Tree } from "../ports/LocalDisk.ts"
import { textOf } from "../text/utf8.ts"

export interface IgnoreRules {
  readonly ignores: (path: string, isFolder: boolean) => boolean
  /** Whether a folder that is not ignored holds tracked files. Without git, any in a repository is taken to. */
  readonly tracks: (folder: string) => boolean
  /** Whether git itself says that it tracks nothing in a folder, although it tracks other files. */
  readonly isSurelyUntracked: (folder: string) => boolean
  /** The rules for the entries of a folder. */
  readonly inside: (folder: string, entries: ReadonlyArray<FolderEntry>) => Effect.Effect<IgnoreRules>
}

/** One rule file. A path in the tree becomes relative to it by losing `skip` characters and gaining `prefix`. */
interface RuleFile {
  readonly patterns: Ignore
  readonly skip: number
  readonly prefix: string
}

const MAX_RULE_BYTES = 256 * 1024
const MAX_ANCESTORS = 64
const FOLDS_CASE = process.platform === "darwin" || process.platform === "win32"

const noPatterns = (): Ignore => ignore({ ignorecase: FOLDS_CASE, allowRelativePaths: true })

const PRIVATE_USE = 0xe000

/** Git matches bytes, so its `?` is a third of a Chinese character. Each high byte gets a character of its own. */
const asBytes = (text: string): string =>
  text.replace(/\P{ASCII}/gu, (char) =>
    String.fromCharCode(...Array.from(Buffer.from(char), (byte) => PRIVATE_USE + byte)),
  )

const isRepository = (entries: ReadonlyArray<FolderEntry>): boolean => entries.some(({ name }) => name === ".git")

/** A folder's rule files, the strongest first. */
const ruleFilesIn = Effect.fnUntraced(function* (tree: Tree, folder: string, entries: ReadonlyArray<FolderEntry>) {
  const names = entries.some(({ name, type }) => name === ".gitignore" && type === "file") ? [".gitignore"] : []
  if (isRepository(entries)) names.push(".git/info/exclude")
  const found: Array<Ignore> = []
  for (const name of names) {
    const text = yield* tree.read(childOf(folder, name), MAX_RULE_BYTES, textOf)
    if (text) found.push(noPatterns().add(asBytes(text)))
  }
  return found
})

/**
 * The library ignores all that is under a folder which this one file ignores. A deeper file may have brought that folder
 * back, and the walk would not be inside it otherwise.
 */
const reopened = (file: RuleFile, folder: string): RuleFile => {
  const path = asBytes(`${file.prefix}${folder.slice(file.skip)}/`)
  if (folder === "" || !file.patterns.ignores(path)) return file
  const patterns = noPatterns().add(file.patterns)
  return { ...file, patterns: patterns.add(`!/${path.replace(/[\\*?[\]]/g, "\\$&")}`) }
}

const fromRuleFiles = (tree: Tree, files: ReadonlyArray<RuleFile>, inRepository: boolean): IgnoreRules => ({
  ignores: (path, isFolder) => {
    for (const { patterns, skip, prefix } of files) {
      const { ignored, unignored } = patterns.test(asBytes(prefix + path.slice(skip) + (isFolder ? "/" : "")))
      if (ignored || unignored) return ignored
    }
    return false
  },
  tracks: () => inRepository,
  isSurelyUntracked: () => false,
  inside: (folder, entries) =>
    Effect.map(ruleFilesIn(tree, folder, entries), (found) => {
      const own = found.map((patterns) => ({ patterns, skip: childOf(folder, "").length, prefix: "" }))
      const inherited = isRepository(entries) ? [] : files.map((file) => reopened(file, folder))
      return fromRuleFiles(tree, [...own, ...inherited], inRepository || isRepository(entries))
    }),
})

/** The rule files above the tree's root, up to its repository's top. One that ignores the folder itself is left out. */
const inheritedRules = Effect.fnUntraced(function* (tree: Tree, root: FileRef) {
  const names = root.key.split(/[\\/]/).filter(Boolean).slice(-MAX_ANCESTORS)
  const files: Array<RuleFile> = []
  let entries = yield* tree.list("")
  for (let up = 1; up <= names.length && entries && !isRepository(entries); up++) {
    const folder = Array.from({ length: up }, () => "..").join("/")
    const prefix = `${names.slice(-up).join("/")}/`
    entries = yield* tree.list(folder)
    for (const patterns of yield* ruleFilesIn(tree, folder, entries ?? [])) {
      if (!patterns.ignores(asBytes(prefix))) files.push({ patterns, skip: 0, prefix })
    }
  }
  return fromRuleFiles(tree, files, isRepository(entries ?? []))
})

/** Git's index may spell a name in another case or Unicode form than the disk does. */
const spelled = FOLDS_CASE ? (path: string): string => path.normalize().toLowerCase() : (path: string): string => path

const fromGit = Effect.fnUntraced(function* (tree: Tree, listing: GitListing, pace: Pace) {
  const listed = new Set<string>()
  /** For each folder with a listed file in it, whether any of those is tracked. */
  const isTracked = new Map<string, boolean>()
  let tracksAny = false
  yield* eachPaced(listing.files(), pace, ({ path: given, tracked }) => {
    const path = spelled(given)
    listed.add(path)
    tracksAny ||= tracked
    for (let folder = folderOf(path); folder !== ""; folder = folderOf(folder)) {
      const known = isTracked.get(folder)
      if (known === true || known === tracked) break
      isTracked.set(folder, tracked)
    }
  })
  const rules: IgnoreRules = {
    ignores: (path, isFolder) => !listed.has(spelled(path)) && !(isFolder && isTracked.has(spelled(path))),
    tracks: (folder) => isTracked.get(spelled(folder)) === true,
    isSurelyUntracked: (folder) => tracksAny && isTracked.get(spelled(folder)) === false,
    // Git lists a submodule or a nested repository as one entry, and does not look inside.
    inside: (folder, entries) =>
      folder === "" || isTracked.has(spelled(folder))
        ? Effect.succeed(rules)
        : fromRuleFiles(tree, [], true).inside(folder, entries),
  }
  return rules
})

/** Without git's listing, the rule files are read. That also serves a root that is itself ignored, where git lists nothing. */
export const ignoreRulesFor = (
  tree: Tree,
  root: FileRef,
  gitListing: GitListing | undefined,
  pace: Pace,
): Effect.Effect<IgnoreRules> => (gitListing ? fromGit(tree, gitListing, pace) : inheritedRules(tree, root))
