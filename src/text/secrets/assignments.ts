/** The ways in which languages, formats and prose give a name its value. Sticky patterns start after the name or the sign. */
import { anyOf, oneOf } from "../patterns.ts"

const { raw } = String
const sticky = (...patterns: Array<RegExp | string>): RegExp => anyOf("iy", ...patterns)

const GAP = raw`[ \t]{0,40}`
/** What may close a name: `"name"`, `["name"]`, `("name")`, `**name**`, `name?`. */
const NAME_END = raw`(?:\\?["'\x60][\])]?|\*\*|\]|[$?!](?= ?[:=]))?`
/** `: Optional[str]`, Go's ` string` and ` []byte`, Basic's ` As String`, C's `[32]` and C#'s `{ get; set; }`. */
const TYPE = oneOf(
  / ?: ?[\w&'.?|<>[\], ]{1,60}?(?= =[^=>])|: ?\w{1,20}(?==["'])/,
  / (?:as )?(?:string|\[\]byte|n?varchar2?\(\d{1,5}\)|text)/,
  /\[\w{0,30}\](?: PROGMEM)?/,
  / \{ get;[\w; ]{0,30}\}/,
)
const SIGN = /=>|<-|(?:[:?+]|\|\||\?\?)?=(?![=~])|:(?!:)|[：＝]/
/** In prose: `Password (admin):`. */
const REMARK = /(?: \([\w ]{1,20}\)|（[^）\n]{1,20}）)(?=[:：])/
export const ASSIGNS = sticky(raw`${NAME_END}${oneOf(TYPE, REMARK)}?${GAP}${oneOf(SIGN)}(?:\*\*)?${GAP}`)
export const FALLS_BACK = sticky(
  raw`${NAME_END}${GAP}(?:\|\||\?\?|\?:|(?<=[)\]] )or |\.(?:unwrap_or|orElse|getOrElse)\w{0,5}\()${GAP}`,
)
export const COMPARES = sticky(raw`${NAME_END}${GAP}(?:[=!]==?|\.equals\()${GAP}`)
export const NEXT_ARGUMENT = sticky(/["'],\s{0,40}(?:default ?[=:] ?)?(?=[bru@]?["'`])/)
/** The name is itself a value, and its own comes next: `name: TOKEN` above `value: …`, or `key="token" value="…"`. */
export const PAIRED_VALUE = sticky(
  /["']?,?\s{1,80}["']?(?:default_?)?value["']? ?[:=] ?/,
  /" \{[^{}]{0,300}?\bdefault {0,20}= ?/,
)
export const ELEMENT_TEXT =
  /(?:["']?(?: [\w:]{1,30}="[^"<>]{0,80}"){0,4}>|<\/\w{1,20}>\s{0,80}<(?:value|string)>)\s{0,80}(?:<!\[CDATA\[)?([^<\s][^<\r\n]{0,4000}?)(?:\]\]>)?\s{0,80}<\//dy
/** `password is`, `密码是`, a table's bar, or only space. */
export const LEADS_TO = sticky(
  raw`${NAME_END}(?: (?:is|was|to):? |${GAP}(?:[改设置]{0,2}[是为為成][:：]?|(?<!["'] )\|)${GAP}|[ \t]{1,40})`,
)

export const WORD = /[^\s"'`,;，。；、<）\u4e00-\u9fff]{1,120}/y
export const LONG_WORD_CHARS = 100
export const STRING_PREFIX = /(?:[bruf]{1,2}#?|[@$LN])(?=["'])/y
export const EXPRESSION =
  /(?:await |new |&|\[\])?[a-z_$][\w$]{0,60}(?:(?:\.|::|->)\w{1,60}){0,8}!?[([](?=["'\w)$&{\r\n])(?=.{0,200}[)\]]|\{?$)|(?:process\.env|import\.meta|os|self|this|var|local|config|settings|args|options|req)\.[a-z_]|[([{]/imy
/** Less passes for code in data, where a password may well have a bracket in it. */
export const EXPRESSION_IN_DATA = anyOf(
  "iy",
  /(?:(?:await |new )?[a-z_][\w.:]{0,80})?[([{](?:["'`)\]}]|[ {]?["'\r\n])|\[\w/,
  /(?:process\.env|import\.meta|os|var|local)\.[a-z_]/,
)
/** After ` = `: a line break, or a few words and then a string. */
export const REST_OF_STATEMENT = /(?<= = ?)(?:\s{1,80}|[\w ?|+.-]{1,60} )["']/y
export const STOP_WORD = /^(?:the|an?|it|is|this|that|we|i|you|your|my|see|use|if|when|not|what|why|how)$/i
export const COMMENT = /^\s*(?:\/\/|#|\/?\*|--)|\s(?:\/\/|#) /
export const SETS_A_VARIABLE = /^\s*(?:ENV|ARG|setenv|setx|set(?: -\w+)*|SetEnv) $/
/** Spring's and the shell's `${VARIABLE:-default}`. */
export const DEFAULT_IN_REFERENCE = /\$\{[\w.-]{1,80}:[-=]?(?![-=?+$])([^}\r\n]{1,200})\}/dy
export const OWN_DEFAULT = /:[-=]?(?![-=?+$])([^\s}]{1,200})\}/dy
export const HEREDOC = /<<[<~-]?["']?(\w{1,20})["']?\r?\n([^]{1,4000}?)\n\s{0,40}\1/dy
export const BLOCK_START = /(?:[|>][+-]?)?(?=\r?\n)/y
export const YAML_LEAD = /^(?:- )?(?:([\w.-]{1,80}):(?: +|$))?/
export const NEXT_LINE = /\r?\n( {0,200})([^\r\n]*)/y
