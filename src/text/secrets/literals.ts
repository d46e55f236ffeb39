/** Finds the string literals of a value, in any language's usual syntax, without knowing which language it is. */

/** From `start` up to, but not including, `end`. */
export interface Range {
  readonly start: number
  readonly end: number
}

export interface Literal extends Range {
  /** Where the text goes on after the closing quote. */
  readonly next: number
}

/** What `pattern`, which is sticky, matches at `at`. */
export const matchAt = (pattern: RegExp, text: string, at: number): RegExpExecArray | null => {
  pattern.lastIndex = at
  return pattern.exec(text)
}

const REST_OF_LINE = /[^\r\n]*/y

export const lineEnd = (text: string, at: number): number => at + matchAt(REST_OF_LINE, text, at)![0].length

const OPENING_QUOTE = /"""|'''|\\?["']|[`“‘「]/y
const CLOSING: Record<string, string> = { "“": "”", "‘": "’", "「": "」" }
/** How far a string that is still open at the end of its line may run on. */
const MAX_RUNNING_CHARS = 4000

/** The content of the string that opens at `at`. A backslash or a doubled quote does not end it. */
export const literalAt = (text: string, at: number): Literal | undefined => {
  const opening = matchAt(OPENING_QUOTE, text, at)?.[0]
  if (!opening) return undefined
  const quote = CLOSING[opening] ?? opening
  const start = at + opening.length
  const closedAt = (end: number): Literal => ({ start, end, next: end + quote.length })
  let end = start
  for (; end < text.length && (quote.length === 3 || !"\r\n".includes(text[end]!)); end++) {
    if (text.startsWith(quote, end)) {
      if (end === start || quote.length > 1 || text[end + 1] !== quote) return closedAt(end)
      end++
    } else if (text[end] === "\\") end++
    else if (text[end] === opening) return undefined
  }
  end = Math.min(end, text.length)
  // It must start like a value, since a quote that seems to open a string may as well close one.
  const first = text.slice(start, end)
  if (quote.length < 3 && !/^[\w[+/$!@#%*-]/.test(first) && (first !== "" || quote !== "`")) return undefined
  const below = text.slice(end, end + MAX_RUNNING_CHARS).indexOf(quote)
  return below < 0 ? { start, end, next: end } : closedAt(end + below)
}

const MAX_EXPRESSION_CHARS = 4000
const LOOK_BACK = 40

/** What stands before a literal that says where a value is, or how to treat it: `getenv("NAME")`, `headers["name"]`. */
const LOOKUP = new RegExp(
  String.raw`(?:[\w)\]]\[|[=!]=\s?|\b(?:(?:get|lookup|require|read|fetch|must)?_?env\w*!?|get(?:_?(?:string|property|item|param|header|attribute|element|value|secret|config|option|setting|pass|cookie)\w*)?|fetch|var|config|header|cookie|param|query\w*|property|require|import|open|read\w*|load\w*|path|file|input|prompt|ask|split|join|replace|(?:starts|ends)_?with|includes|[lr]?strip|trim\w*|expect|t)\(\s*)$`,
  "i",
)
const NAMES_A_FIELD = /["'`]\s?(?::(?!:)|=>)/y
const STARTS_A_FUNCTION = /\)\s?(?:=>|->|\{)|=> ?\{|(?:function|func|lambda|class)\b|\/\/ |# /y
const GOES_ON = /\s{1,80}(?:\|\||\?\?|\?:|[+.?:](?=[ \w"'])|or )/y

/**
 * The literals that may be the value of the expression at `from`, and where it ends: `[]byte("a")`, `env("NAME", "a")`,
 * `{ user: "a" }` and `x ?? "a"` each have the one `a`.
 */
export const literalsIn = (text: string, from: number): { literals: Array<Range>; end: number } => {
  const literals: Array<Range> = []
  let [at, depth, lastSign, skipped] = [from, 0, "=", 0]
  for (; at < text.length && at - from - skipped < MAX_EXPRESSION_CHARS; at++) {
    const char = text[at]!
    if (`"'\``.includes(char) || text.startsWith('\\"', at)) {
      // In `&'static` and `it's` the quote opens nothing; in `b'…'` it does.
      const before = text.slice(Math.max(from, at - LOOK_BACK), at)
      if (/(?:\w{3}|[&<])$/.test(before)) break
      const literal = literalAt(text, at)
      if (!literal) break
      const isField = depth > 0 && lastSign !== "?" && matchAt(NAMES_A_FIELD, text, literal.end) !== null
      if (!isField && !LOOKUP.test(before)) literals.push(literal)
      skipped += literal.next - at
      at = literal.next - 1
    } else if (!/\w/.test(text[at - 1] ?? "") || char === ")") {
      if (matchAt(STARTS_A_FUNCTION, text, at)) break
    }
    if ("([{".includes(char)) depth++
    else if (")]}".includes(char) && --depth < 0) break
    else if (depth === 0 && ",;".includes(char)) break
    else if (depth === 0 && char === "\n" && !"=|?+\\".includes(lastSign) && !matchAt(GOES_ON, text, at)) break
    // The next attribute of a tag, or the next variable of a command.
    else if (depth === 0 && char === "=" && /\w/.test(lastSign) && text[at + 1] !== "=") break
    if (char > " ") lastSign = char
  }
  return { literals, end: at }
}
