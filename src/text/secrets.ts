/**
 * Masks credentials in text, by their shape or by the name that they are given. The bounds on repetitions keep a file
 * from stalling a pattern.
 */
import { anyOf, oneOf } from "./patterns.ts"

const { raw } = String
const MASK = "[masked]"

const PRIVATE_KEY = /(-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----)([^]*?)(?=-----END |$)/g

/** The lookaheads ask for a digit or a capital, which an ordinary name with the same prefix lacks. */
const KNOWN_TOKEN = new RegExp(
  raw`\b${oneOf(
    /(?:sk|rk)[-_](?=[\w-]{0,80}[\dA-Z])[\w-]{16,}/,
    /(?:gh[pousr]|github_pat|npm|hf|whsec|dop_v1|shpat)_(?=\w{0,80}\d|[A-Za-z]{30})\w{20,}/,
    /(?:glpat|xox[a-z]|xapp|pypi)-(?=[\w-]{0,80}[\dA-Z])[\w-]{16,}/,
    /(?:AKIA|ASIA|LTAI|AKID)[A-Za-z\d]{12,}/,
    /AIza[\w-]{30,}|SG\.[\w-]{16,}\.[\w-]{16,}/,
    /eyJ(?<!-eyJ)[\w-]{8,}\.[\w-]{8,}\.[\w-]*/,
  )}`,
  "g",
)

/** How the name of a secret ends. */
const NAME =
  oneOf(
    /pass(?:words?|wd|phrase)|pass(?<![a-z]pass)|pwd|secret|token|credentials?|_auth|[_.-]salt/,
    /authorization(?<![\w-]authorization)/,
    /(?:api|access|private|secret|signing|encryption|auth|app|master|license|account|client|deploy)[_.-]?keys?/,
    /(?:session|ssh|jwt|aes)[_.-]?key|(?:api|access|secret) key/,
    /密码|[密秘私]钥|令牌|口令/,
  ) + raw`(?:[_-]?(?:key|base|value|data|hash|id|prod(?:uction)?|dev|test|staging|live|admin|root|\d{1,9}))?`

const HAS_NAME = new RegExp(NAME, "i")

const GAP = raw`[ \t]{0,40}`
const QUOTE = "[\"'`]"
/** What may close a name: `"name"`, `["name"]`, `("name")` or `**name**`. */
const NAME_END = raw`(?:["'][\])]?|\*\*)?`
/** `$NAME`, `<name>`, `{name}` and `%s` are filled in later; `%40` is an encoded character. */
const NO_PLACEHOLDER = raw`(?![<{]|\$(?:[{(]|[A-Z_]+\b)|%(?![\dA-Fa-f]{2}))`
const WORD = raw`${NO_PLACEHOLDER}[^\s"'\x60]+`
const WORD_WITH_DIGIT = raw`(?=[!-~]{0,80}\d)[\w!@#%^&*+/=-]{4,200}(?![!-~])`

/** What comes just before a secret, and the secret. */
const after = (marker: RegExp | string, secret: RegExp | string, flags = "gi"): RegExp =>
  new RegExp(`(${oneOf(marker)})${oneOf(secret)}`, flags)

