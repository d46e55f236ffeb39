/** Keeps credentials out of a map: whole files by name or content, and single values by their key or their shape. */

const SECRET_FILE = new RegExp(
  String.raw`(?:^|/)(?:${[
    String.raw`\.env(?:[._-][^/]*|rc)?|\.dev\.vars|\.flaskenv`,
    String.raw`[._](?:npmrc|yarnrc|pypirc|netrc|pgpass|my\.cnf|htpasswd|git-credentials|s3cfg|boto|dockercfg|vault-token)`,
    String.raw`\.\w+_history|id_(?:rsa|dsa|ecdsa|ed25519)[^/.]*(?:\.(?:pub|bak|old))?|kubeconfig|auth\.json`,
    String.raw`\.?(?:[\w-]+[._-])?(?:credentials?|secrets?)(?:\.\w+)?\.(?:json|ya?ml|toml|ini|xml|txt|csv|properties|conf|cfg|enc)`,
    String.raw`\.?(?:credentials|secrets?)|(?:client_secret|service[-_]?account)[^/]*\.json|\.docker/config\.json|gh/hosts\.yml`,
  ].join("|")})$|\.(?:env|pem|key|p8|p12|pfx|ppk|jks|keystore|kdbx|gpg|ovpn|tfvars|tfstate(?:\.backup)?)$`,
  "i",
)

export const isSecretFile = (path: string): boolean => SECRET_FILE.test(path)

const SECRET_CONTENT = /^\s*(?:-----BEGIN [A-Z ]*PRIVATE KEY|PuTTY-User-Key-File|\{\s*"type":\s*"service_account")/

export const isSecretContent = (head: string): boolean => SECRET_CONTENT.test(head)

const MASK = "[masked]"

const PRIVATE_KEY = /(-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----)([^]*?)(?=-----END |$)/g

const KNOWN_TOKEN = new RegExp(
  String.raw`\b(?:${[
    String.raw`(?:sk|rk)[-_](?=[\w-]{0,80}[\dA-Z])[\w-]{16,}`,
    String.raw`(?:gh[pousr]|github_pat|npm|hf|whsec|dop_v1|shpat)_(?=\w{0,80}\d|[A-Za-z]{30})\w{20,}`,
    String.raw`(?:glpat|xox[a-z]|xapp|pypi)-(?=[\w-]{0,80}[\dA-Z])[\w-]{16,}`,
    String.raw`(?:AKIA|ASIA|LTAI|AKID)[A-Za-z\d]{12,}`,
    String.raw`AIza[\w-]{30,}|SG\.[\w-]{16,}\.[\w-]{16,}`,
    String.raw`eyJ(?<!-eyJ)[\w-]{8,}\.[\w-]{8,}\.[\w-]*`,
  ].join("|")})`,
  "g",
)

/** Each keeps its first group and hides the rest. */
const AFTER_A_MARKER = [
  /(:\/\/[^\s:/@"']{0,100}:)(?![$<{%])[^\s/"']{1,200}(?=@)/g,
  /(:\/\/)[\w-]{24,200}(?=@)/g,
  /(\b(?:Bearer|Basic) )(?=[\w.~+/-]{0,80}[\d=])[\w.~+/=-]{12,}/g,
  /(hooks\.slack\.com\/services\/|\/api\/webhooks\/|\/bot\/v2\/hook\/)[\w/-]+/g,
  /((?:[?&;](?:password|pwd|secret|token|access_token|api_?key|key|sig|AccountKey))=)(?![$<{%])[^\s&;"'`]+/gi,
  /(_key["']?[ \t]{0,40}[:=][ \t]{0,40}["']?)(?=[\w+/-]{0,80}\d)[\w+/=-]{16,}(?![\w(.])/gi,
  /(--(?:password|token|secret|api-key)[ =])(?![$<{%-])[^\s"'`]+/g,
]

const SECRET_WORD = String.raw`(?:pass(?:word|wd|phrase)|pass(?<![a-z]pass)|pwd|secret|token|credentials?|(?:api|access|private|secret|signing|encryption|auth|app|master|license|account|client|deploy|session|ssh|jwt|aes)[_.-]?key|_auth|密码|密钥|令牌|口令)(?:[_-]?(?:key|base|value|hash|id|prod|dev|\d+))?`
const QUOTES = "\"'`"
const QUOTED = String.raw`(?<quote>[${QUOTES}])(?<value>(?:\\.|(?!\k<quote>)[^\\\r\n])+)(?=\k<quote>)`

/** `key = "value"`, with room for a type, or for the comma of `getenv("KEY", "default")`. */
const QUOTED_VALUE = new RegExp(
  String.raw`(?<key>${SECRET_WORD}(?:["']\]?)?(?:[ \t]{0,40}:?[ \t]?&?(?:str|string))?[ \t]{0,40}(?:=>|:=|[:=：]|(?<=[A-Z_]{4}["']),|(?<=") value=)\s{0,40}[brf@]?)${QUOTED}`,
  "gi",
)
/** `key: value`, `<key>value</key>` and a Dockerfile's `ENV KEY value`. */
const BARE_VALUE = new RegExp(
  String.raw`(${SECRET_WORD}["']?[ \t]{0,40}[:=：][ \t]{0,40}|${SECRET_WORD}>(?=[^<\r\n]{1,200}</)|^ENV \w{0,60}?${SECRET_WORD} +)([^\s${QUOTES}<=][^\r\n<]*)`,
  "gim",
)
/** YAML's `key: |`, and Kubernetes' `name:` with its `value:` below. */
const VALUE_BELOW = new RegExp(
  String.raw`(^( {0,40})[\w.-]{0,60}?${SECRET_WORD}: *[|>][+-]?\r?\n)((?:\2 +.*(?:\r?\n|$))+)|(name: ["']?\w{0,60}?${SECRET_WORD}["']?\r?\n +value: )(.+)`,
  "gim",
)

/** A reference, a switch or a version range says where a secret is, or only looks like one. */
const NOT_A_VALUE =
  /^(?:\$[{(]|\$[A-Z_]+\b|\{\{|[{[(]\s*$|[|>][+-]?\s*$|\[masked\]$|[\^~]\d+\.\d|(?:true|false|null|none|read|write)[,;]?\s*$)/i

const maskLines = (text: string): string => text.replace(/\S.*/g, MASK)

/** Keeps the number of lines. In code an unquoted value is an expression, and stays. */
export const maskSecrets = (text: string, isCode: boolean): string => {
  let masked = text.replace(PRIVATE_KEY, (_, begin: string, key: string) => begin + maskLines(key))
  masked = masked.replace(KNOWN_TOKEN, MASK)
  for (const pattern of AFTER_A_MARKER) masked = masked.replace(pattern, `$1${MASK}`)
  masked = masked.replace(QUOTED_VALUE, (whole, key: string, quote: string, value: string) =>
    NOT_A_VALUE.test(value) ? whole : key + quote + MASK,
  )
  if (isCode) return masked
  return masked
    .replace(VALUE_BELOW, (_, key?: string, _indent?: string, block?: string, name?: string) =>
      key === undefined ? name + MASK : key + maskLines(block!),
    )
    .replace(BARE_VALUE, (whole, key: string, value: string) => (NOT_A_VALUE.test(value) ? whole : key + MASK))
}
