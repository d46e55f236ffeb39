/**
 * `Search` by ripgrep, in two passes: one counts the matches in every file, on all cores, and one fetches the lines of
 * the few that are shown. Files that are not on this machine are searched through `Files` instead.
 */
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { dirname, join } from "node:path"
import { Files } from "../../../ports/Files.ts"
import { Git, type GitService } from "../../../ports/Git.ts"
import { type Matches, NEVER_SEARCHED, Search, type SearchRequest } from "../../../ports/Search.ts"
import * as FilesSearch from "../../memory/FilesSearch.ts"
import { mountOf, revalidate } from "../files/mounts.ts"
import { countLines, listPaths, readLines, type Run } from "./ripgrep.ts"
import { type Scope, scopeOf } from "./scope.ts"

const ONE_FILE: Scope = { flags: [], ignores: () => false }

const MAX_ODD_FILE = "--max-filesize=16M"
/** Two letters of UTF-16, or its line break. */
const WIDE_TEXT = String.raw`(?-u)(?:[ -~]\x00){2}|^\x00|\x00$`
/** A byte that cannot start a character of UTF-8, or a start that nothing continues. */
const NOT_UTF8 = String.raw`(?-u)(?:^|[\x00-\x7f])[\x80-\xc1\xf5-\xff]|[\xc2-\xf4](?:[^\x80-\xbf]|$)`

const runOf = (
  { within, isFile, globs }: SearchRequest,
  flags: ReadonlyArray<string>,
  paths: Run["paths"] = [within],
): Run => ({
  folder: isFile ? dirname(within) : within,
  paths,
  flags: [
    "--hidden",
    ...flags,
    ...[...globs, ...NEVER_SEARCHED.map((name) => `!${name}`)].map((glob) => `--glob=${glob}`),
  ],
})

const matching = ({ pattern, encoding }: SearchRequest): Array<string> => [
  "--crlf",
  `--regexp=${pattern}`,
  ...(encoding ? [`--encoding=${encoding}`] : []),
]

const listFiles = Effect.fnUntraced(function* (request: SearchRequest, scope: Scope) {
  const found = new Set<string>()
  yield* listPaths(runOf(request, ["--files", ...scope.flags]), (key) => found.add(key))
  return found
})

/** NFS and SMB ask the server when a file is opened. On FUSE, ripgrep would stop at the size that a file once had. */
const revalidateFiles = Effect.fnUntraced(function* (request: SearchRequest, scope: Scope) {
  if (mountOf(request.within) !== "fuse") return
  for (const key of yield* listFiles(request, scope)) {
    revalidate(key)
    yield* Effect.yieldNow
  }
})

/** ripgrep knows only the ignore rules, so it passes over files that git tracks in spite of them. */
const countTracked = Effect.fnUntraced(function* (request: SearchRequest, git: GitService) {
  const { within, isFile } = request
  const tracked = new Set((isFile ? [] : yield* git.trackedButIgnored(within)).map((path) => join(within, path)))
  const counts = new Map<string, number>()
  // By their folders, because globs do not apply to a file that is named.
  const folders = [...new Set(Array.from(tracked, dirname))]
  yield* countLines(
    runOf(request, [...matching(request), "--no-ignore", "--max-depth=1"], folders),
    counts.set.bind(counts),
  )
  return [...counts].filter(([key]) => tracked.has(key))
})

const find = Effect.fnUntraced(function* (request: SearchRequest, git: GitService) {
  const { within, globs, isFile, workspace } = request
  const scope = isFile ? ONE_FILE : scopeOf(within, workspace)
  const [counts, unreadable] = [new Map<string, number>(), new Set<string>()]
  const onUnreadable = (key: string): void => void unreadable.add(key)
  yield* revalidateFiles(request, scope)
  const [, allowed, tracked] = yield* Effect.all(
    [
      countLines({ ...runOf(request, [...matching(request), ...scope.flags]), onUnreadable }, counts.set.bind(counts)),
      // To ripgrep a glob overrides the ignore rules, so `*.log` would bring in an ignored log.
      globs.length > 0 && !isFile ? listFiles({ ...request, globs: [] }, scope) : Effect.undefined,
      countTracked(request, git),
    ],
    { concurrency: "unbounded" },
  )
  const isSearched = (key: string): boolean => (allowed?.has(key) ?? true) && !scope.ignores(key)
  return {
    counts: new Map([...[...counts].filter(([key]) => isSearched(key)), ...tracked]),
    unreadable: [...unreadable].filter((key) => !scope.ignores(key)),
    readLines: (keys, context, take) =>
      readLines(runOf(request, [...matching(request), `--context=${context}`], keys), take),
    listSearched: Effect.map(listFiles(request, scope), (keys) => [...keys].filter(isSearched)),
    findWithIgnored: (found) => {
      const flags = [...matching(request), "--no-ignore", "--line-buffered", "--max-count=1"]
      return countLines(runOf(request, flags), (key) => found.add(key))
    },
    findOtherEncodings: (found, notUtf8) => {
      const signs = [WIDE_TEXT, ...(notUtf8 ? [NOT_UTF8] : [])].map((sign) => `--regexp=${sign}`)
      const flags = [...scope.flags, "--files-with-matches", "--text", MAX_ODD_FILE, ...signs]
      return listPaths(runOf(request, flags), (key) => isSearched(key) && found.add(key))
    },
  } satisfies Matches
})

export const layer: Layer.Layer<Search, never, Git> = Layer.effect(
  Search,
  Effect.map(Git, (git) => ({
    find: Effect.fn("Search.find")(function* (request: SearchRequest) {
      const files = yield* Files
      return yield* files.local ? find(request, git) : FilesSearch.find(request)
    }),
  })),
)
