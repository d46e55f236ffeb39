/** Valid code that the grammars reject, mostly because it is newer than they are. */
import type { Grammar } from "./grammars.ts"
import { anyOf } from "../text/patterns.ts"

/** A fault on or next to a line that matches is the grammar's. */
export const GAPS: Partial<Record<Grammar, RegExp>> = {
  // `new` of a value, and generic methods.
  go: anyOf("m", /\bnew\(/, /^func \(.*\) \w+\[/),
  // Rust's grammar has too many gaps to list, so it is believed only about plain statements.
  rust: anyOf(
    "m",
    // Generics, attributes and the tokens of macros.
    /[\w:]<|(?<![-= ])>|[#~$]|\bmacro|\b(?:try|str)!/,
    // Bounds, and the words that can stand before an item, a block or a pattern.
    /\b(?:where|dyn|auto|default|safe|unsafe|extern|box|become|do|gen|raw|static|try|yield|move)\b(?![(.])/,
    /\b(?:impl|trait) .*[=(]|\b(?:impl|async|const) (?:const|async|trait|impl|Fn|[|{])|\bconst \w+.* for |\[const\]/,
    /\bsuper let|\): |::\(/,
    // The rest of a struct, and its fields by number.
    /\.\. *(?:\}|$)|[{,] \d+:/,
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
