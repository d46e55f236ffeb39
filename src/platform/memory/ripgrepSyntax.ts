/** Reads ripgrep's patterns with JavaScript's means. What cannot be read with the same meaning throws. */

/** To ripgrep a word may be in any script, where JavaScript's `\w` and `\b` know only ASCII. */
const WORD = String.raw`\p{Alphabetic}\p{M}\p{Nd}\p{Pc}`
const WORD_START = `(?<![${WORD}])(?=[${WORD}])`
const WORD_END = `(?<=[${WORD}])(?![${WORD}])`

const OUTSIDE_A_CLASS: Record<string, string> = {
  "\\w": `[${WORD}]`,
  "\\W": `[^${WORD}]`,
  "\\b": `(?:${WORD_START}|${WORD_END})`,
  "\\B": `(?!${WORD_START}|${WORD_END})`,
  "\\<": WORD_START,
  "\\>": WORD_END,
  "\\A": "^",
  "\\z": "$",
  "(?P<": "(?<",
  "]": "\\]",
  "}": "\\}",
}

const INSIDE_A_CLASS: Record<string, string> = {
  "\\w": WORD,
  "[:alnum:]": "0-9A-Za-z",
  "[:alpha:]": "A-Za-z",
  "[:blank:]": " \\t",
  "[:digit:]": "0-9",
  "[:lower:]": "a-z",
  "[:punct:]": "!-/:-@[-`{-~",
  "[:space:]": " \\t-\\r",
  "[:upper:]": "A-Z",
  "[:word:]": "0-9A-Za-z_",
  "[:xdigit:]": "0-9A-Fa-f",
}

const ESCAPE = String.raw`\\[pPxuU]\{[^}]*\}|\\[pP]\w|\\[^]`
const TOKEN = new RegExp(String.raw`${ESCAPE}|\[\^?\]?(?:\[:\w+:\]|\\[^]|[^\]\\])*\]|\(\?P<|\{[\d,]+\}|[\]}]`, "g")
const CLASS_TOKEN = new RegExp(String.raw`${ESCAPE}|\[:\w+:\]|&&|--|~~|[[\]]`, "g")

const translateEscape = (escape: string): string => {
  const [letter, name] = [escape[1]!, escape.slice(2).replace(/[{}]/g, "")]
  // A script's name stands alone in ripgrep, as in `\p{Han}`.
  if (/p/i.test(letter)) return `\\${letter}{${isProperty(name) ? "" : "Script="}${name}}`
  if (/d/i.test(letter)) return letter === "d" ? "\\p{Nd}" : "\\P{Nd}"
  if (name !== "") return `\\u{${name}}`
  return /[a-z\d]/i.test(letter) ? escape : `\\u{${letter.charCodeAt(0).toString(16)}}`
}

const isProperty = (name: string): boolean => {
  try {
    return Boolean(new RegExp(`\\p{${name}}`, "u"))
  } catch {
    return false
  }
}

const translateClass = (members: string): string =>
  members.replace(CLASS_TOKEN, (token) => {
    if (token === "]") return "\\]"
    const translated = INSIDE_A_CLASS[token] ?? (token.startsWith("\\") ? translateEscape(token) : undefined)
    if (translated === undefined) throw new Error(`${token} inside [...] is not supported for these files.`)
    return translated
  })

/** For one line at a time. */
export const toRegExp = (pattern: string): RegExp => {
  const [flags = ""] = /^(?:\(\?[ims]+\))*/.exec(pattern) ?? []
  const source = pattern.slice(flags.length).replace(TOKEN, (token) => {
    if (token.startsWith("[")) return `[${translateClass(token.slice(1, -1))}]`
    return OUTSIDE_A_CLASS[token] ?? (token.startsWith("\\") ? translateEscape(token) : token)
  })
  return new RegExp(source, flags.includes("i") ? "isu" : "su")
}
