/**
 * The port to a search engine. It finds matches and nothing more: what may be shown, and what must be said about the
 * rest, is decided once for every engine, in src/tools/search. Files go by their keys.
 */
import * as Context from "effect/Context"
import type * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import type { Files } from "./Files.ts"

export class SearchFailed extends Schema.TaggedError<SearchFailed>()("SearchFailed", { detail: Schema.String }) {
  readonly code = "E_SEARCH"
  override get message(): string {
    return this.detail
  }
}

/** Folders that hold a version control system's own data. */
export const NEVER_SEARCHED = [".git", ".hg", ".svn", ".jj"]

export interface SearchRequest {
  /** A regular expression in ripgrep's syntax. */
  readonly pattern: string
  /** The key of a file or folder. A file that is named so is searched even if it is ignored. */
  readonly within: string
  readonly isFile: boolean
  /** The key of the workspace. Outside a repository, ignore rules count from there. */
  readonly workspace: string
  /** As ripgrep reads them, relative to the folder. They never add an ignored file. */
  readonly globs: ReadonlyArray<string>
  readonly encoding: string | undefined
}

export interface FoundLine {
  readonly key: string
  /** From 1. */
  readonly line: number
  readonly bytes: Buffer
  /** The byte at which the first match starts, or `undefined` on a line of context. */
  readonly matchStart: number | undefined
}

/** The first pass of a search, and the ways to learn more. A caller who interrupts one keeps what is in `found`. */
export interface Matches {
  /** How many lines match, for each file that has any and is not ignored. */
  readonly counts: ReadonlyMap<string, number>
  readonly unreadable: ReadonlyArray<string>
  /** Gives `take` the lines of these files, in their order, until it answers false. */
  readonly readLines: (
    keys: ReadonlyArray<string>,
    context: number,
    take: (line: FoundLine) => boolean,
  ) => Effect.Effect<void, SearchFailed>
  readonly listSearched: Effect.Effect<ReadonlyArray<string>, SearchFailed>
  /** Adds the files that match when no ignore rule holds. */
  readonly findWithIgnored: (found: Set<string>) => Effect.Effect<void, SearchFailed>
  /** Adds the searched files that may be UTF-16, and with `notUtf8` also those that are not valid UTF-8. */
  readonly findOtherEncodings: (found: Set<string>, notUtf8: boolean) => Effect.Effect<void, SearchFailed>
}

export class Search extends Context.Service<
  Search,
  { readonly find: (request: SearchRequest) => Effect.Effect<Matches, SearchFailed, Files> }
>()("dsh-belay/ports/Search") {}
