/** Valid code that the grammars reject, mostly because it is newer than they are. */
import type { Grammar } from "./grammars.ts"

const anyOf = (...patterns: Array<RegExp>): RegExp => new RegExp(patterns.map(({ source }) => source).join("|"), "m")

const SCRIPT = anyOf(
  /(?<!&)&(?!&).*[<>]|[<>].*(?<!&)&(?!&)|^[\w\s,.']*&[\w\s,.']*$|="[^"]*&/,
  /\baccessor |\bimport (?:defer|source) /,
)
const TYPES = anyOf(/\bexport type \*|\bimport\(|<(?:in|out) |<<\w+(?: extends|[>,])|>`/)

/** A fault on or next to a line that matches is the grammar's. */
export const GAPS: Partial<Record<Grammar, RegExp>> = {
  javascript: SCRIPT,
  typescript: /<<\w+(?: extends|[>,])/,
  tsx: anyOf(SCRIPT, TYPES),
  python: anyOf(/^\s*(?:class|def|type) \w+\[|^\s*lazy |[=,] \*[[(]|\{[^{}]*:=[<>^]/, /\.\s*$/),
  go: anyOf(/\bnew\(/, /^func \(.*\) \w+\[/),
  rust: anyOf(
    /\bsafe (?:fn|static)|\b(?:try|str)!|\bmacro \w|\btrait \w.* = |\bconst (?:trait|\w+.* for )/,
    /[~$]|#\[cfg|\bdyn '|\(\): /,
  ),
  java: anyOf(/^import module |\b(?:super|this)\(|\b(?:case|instanceof) .*(?:\w\.\w+\(|\b_\b|final )/, /@\w+ \.\.\./),
  php: anyOf(/\bclone\(|\(void\)|\(set\)|\bfinal (?:public|protected|private) (?!function|static)/),
}

/** Files that a grammar cannot be expected to read: Flow's types, and C# with branches chosen at build time. */
export const DIALECTS: Partial<Record<Grammar, RegExp>> = {
  javascript: /@flow\b/,
  "c-sharp": /^[ \t]*#[ \t]*el(?:se|if)\b/m,
}
