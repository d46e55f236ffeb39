/** `Search` through `Files` alone, for files in memory or on another machine. Only git's ignore rules hold. */
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { isUtf8 } from "node:buffer"
import { createContext, Script } from "node:vm"
import { type FileError, Files } from "../../ports/Files.ts"
import { describeCause } from "../../ports/Refusal.ts"
import {
  type FoundLine,
  type Matches,
  NEVER_SEARCHED,
  Search,
  SearchFailed,
  type SearchRequest,
} from "../../ports/Search.ts"
import { utf16Mark } from "../../text/contentKind.ts"
import { asBuffer } from "../../text/Document.ts"
import { textOf } from "../../text/utf8.ts"
import { filesTree } from "../../walk/filesTree.ts"
import { type IgnoreRules, ignoreRulesFor } from "../../walk/ignoreRules.ts"
import { makePace } from "../../walk/pace.ts"
import { toPathFilter } from "../../walk/pathFilter.ts"
import { walkFiles } from "../../walk/walkFiles.ts"
import { toRegExp } from "./ripgrepSyntax.ts"

const MAX_FILE_BYTES = 16 * 1024 * 1024
const MAX_MS_PER_FILE = 1000

const failure = (cause: unknown): SearchFailed =>
  new SearchFailed({ detail: `${describeCause(cause)}\nFix that and search again.` })

const attempt = <A>(run: () => A): Effect.Effect<A, SearchFailed> => Effect.try({ try: run, catch: failure })

/** Gives the character at which each line matches, or -1. A JavaScript pattern can backtrack for ever, and only `vm` can stop it. */
const makeMatcher = (pattern: string): ((lines: Array<string>) => Array<number>) => {
  const regExp = toRegExp(pattern)
  const [script, context] = [new Script("run()"), createContext({})]
  return (lines) => {
    context.run = () => lines.map((line) => line.search(regExp))
    try {
      return script.runInContext(context, { timeout: MAX_MS_PER_FILE })
    } catch {
      throw new Error("The pattern takes too long on one file. Avoid a repeat inside a repeat, such as (a+)+.")
    }
  }
}

/** In UTF-8 if the encoding is given or marked, and otherwise as they are. */
const transcoded = (raw: Buffer, given: string | undefined): Buffer => {
  const encoding = utf16Mark(raw) ?? given
  if (encoding) return Buffer.from(new TextDecoder(encoding).decode(raw))
  return raw.toString("latin1", 0, 3) === "\xef\xbb\xbf" ? raw.subarray(3) : raw
}

const linesOf = (text: string): Array<string> => (text === "" ? [] : text.replace(/\r?\n$/, "").split(/\r?\n/))

export const find = Effect.fnUntraced(function* ({ pattern, within, isFile, globs, encoding }: SearchRequest) {
  const files = yield* Files
  const [matchLines, isIncluded] = yield* attempt(() => [makeMatcher(pattern), toPathFilter(globs)] as const)
  const root = yield* Effect.mapError(files.resolve(within), failure)
  const [tree, pace] = [filesTree(files, root), makePace()]
  const unreadable = new Set<string>()
  const keyOf = (path: string): string => `${within.replace(/\/$/, "")}/${path}`

  const listKeys = Effect.fnUntraced(function* (rules: IgnoreRules | undefined) {
    const { files: paths, unreadableFolders } = yield* walkFiles(tree, rules, NEVER_SEARCHED, pace)
    if (rules) for (const folder of unreadableFolders) unreadable.add(keyOf(folder))
    return paths.filter(isIncluded).map(keyOf)
  })

  /** A file that `Files` withholds is as good as absent. */
  const skip = (key: string, { reason }: FileError): Effect.Effect<undefined> => {
    if (reason === "Io" || reason === "TooLarge") unreadable.add(key)
    return Effect.undefined
  }

  const scan = Effect.fnUntraced(function* (key: string) {
    yield* pace
    const read = Effect.flatMap(files.resolve(key), (file) => files.read(file, MAX_FILE_BYTES))
    const raw = yield* Effect.catch(read, (error) => skip(key, error))
    return yield* attempt(() => {
      const bytes = transcoded(asBuffer(raw ?? Buffer.of()), encoding)
      const lines = linesOf(textOf(bytes))
      const starts = matchLines(lines)
      return { bytes, lines, starts, count: starts.filter((start) => start >= 0).length }
    })
  })

  const scanEach = (keys: Array<string>, use: (key: string, bytes: Buffer, count: number) => void) =>
    Effect.forEach(keys, (key) => Effect.map(scan(key), ({ bytes, count }) => use(key, bytes, count)), {
      concurrency: tree.concurrency,
      discard: true,
    })

  const readLines = Effect.fnUntraced(function* (
    keys: Iterable<string>,
    context: number,
    take: (line: FoundLine) => boolean,
  ) {
    for (const key of keys) {
      const { bytes, lines, starts } = yield* scan(key)
      // Latin-1 keeps every byte, so the caller can tell a line that is not UTF-8.
      const rawLines = linesOf(bytes.toString("latin1"))
      const isShown = new Uint8Array(lines.length)
      starts.forEach((start, at) => start >= 0 && isShown.fill(1, Math.max(0, at - context), at + context + 1))
      for (let at = isShown.indexOf(1); at >= 0; at = isShown.indexOf(1, at + 1)) {
        const matchStart = starts[at]! < 0 ? undefined : Buffer.byteLength(lines[at]!.slice(0, starts[at]))
        if (!take({ key, line: at + 1, bytes: Buffer.from(rawLines[at]!, "latin1"), matchStart })) return
      }
    }
  })

  const searched = isFile ? [within] : yield* listKeys(yield* ignoreRulesFor(tree, root, undefined, pace))
  const counts = new Map<string, number>()
  const [withNul, notValid] = [[], []] as [Array<string>, Array<string>]
  yield* scanEach(searched, (key, bytes, count) => {
    if (count > 0) counts.set(key, count)
    if (bytes.includes(0)) withNul.push(key)
    else if (!isUtf8(bytes)) notValid.push(key)
  })
  return {
    counts,
    unreadable: [...unreadable],
    readLines,
    listSearched: Effect.succeed(searched),
    findWithIgnored: Effect.fnUntraced(function* (found) {
      const done = new Set(searched)
      const ignored = (yield* listKeys(undefined)).filter((key) => !done.has(key))
      yield* scanEach(ignored, (key, _bytes, count) => count > 0 && found.add(key))
    }),
    findOtherEncodings: (found, notUtf8) =>
      Effect.sync(() => [...withNul, ...(notUtf8 ? notValid : [])].forEach((key) => found.add(key))),
  } satisfies Matches
})

export const layer: Layer.Layer<Search> = Layer.succeed(Search, { find: Effect.fn("Search.find")(find) })
