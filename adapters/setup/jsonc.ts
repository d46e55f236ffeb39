import {
  applyEdits,
  createScanner,
  findNodeAtLocation,
  modify,
  type Node,
  parse,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from "jsonc-parser"
import { areSame, type Format, isTable, valueAt } from "./values.ts"

const parseValues = (text: string): unknown => {
  const errors: Array<ParseError> = []
  const values: unknown = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true }) ?? {}
  const [first] = errors
  if (first)
    throw new Error(`${printParseErrorCode(first.error)} in line ${text.slice(0, first.offset).split("\n").length}`)
  if (!isTable(values)) throw new Error("It is not a JSON object")
  return values
}

const commaAfter = (text: string, node: Node | undefined): number | undefined => {
  if (!node) return undefined
  const scanner = createScanner(text, true)
  scanner.setPosition(node.offset + node.length)
  scanner.scan()
  return text[scanner.getTokenOffset()] === "," ? scanner.getTokenOffset() : undefined
}

/** Takes out a member and one comma, and then any parent left empty. The library would take the comments around it too. */
const without = (text: string, path: ReadonlyArray<string | number>): string => {
  const value = findNodeAtLocation(parseTree(text)!, [...path])!
  const member = value.parent!.type === "property" ? value.parent! : value
  const { children: siblings = [], offset, length } = member.parent!
  const end = member.offset + member.length
  const rest = text.slice(offset + 1, member.offset) + text.slice(end, offset + length - 1)
  if (path.length > 1 && /^[\s,]*$/.test(rest)) return without(text, path.slice(0, -1))
  const comma = commaAfter(text, member) ?? commaAfter(text, siblings[siblings.indexOf(member) - 1])
  const before = text.slice(0, member.offset).trimEnd()
  // What follows must not end up on the line of a comment.
  const start = /\/\/.*$/.test(before) && !/^,?\r?\n/.test(text.slice(end)) ? member.offset : before.length
  const cuts = [{ offset: start, length: end - start }, ...(comma === undefined ? [] : [{ offset: comma, length: 1 }])]
  return applyEdits(
    text,
    cuts.map((cut) => ({ ...cut, content: "" })),
  )
}

export const jsonc: Format = {
  parse: parseValues,
  add: (text, entry) => {
    const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  "
    const formattingOptions = { insertSpaces: !indent.includes("\t"), tabSize: indent.length }
    const [path, value] = "item" in entry ? [[...entry.path, -1], entry.item] : [[...entry.path], entry.value]
    const object = parseTree(text) ? text : `${text}${text.trim() && "\n"}{}\n`
    return applyEdits(object, modify(object, path, value, { formattingOptions }))
  },
  remove: (text, entry) => {
    const found = valueAt(parseValues(text), entry.path)
    return without(
      text,
      "item" in entry
        ? [...entry.path, (found as Array<unknown>).findIndex((item) => areSame(item, entry.item))]
        : entry.path,
    )
  },
}
