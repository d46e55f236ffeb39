/** Valid code that the grammars reject, mostly because it is newer than they are. */
import type { Grammar } from "./grammars.ts"
import { anyOf, oneOf } from "../text/patterns.ts"

const SCRIPT = oneOf(
  // A bare `&` in JSX: beside a tag, in a line of plain text, or in an attribute.
  /(?<!&)&(?!&).*[<>]|[<>].*(?<!&)&(?!&)|^[\w\s,.']*&[\w\s,.']*$|="[^"]*&/,
  /\baccessor |\bimport (?:defer|source) /,
)
/** As in `f<<T>(value: T) => void>()`. */
const GENERIC_FUNCTION_TYPE = /<<\w+(?: extends|[>,])/
const TYPES = oneOf(/\bexport type \*|\bimport\(|<(?:in|out) |>`/, GENERIC_FUNCTION_TYPE)

/** A fault on or next to a line that matches is the grammar's. */
export const GAPS: Partial<Record<Grammar, RegExp>> = {
  javascript: anyOf("m", SCRIPT),
  typescript: GENERIC_FUNCTION_TYPE,
  tsx: anyOf("m", SCRIPT, TYPES),
  python: anyOf(
    "m",
    // Defaults of type parameters, and lazy imports.
    /^\s*(?:class|def|type) \w+\[|^\s*lazy /,
    // A starred display, a format that starts with `=`, and a line that ends in a dot.
    /[=,] \*[[(]|\{[^{}]*:=[<>^]|\.\s*$/,
  ),
  // `new` of a value, and generic methods.
  go: anyOf("m", /\bnew\(/, /^func \(.*\) \w+\[/),
  rust: anyOf(
    "m",
    /\bsafe (?:fn|static)|\b(?:try|str)!|\bmacro \w|\btrait \w.* = |\bconst (?:trait|\w+.* for )/,
    // Tokens in macros, attributes in odd places, and unusual bounds.
    /[~$]|#\[cfg|\bdyn '|\(\): /,
  ),
  java: anyOf(
    "m",
    // Module imports, and statements before `super(…)`.
    /^import module |\b(?:super|this)\(/,
    // Patterns that are qualified, unnamed or final, and annotated varargs.
    /\b(?:case|instanceof) .*(?:\w\.\w+\(|\b_\b|final )|@\w+ \.\.\./,
  ),
  php: /\bclone\(|\(void\)|\(set\)|\bfinal (?:public|protected|private) (?!function|static)/,
}

/** Files that a grammar cannot be expected to read: Flow's types, and C# with branches chosen at build time. */
export const DIALECTS: Partial<Record<Grammar, RegExp>> = {
  javascript: /@flow\b/,
  "c-sharp": /^[ \t]*#[ \t]*el(?:se|if)\b/m,
}
