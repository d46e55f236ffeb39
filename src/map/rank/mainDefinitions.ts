/** Picks the definitions that say the most about a file, and orders them. */
import type { Definition } from "../../syntax/Outlines.ts"
import type { Query } from "./query.ts"
import { termsOfText } from "../index/TermCounter.ts"
import { termOf } from "../index/terms.ts"

/** A query may name a short function of a very large file, so nearly all are kept. */
const MAX_DEFINITIONS = 5000
const MAX_HOLDERS = 20

const KIND_WORTH: Record<string, number> = {
  class: 1.5,
  struct: 1.5,
  trait: 1.5,
  interface: 0.5,
  type: 0.5,
  variable: -1,
  property: -1,
  prototype: -0.5,
}
const PRIVATE_OR_ROUTINE = /^[_#]|^(?:constructor|initialize)$/
const PRIVATE_OR_ROUTINE_WORTH = -1.5

export const ownName = ({ name }: Pick<Definition, "name">): string => name.slice(name.lastIndexOf(".") + 1)

/** Long and public definitions say the most about a file. */
const worthOf = (definition: Definition): number =>
  Math.log(2 + definition.end - definition.line) +
  (KIND_WORTH[definition.kind] ?? 0) +
  (PRIVATE_OR_ROUTINE.test(ownName(definition)) ? PRIVATE_OR_ROUTINE_WORTH : 0)

/** Drops the tests, and all that is defined inside them. */
export const withoutTests = (all: ReadonlyArray<Definition>): Array<Definition> => {
  let testsEnd = 0
  return all.filter(({ kind, line, end }) => {
    if (kind === "test") testsEnd = Math.max(testsEnd, end)
    return line > testsEnd
  })
}

/** Drops the blocks that only hold other definitions, and the modules that they add to each name. */
export const mainDefinitions = (all: ReadonlyArray<Definition>): Array<Definition> => {
  const isHolder = ({ kind }: Definition, at: number): boolean =>
    kind === "namespace" || (kind === "module" && /^(?:module|class)$/.test(all[at + 1]?.kind ?? ""))
  const innermostFirst = all
    .filter(isHolder)
    .map(({ name }) => `${name}.`)
    .slice(0, MAX_HOLDERS)
    .reverse()
  const byName = new Map<string, Definition>()
  all.forEach((definition, at) => {
    if (definition.kind === "impl" || isHolder(definition, at)) return
    const holder = innermostFirst.find((prefix) => definition.name.startsWith(prefix)) ?? ""
    const name = definition.name.slice(holder.length)
    const overload = byName.get(name)
    if (!overload || worthOf(definition) > worthOf(overload)) byName.set(name, { ...definition, name })
  })
  return [...byName.values()].sort((a, b) => worthOf(b) - worthOf(a)).slice(0, MAX_DEFINITIONS)
}

/** How many of the query's words are in the definition's own name. */
export const termsInName = (definition: Pick<Definition, "name">, query: Query): number =>
  termsOfText(ownName(definition)).filter((packed) => query.has(termOf(packed))).length

export const matchingFirst = (definitions: ReadonlyArray<Definition>, query: Query): Array<Definition> =>
  definitions
    .map((definition) => ({ definition, matches: termsInName(definition, query) }))
    .sort((a, b) => b.matches - a.matches)
    .map(({ definition }) => definition)
