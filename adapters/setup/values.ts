/** Places in the values of a configuration file. */
import { isDeepStrictEqual } from "node:util"

export type Path = ReadonlyArray<string>

/** What Belay wants in a file: a `value` at `path`, or an `item` in the list there. An `undefined` value is absent. */
export type Entry = { readonly path: Path } & (
  | { readonly value: unknown }
  | { readonly item: unknown; readonly isStale?: boolean }
)

export const isTable = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value)

export const valueAt = (values: unknown, path: Path): unknown =>
  path.reduce((table, key) => (isTable(table) ? table[key] : undefined), values)

/** Parsers differ in the prototypes that they give. */
export const areSame = (a: unknown, b: unknown): boolean => isDeepStrictEqual(structuredClone(a), structuredClone(b))

export const has = (values: unknown, entry: Entry): boolean => {
  const found = valueAt(values, entry.path)
  return "item" in entry
    ? Array.isArray(found) && found.some((item) => areSame(item, entry.item))
    : areSame(found, entry.value)
}

/** Changes a file's text, and leaves its comments and all other values as they are. Each method throws if it cannot. */
export interface Format {
  readonly parse: (text: string) => unknown
  readonly add: (text: string, entry: Entry) => string
  readonly remove: (text: string, entry: Entry) => string
}
