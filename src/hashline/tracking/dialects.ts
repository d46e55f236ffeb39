/** Which whitespace means nothing, for each dialect that the table of languages names. */
import { firstOf, quoted, type Scanner, type Token } from "./scanners.ts"
import { type DialectName, languageOf } from "../../text/languages.ts"

export interface Dialect {
  /** Whether indentation is part of a line's meaning. */
  readonly indented: boolean
  /** Whether the spaces between these two characters mean something. Several still mean what one does. */
  readonly separates: (before: number, after: number) => boolean
  /** Text whose whitespace is all its own. An unclosed one runs as far as it could. */
  readonly literal: Scanner
  /** Text in which a quote opens nothing. */
  readonly comment: Scanner
  /** The characters that can start either. */
  readonly openers: string
}

const DOUBLE = quoted(/"/, /[^"\\\n]+|\\(?:\r\n|[^])/, /"/)
const SINGLE = quoted(/'/, /[^'\\\n]+|\\(?:\r\n|[^])/, /'/)
const LONG_DOUBLE = quoted(/"/, /[^"\\]+|\\[^]/, /"/)
const LONG_SINGLE = quoted(/'/, /[^'\\]+|\\[^]/, /'/)
const TRIPLE = firstOf(quoted(/"""/, /[^"\\]+|\\[^]|"(?!"")/, /"""/), quoted(/'{3}/, /[^'\\]+|\\[^]|'(?!'')/, /'{3}/))
const CHARACTER = /'(?:[^'\\\n]|\\[^\n]|[\x80-\xff]{2,4})'/
const BACKTICKS = /`[^`]*`?/
const TEMPLATE = quoted(/`/, /[^`\\$]+|\\[^]|\$\{[^`{}]*(?:(?:`[^`]*`|\{[^{}]*\})[^`{}]*){0,32}\}|\$/, /`/)
const REGEXP =
  /(?<=(?:^|[\n(,=:[!&|?{};>]|return)[ \t]{0,80})\/(?![*/])(?:[^/\\[\n]|\\.|\[(?:[^\]\\\n]|\\.){0,200}\]){1,500}\//
const RUST_RAW = /(?<=\bb?r)(?<hashes>#{0,255})"[^]*?(?:"\k<hashes>|$)/
const CPP_RAW = /(?<=R)"(?<fence>[^(\s]{0,16})\([^]*?(?:\)\k<fence>"|$)/
const VERBATIM = quoted(/(?<=@\$?)"/, /[^"]+|""/, /"/)
const HEREDOC = /<<(?:<[ \t]*|[-~])?["'`]?(?<label>[A-Za-z_]\w{0,255})[^]*?(?:\n[ \t]*\k<label>\b|$)/
const SHELL_HEREDOC = /<<-?[ \t]*["'\\]?(?<word>[A-Za-z_][\w-]{0,255})[^]*?(?:\n\t*\k<word>\b|$)/
const PERCENT = /%[qQwWirsx]?(?:\([^)]*\)?|\{[^}]*\}?|\[[^\]]*\]?)/
const OUTSIDE_PHP = /\?>[^]*?(?:<\?|$)/
const LONG_BRACKETS = /\[(?<level>={0,255})\[[^]*?(?:\]\k<level>\]|$)/
/** `#define F (x)` is not `#define F(x)`. */
const MACRO_HEAD = /#[ \t]*define[ \t]+\w+[ \t]?/

const SLASH_COMMENT = /\/\/[^\n]*|\/\*[^]*?(?:\*\/|$)/
const HASH_COMMENT = /(?<=^|\s)#[^\n]*/
const DASH_COMMENT = /--(?!\[=*\[)[^\n]*/

const isWord = (code: number): boolean => code > 127 || /[\w$@#\\]/.test(String.fromCharCode(code))
const WORD = Array.from({ length: 256 }, (_, code) => isWord(code))
const JOINED_OPERATORS = "++ -- && || == != <= >= << >> // /* */ ** -> <- => :: := .. ?? ?. += -= *= /= %= &= |= ^="
const pairOf = (before: number, after: number): number => before * 256 + after
const OPERATORS = new Set(JOINED_OPERATORS.split(" ").map((pair) => pairOf(pair.charCodeAt(0), pair.charCodeAt(1))))

const betweenTokens = (before: number, after: number): boolean =>
  (WORD[before]! && WORD[after]!) || OPERATORS.has(pairOf(before, after))

const everywhere = (): boolean => true

const oneOf = (characters: string, code: number): boolean => characters.includes(String.fromCharCode(code))

const code = (...literals: Array<Token>): Dialect => ({
  indented: false,
  separates: betweenTokens,
  literal: firstOf(...literals),
  comment: firstOf(SLASH_COMMENT),
  openers: "\"'`/#<%?[-",
})

const script = (comment: Token, ...literals: Array<Token>): Dialect => ({
  ...code(...literals),
  comment: firstOf(comment),
})

const DIALECTS: Record<DialectName, Dialect> = {
  javascript: code(DOUBLE, SINGLE, TEMPLATE, REGEXP),
  json: code(DOUBLE, SINGLE),
  c: code(CPP_RAW, DOUBLE, CHARACTER, MACRO_HEAD),
  java: code(TRIPLE, DOUBLE, SINGLE),
  csharp: code(TRIPLE, VERBATIM, DOUBLE, CHARACTER),
  go: code(DOUBLE, CHARACTER, BACKTICKS),
  rust: code(RUST_RAW, LONG_DOUBLE, CHARACTER),
  php: script(firstOf(SLASH_COMMENT, HASH_COMMENT), LONG_DOUBLE, LONG_SINGLE, HEREDOC, OUTSIDE_PHP),
  python: { ...script(/#[^\n]*/, TRIPLE, DOUBLE, SINGLE), indented: true },
  toml: script(HASH_COMMENT, TRIPLE, DOUBLE, SINGLE),
  lua: script(DASH_COMMENT, DOUBLE, SINGLE, LONG_BRACKETS),
  swift: { ...code(TRIPLE, DOUBLE), separates: everywhere },
  ruby: { ...script(HASH_COMMENT, LONG_DOUBLE, LONG_SINGLE, HEREDOC, PERCENT, REGEXP), separates: everywhere },
  shell: { ...script(HASH_COMMENT, LONG_DOUBLE, /'[^']*'?/, SHELL_HEREDOC), separates: everywhere },
  css: { ...code(DOUBLE, SINGLE), separates: (before, after) => !oneOf("{};,:", before) && !oneOf("{};,", after) },
}

export const dialectOf = (path: string): Dialect | undefined => {
  const { dialect } = languageOf(path)
  return dialect && DIALECTS[dialect]
}
