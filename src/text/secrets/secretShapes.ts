/** Secrets that their own shape, or a marker just before them, gives away. Every look ahead or behind is bounded. */
import { oneOf } from "../patterns.ts"

const { raw } = String

export const MASK = "[masked]"

export const maskLines = (text: string): string => text.replace(/\S.*/g, MASK)

const PRIVATE_KEY = /(-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----)([^]*?)(?=-----END |$)/g

/** The lookaheads ask for a digit or a capital, which an ordinary name with the same prefix lacks. */
const KNOWN_TOKEN = new RegExp(
  raw`\b${oneOf(
    /(?:sk|rk)[-_](?=[\w-]{0,80}[\dA-Z])[\w-]{16,}/,
    /(?:gh[pousr]|github_pat|npm|hf|whsec|dop_v1|shpat)_(?=\w{0,80}\d|[A-Za-z]{30})\w{20,}/,
    /(?:glpat|xox[a-z]|xapp|pypi)-(?=[\w-]{0,80}[\dA-Z])[\w-]{16,}/,
    /(?:AKIA|ASIA|LTAI|AKID)[A-Za-z\d]{12,}/,
    /AIza[\w-]{30,}|SG\.[\w-]{16,}\.[\w-]{16,}/,
    /(?:gsk|xai|pplx|r8|tvly|dckr_pat|lin_api|ntn|sbp|hvs|GOCSPX|ya29)[-_.](?=[\w-]{0,80}\d)[\w-]{24,}|AGE-SECRET-KEY-1\w+/,
    // Telegram's and Zhipu's.
    /\d{8,10}:AA[\w-]{30,}|[\da-f]{32}\.[A-Za-z\d]{16}\b/,
    // The start of one, in text that was cut short.
    /(?:sk-|[sr]k_(?:live|test)_|gh[pousr]_|github_pat_|glpat-|xox[a-z]-|hf_|AKIA|ASIA|LTAI|AKID|AIza|eyJ)[\w.-]{1,200}(?=…)/,
    /eyJ(?<!-eyJ)[\w-]{8,}\.[\w-]{8,}\.[\w-]*/,
  )}`,
  "g",
)

/** `$NAME`, `<name>`, `{name}` and `%s` are filled in later; `%40` is an encoded character. */
const NO_PLACEHOLDER = raw`(?![<{]|\$(?:[{(]|[A-Z_]+\b)|%(?![\dA-Fa-f]{2}))`
const WORD = raw`${NO_PLACEHOLDER}[^\s"'\x60]+`

/** What comes just before a secret, and the secret. */
const after = (marker: RegExp | string, secret: RegExp | string, flags = "gi"): RegExp =>
  new RegExp(`(${oneOf(marker)})${oneOf(secret)}`, flags)

const AFTER_A_MARKER = [
  // URLs, where digits and a slash after the colon are a port; then Go's `user:password@tcp(host)`.
  after(/:\/\/[^\s:/@"']{0,100}:/, raw`${NO_PLACEHOLDER}(?!\d{1,5}/)[^\s"'/]{1,200}(?:/[\w+/=]{1,200})?(?=[@…])`, "g"),
  after(/:\/\//, /[\w-]{24,200}(?=@)/),
  after(/\w:/, raw`${NO_PLACEHOLDER}[^\s"':]{1,100}(?=@(?:tcp|unix)\()`),
  after(/hooks\.slack\.com\/services\/|\/api\/webhooks\/|\/bot\/v2\/hook\//, /[\w/-]+/),
  // Query strings and connection strings.
  after(
    oneOf(
      /[?&;](?:password|pwd|secret|token|access_token|api_?key|key|sig|signature|AccountKey)=/,
      /(?:password|pwd)=(?<=(?:["']|=[^\s,]{1,100} )\w{3,8}=)/,
    ),
    raw`${NO_PLACEHOLDER}[^\s&;"'\x60]+`,
  ),
  after(/\b(?:Bearer|Basic) |Authorization: [Tt]oken /, /(?=[\w.~+/-]{0,80}[\d=])[\w.~+/=-]{12,}/, "g"),
  // SQL.
  after(/identified (?:with \w{1,40} )?by ["']/, WORD),
  // Command lines.
  after(
    /\bsshpass -p ?["']?|\b(?:docker|helm registry) login [^\r\n]{0,100}?(?<= )-p ["']?|\bredis-cli [^\r\n]{0,100}?(?<= )-a ["']?/,
    WORD,
    "g",
  ),
  after(
    /\bmysql\w{0,5} [^\r\n]{0,100}?(?<= )-p|\bcurl [^\r\n]{0,100}?(?<= )(?:-u|--user) ["']?[\w.@-]{1,60}:/,
    WORD,
    "g",
  ),
]

export const maskByShape = (text: string): string =>
  AFTER_A_MARKER.reduce(
    (masked, pattern) => masked.replace(pattern, `$1${MASK}`),
    text.replace(PRIVATE_KEY, (_, opening: string, key: string) => opening + maskLines(key)).replace(KNOWN_TOKEN, MASK),
  )
