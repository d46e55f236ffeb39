/** Belay's values in TOML are whole tables, so they are added at the end and taken out line by line. The parser checks each step. */
import { parse, stringify } from "smol-toml"
import { areSame, type Entry, type Format, isTable, type Path, valueAt } from "./values.ts"

const besides = (values: unknown, [key, ...deeper]: Path): unknown => {
  if (!isTable(values) || key === undefined) return {}
  const { [key]: own, ...others } = values
  const rest = besides(own, deeper)
  return areSame(rest, {}) ? others : { ...others, [key]: rest }
}

const checked = (before: string, after: string, path: Path, wanted: unknown): string => {
  const values = parse(after)
  if (areSame(valueAt(values, path), wanted) && areSame(besides(values, path), besides(parse(before), path)))
    return after
  throw new Error(`${path.join(".")} is not written as a table of its own`)
}

const withoutBlankEnd = (text: string): string =>
  text.slice(0, text.indexOf("\n", text.trimEnd().length) + 1 || Infinity)

const remove = (text: string, { path }: Entry): string => {
  let isInside = false
  const kept = text.split(/(?<=\n)/).flatMap((line) => {
    const header = /^\s*\[\[?([^\]]+)\]\]?\s*(?:#|$)/.exec(line)?.[1]
    if (header !== undefined) isInside = `${header.replace(/[\s"']/g, "")}.`.startsWith(`${path.join(".")}.`)
    return !isInside || /^\s*(?:#|$)/.test(line) ? [line] : []
  })
  return checked(text, withoutBlankEnd(kept.join("")), path, undefined)
}

export const toml: Format = {
  parse,
  remove,
  add: (text, entry) => {
    const { path } = entry
    const value = "value" in entry ? entry.value : [entry.item]
    const rest = valueAt(parse(text), path) === undefined ? text : remove(text, entry)
    const tables = stringify(path.reduceRight((inner, key) => ({ [key]: inner }), value))
    const added = `${rest.trim() === "" ? "" : rest.endsWith("\n") ? "\n" : "\n\n"}${tables.trimEnd()}\n`
    return checked(text, rest + (text.includes("\r\n") ? added.replaceAll("\n", "\r\n") : added), path, value)
  },
}