const AFTER_A_MARKER = [
  // URLs, where digits and a slash after the colon are a port; then Go's `user:password@tcp(host)`.
  after(/:\/\/[^\s:/@"']{0,100}:/, raw`${NO_PLACEHOLDER}(?!\d{1,5}/)[^\s"'/]{1,200}(?:/[\w+/=]{1,200})?(?=@)`, "g"),
  after(/:\/\//, /[\w-]{24,200}(?=@)/),
  after(/\w:/, raw`${NO_PLACEHOLDER}[^\s"':]{1,100}(?=@(?:tcp|unix)\()`),
  after(/hooks\.slack\.com\/services\/|\/api\/webhooks\/|\/bot\/v2\/hook\//, /[\w/-]+/),
  // Query strings and connection strings.
  after(
    oneOf(
      /[?&;](?:password|pwd|secret|token|access_token|api_?key|key|sig|AccountKey)=/,
      /(?:password|pwd)=(?<=(?:["']|=[^\s,]{1,100} )\w{3,8}=)/,
    ),
    raw`${NO_PLACEHOLDER}[^\s&;"'\x60]+`,
  ),
  after(/\b(?:Bearer|Basic) |Authorization: [Tt]oken /, /(?=[\w.~+/-]{0,80}[\d=])[\w.~+/=-]{12,}/, "g"),
  // SQL.
  after(/identified by ["']/, WORD),
  // Any `_KEY` whose value looks random.
  after(raw`_key["']?${GAP}[:=]${GAP}["']?`, /(?=[\w+/-]{0,80}\d)[\w+/=-]{16,}(?![\w(.])/),
  // Command lines.
  after(/--(?:password|token|secret|api-key)(?:[ =]|["'], ?["'])|requirepass /, `(?!-)${WORD}`),
  after(
    /\bmysql\w{0,5} [^\r\n]{0,100}?(?<= )-p|\bcurl [^\r\n]{0,100}?(?<= )(?:-u|--user) ["']?[\w.@-]{1,60}:/,
    WORD,
    "g",
  ),
]

const AFTER_A_NAME = [
  // The default in `${NAME:-default}`, and JSON inside a string.
  after(raw`\$\{[\w.-]{0,60}?${NAME}:[-=]?`, /(?![-=?+$])[^\s}]{1,200}(?=\})/),
  after(raw`${NAME}\\": ?\\"`, raw`${NO_PLACEHOLDER}[^\s"\\]+`),
  // A comment or a table more often describes a name than gives its value.
  after(raw`^${GAP}(?://|#|\*).{0,80}?${NAME}${GAP}[:：=]${GAP}|\| ?${NAME}${GAP}\|${GAP}`, WORD_WITH_DIGIT, "gim"),
]

/** `: Optional[str]`, Go's ` string`, C's `[32]` and C#'s `{ get; set; }`. */
const TYPE = oneOf(/ ?: ?[\w&'.?|[\] ]{1,40}(?==)/, / string/, /\[\w{0,30}\]/, / \{ get;[\w; ]{0,30}\}/)
const GIVES = oneOf(
  /=>|[:?]?=|[:：]/,
  // A fallback: `env.NAME || "value"`, `getenv("NAME", "value")`.
  /\|\||\?\?|(?<=[)\]] )or/,
  /(?<=[A-Z_]{4}["']),(?!\s{0,40}"\w{1,40}":)(?: default=)?/,
  /(?<=") value=/,
)
const ASSIGNED = raw`${NAME}${NAME_END}${TYPE}?${GAP}${GIVES}\s{0,40}`

/** On one line. A backslash or a doubled quote does not end it. */
const STRING = raw`(?<quote>${QUOTE})(?!\k<quote>{2})(?<value>(?:\\.|\k<quote>{2}|(?!\k<quote>)[^\\\r\n])+)(?=\k<quote>)`
const QUOTED_VALUE = new RegExp(
  `(?<key>${oneOf(
    raw`${ASSIGNED}(?:\(\s{0,40})?[bruf@]?`,
    raw`(?:\b(?:set|with)\w{0,30}?|\.)${NAME}\(`,
    // With no sign between them, a quote may as well close a string as open one.
    raw`(?:#define \w{0,60}?${NAME}|password)[ \t]{1,40}(?=["']\w[^\s"']{0,200}["'])`,
  )})${STRING}`,
  "gi",
)
/** Only after `=`: what follows `class Token:` is a docstring. */
const LONG_STRING = new RegExp(raw`(${NAME}${NAME_END}${TYPE}?${GAP}=${GAP}(?:"""|'''))([^]*?)(?="""|'''|$)`, "gi")
/** A string that does not close on its first line. It must start like a value, since a quote may as well close one. */
const RUNNING_STRING = new RegExp(
  raw`(${ASSIGNED}${QUOTE})((?=(?:\w{4}|\[masked\])[^"'\x60\r\n]*$|(?<== \x60)$)[^"'\x60]{1,4000})`,
  "gim",
)
const LIST_OF_STRINGS = new RegExp(raw`(${NAME}["']?${GAP}[:=]${GAP}\[)(\s{0,40}["'][^\]]{1,2000})`, "gi")

/** `name: value` and a Dockerfile's `ENV NAME value`, up to the end of the line or a closing tag. */
const BARE_VALUE = new RegExp(
  raw`(${NAME}${NAME_END}${GAP}(?:[:?]?=|[:：])${GAP}|^ENV \w{0,60}?${NAME} +)([^\s"'\x60<=](?:(?!</)[^\r\n])*)`,
  "gim",
)
const XML_VALUE = new RegExp(
  raw`(${NAME}>(?<!</[\w:.-]{1,80}>)\s{0,80}(?:<!\[CDATA\[)?)([^<\s][^<\r\n]{0,400}?)(?=(?:\]\]>)?\s{0,80}</)`,
  "gi",
)
/** Kubernetes' `name:` with its `value:` below. */
const NAMED_ABOVE = new RegExp(raw`(name: ["']?\w{0,60}?${NAME}["']?\r?\n +value: )(.+)`, "gi")
const YAML_KEY = raw`^(?<indent> {0,40})[\w.-]{0,60}?${NAME}: *`
/** `name: |` with the lines below it, and `name:` with lines below that are not keys. */
const YAML_BLOCKS = [
  new RegExp(raw`(${YAML_KEY}[|>][+-]?\r?\n)((?:\k<indent> +.*(?:\r?\n|$))+)`, "gim"),
  new RegExp(raw`(${YAML_KEY}\r?\n)((?:\k<indent>(?: {1,40}|- )(?![ #])(?!.*:(?:\s|$)).+(?:\r?\n|$))+)`, "gim"),
]

const NOT_A_VALUE = anyOf(
  "i",
  // A reference says where a secret is.
  /^(?:\$[{(]|\$[A-Z_]+\b|\{\{)/,
  // The value is further on.
  /^(?:[{[(]|[|>][+-]?)\s*$/,
  // A switch, a permission or a version range.
  /^(?:true|false|null|none|read|write)[,;]?\s*$|^[\^~]\d+\.\d/,
  // The code between two strings, as in `"token: " + token + "."`.
  /^(?: \+|[,)]) /,
  /^\[masked\]$|^\[["']\[masked\]/,
)
/** Spring's and the shell's `${VARIABLE:-default}`. */
const DEFAULT_IN_REFERENCE = /(?<=^\$\{[\w.-]{1,80}:[-=]?)(?![-=?+$])[^}]+/

const maskValue = (value: string): string =>
  NOT_A_VALUE.test(value) ? value.replace(DEFAULT_IN_REFERENCE, MASK) : MASK
const maskLines = (text: string): string => text.replace(/\S.*/g, MASK)
const maskStrings = (text: string): string => text.replace(/(["']).*?\1/g, `$1${MASK}$1`)

/** Keeps the number of lines. In code an unquoted value is an expression, and stays. */
export const maskSecrets = (text: string, isCode: boolean): string => {
  let masked = text
  /** The pattern's first group stays, and its second is the secret. */
  const hide = (pattern: RegExp, mask: (secret: string) => string): void => {
    masked = masked.replace(pattern, (_, key: string, secret: string) => key + mask(secret))
  }
  hide(PRIVATE_KEY, maskLines)
  masked = masked.replace(KNOWN_TOKEN, MASK)
  for (const pattern of AFTER_A_MARKER) masked = masked.replace(pattern, `$1${MASK}`)
  // Most texts name no secret, and one search for a name is cheaper than all that follow.
  if (!HAS_NAME.test(masked)) return masked
  for (const pattern of AFTER_A_NAME) masked = masked.replace(pattern, `$1${MASK}`)
  hide(LONG_STRING, maskLines)
  hide(RUNNING_STRING, maskLines)
  hide(LIST_OF_STRINGS, maskStrings)
  masked = masked.replace(
    QUOTED_VALUE,
    (_, key: string, quote: string, value: string) => key + quote + maskValue(value),
  )
  if (isCode) return masked
  for (const pattern of YAML_BLOCKS)
    masked = masked.replace(pattern, (_, key: string, _indent: string, block: string) => key + maskLines(block))
  for (const pattern of [NAMED_ABOVE, XML_VALUE, BARE_VALUE]) hide(pattern, maskValue)
  return masked
}
