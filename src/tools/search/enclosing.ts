/** Finds the definition that each hit is in. It parses only so much, and only for a moment: hits past that go without. */
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import { Files } from "../../ports/Files.ts"
import { hasGrammar, hasHeadings } from "../../syntax/grammars.ts"
import { type Definition, Outlines } from "../../syntax/Outlines.ts"
import { mayHaveTestCases } from "../../syntax/titles.ts"
import { textOf } from "../../text/utf8.ts"
import { briefly } from "./gaps.ts"
import type { Hit } from "./search.ts"

/** A search with more matches is a survey or a rename, where the names would cost more than they tell. */
const MAX_MATCHES = 80
const MAX_FILES = 24
const MAX_BYTES = 1024 * 1024
const TIME_LIMIT_MS = 2000

/** The innermost one. A hit on a definition's first row says where it is by itself. */
const around = (definitions: ReadonlyArray<Definition>, hit: Hit): Hit["within"] => {
  const found = definitions.findLast(({ start, end }) => start <= hit.line && hit.line <= end)
  return found && found.line !== hit.line ? { name: found.name, start: found.start, end: found.end } : undefined
}

export const withEnclosing = Effect.fnUntraced(function* (hits: ReadonlyArray<Hit>) {
  const matches = hits.filter(({ isContext }) => !isContext)
  // A program may have put together only the services that a search cannot do without.
  const outlines = Option.getOrUndefined(yield* Effect.serviceOption(Outlines))
  if (!outlines || matches.length > MAX_MATCHES) return hits
  const files = yield* Files
  const keys = [...new Set(matches.map(({ path }) => path))].filter((key) => hasGrammar(key) || hasHeadings(key))
  const byKey = new Map<string, ReadonlyArray<Definition> | undefined>()
  let room = MAX_BYTES
  const outline = Effect.fnUntraced(function* (key: string) {
    const bytes = yield* files.read(yield* files.resolve(key), room)
    room -= bytes.length
    const text = textOf(bytes)
    // An overview is several times faster, but has no titles.
    const hasTitles = hasHeadings(key) || mayHaveTestCases(text)
    byKey.set(key, yield* hasTitles ? outlines.definitions(key, text) : outlines.overview(key, text))
  })
  const parsing = Effect.forEach(keys.slice(0, MAX_FILES), (key) => Effect.ignore(outline(key)), { discard: true })
  if (keys.length > 0) yield* briefly(parsing, TIME_LIMIT_MS)
  return hits.map((hit): Hit => {
    const within = hit.isContext ? undefined : around(byKey.get(hit.path) ?? [], hit)
    return within ? { ...hit, within } : hit
  })
})
