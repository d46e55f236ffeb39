/**
 * Empties comments, imports and the bodies of functions, found by indentation, so that the parser has far less to read.
 * Every line keeps its number. It is a guess, which the caller checks by parsing the result.
 */
import type { Grammar } from "./grammars.ts"

const HOLDS_DEFINITIONS =
  /^[^(=]*\b(?:class|interface|struct|enum|record|trait|impl|namespace|mod(?! tests\b)|module|extern)\b/
/** A TypeScript interface is mostly fields, which are not definitions. */
const HOLDS_SCRIPT_DEFINITIONS =
  /^[^(]*\b(?:class|namespace|declare (?:module|global))\b|(?:exports =|export default|\.prototype(?:,| =)|\b(?:methods|computed|watch):) \{$|(?:defineComponent|Vue\.extend)\(\{$/
/** In Kotlin, Swift, Dart and Scala, an annotation with arguments often comes first on the line. */
const NAMES_A_TYPE = /\b(?:class|interface|struct|enum|trait|object|protocol|extension|actor|mixin|given|package)\b/
const CONTINUES_HEADER = /^\s*(?:[{)>]|where\b)/
/** Preprocessor lines and labels sit at the margin, wherever they belong. */
const AT_THE_MARGIN = /^(?:#|\w+:\s*$)/

/** But not one that may be the end of a block comment or of a template string. */
const WHOLE_COMMENT = /^\/\/(?!.*(?:\*\/|`))|^\/\*[^/]*\*\/$/
const WHOLE_IMPORT = /^import [^;]*["'];?$|^import [\w. *]+;$/

const MAX_HEADER_CHARS = 200

const indentOf = (line: string): number => line.search(/\S/)

/** The first line after `row` that is indented no deeper than it. */
const nextAtSameDepth = (lines: ReadonlyArray<string>, row: number): number => {
  const depth = indentOf(lines[row]!)
  let next = row + 1
  for (; next < lines.length; next++) {
    const indent = indentOf(lines[next]!)
    if (indent >= 0 && indent <= depth && !AT_THE_MARGIN.test(lines[next]!)) break
  }
  return next
}

const closes = (lines: ReadonlyArray<string>, row: number, end: number, closer: RegExp): boolean =>
  end < lines.length && indentOf(lines[end]!) === indentOf(lines[row]!) && closer.test(lines[end]!)

/** Each of these empties the body that opens at `row`, if one does, and gives the next row to look at. */
type Fold = (lines: Array<string>, row: number) => number

const foldComment: Fold = (lines, row) => {
  let end = row + 1
  while (end < lines.length && !lines[end]!.includes("*/")) end++
  if (!/^[^/]*\*\/\s*$/.test(lines[end] ?? "")) return end
  lines.fill("", row, end + 1)
  return end + 1
}

const foldBraces =
  (holdsDefinitions: RegExp): Fold =>
  (lines, row) => {
    const line = lines[row]!.trim()
    if (WHOLE_COMMENT.test(line) || WHOLE_IMPORT.test(line)) lines[row] = ""
    if (line.startsWith("/*") && !line.includes("*/")) return foldComment(lines, row)
    if (!line.endsWith("{") || /^(?:\/[/*]|\*)/.test(line) || AT_THE_MARGIN.test(lines[row]!)) return row + 1
    const end = nextAtSameDepth(lines, row)
    if (!closes(lines, row, end, /^\s*\}/)) return row + 1
    let header = row
    const depth = indentOf(lines[row]!)
    while (header > 0 && (CONTINUES_HEADER.test(lines[header]!) || indentOf(lines[header]!) > depth)) header--
    if (holdsDefinitions.test(lines[header]!.slice(0, MAX_HEADER_CHARS).trimEnd())) return row + 1
    // A function that fills its file is a module, and what matters is inside it.
    const isModule = (end - row) * 2 > lines.length && /\bfunction\b|^(?:export|module\.exports)\b/.test(lines[header]!)
    if (isModule) return row + 1
    lines.fill("", row + 1, end)
    return end
  }

const foldRuby: Fold = (lines, row) => {
  if (/^\s*#(?!\{)/.test(lines[row]!)) lines[row] = ""
  if (!/^\s*def .*[^,(\s]\s*$/.test(lines[row]!)) return row + 1
  const end = nextAtSameDepth(lines, row)
  if (!closes(lines, row, end, /^\s*end\b/)) return row + 1
  lines.fill("", row + 1, end)
  return end
}

const foldPython: Fold = (lines, row) => {
  if (!/^\s*(?:async )?def /.test(lines[row]!)) return row + 1
  const colon = /\(\s*$/.test(lines[row]!) ? nextAtSameDepth(lines, row) : row
  if (!/^[^#]*:\s*$/.test(lines[colon] ?? "")) return row + 1
  let end = nextAtSameDepth(lines, colon)
  while (end > colon + 1 && /^(?:#|\s*$)/.test(lines[end - 1]!)) end--
  if (end === colon + 1) return end
  lines.fill("", colon + 1, end)
  lines[end - 1] = `${lines[row]!.slice(0, indentOf(lines[row]!))} pass`
  return end
}

const foldNothing: Fold = (lines) => lines.length

const FOLDS: Partial<Record<Grammar, Fold>> = {
  python: foldPython,
  ruby: foldRuby,
  kotlin: foldBraces(NAMES_A_TYPE),
  swift: foldBraces(NAMES_A_TYPE),
  dart: foldBraces(NAMES_A_TYPE),
  scala: foldBraces(NAMES_A_TYPE),
  lua: foldNothing,
  bash: foldNothing,
  typescript: foldBraces(HOLDS_SCRIPT_DEFINITIONS),
  tsx: foldBraces(HOLDS_SCRIPT_DEFINITIONS),
  javascript: foldBraces(HOLDS_SCRIPT_DEFINITIONS),
}

export const withoutBodies = (text: string, grammar: Grammar): string => {
  const fold = FOLDS[grammar] ?? foldBraces(HOLDS_DEFINITIONS)
  const lines = text.split("\n")
  for (let row = 0; row < lines.length;) row = fold(lines, row)
  return lines.join("\n")
}
