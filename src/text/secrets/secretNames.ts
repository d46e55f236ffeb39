/** What a name says of its value, judged by its words: `dbPassword`, `DB_PASS_2` and `DBPASS` all say the same. */

/** `secret`: any value is one. `maybe`: only a value that looks made by a machine is, as under `cacheKey` or `tokenId`. */
export type Verdict = "secret" | "maybe"

const words = (list: string): Set<string> => new Set(list.trim().split(/\s+/))

/** Every telling name has one of these in it, so a search for them finds all the places worth a closer look. */
export const STEM =
  /pass|pw|psw|psk|secret|token|cred|key|auth|salt|pepper|pin|mnemonic|cookie|jwt|bearer|hmac|mima|_pat\b|密[码碼钥鑰匙]|[秘私][钥鑰]|令牌|口令|凭[证据]|憑證|授权码|パスワード|비밀번호/gi

const SECRET_WORD = new RegExp(
  [
    /passw(?:or)?d(?!less)|passphrase|passcode|secret(?!ar|ion)|credential|apikey|^pwd|(?<!old)pwd$|token$/,
    /(?<!by|com|sur|over|under|tres|low|high|band|render|multi|sub)pass$/,
    /^(?:(?:db|root|admin|user|bind)?pw|psw|pswd|psk|creds?|salt|pepper|mnemonic|bearer|mima|pat|authorization)$/,
    /密[码碼钥鑰匙]|[秘私][钥鑰]|令牌|口令|凭[证据]|憑證|授权码|パスワード|비밀번호/,
  ]
    .map(({ source }) => source)
    .join("|"),
)

/** These make a secret of the `key` or `tokens` that follows, as a word of its own or joined to it. */
const KINDS_OF_KEY = words(`
  api access private priv secret sign signing encrypt encryption enc crypto cipher auth app master license licence account
  client deploy session ssh jwt aes des rsa hmac shared subscription service admin webhook consumer server write refresh`)

/** `PRIMARY_KEY=id` is no secret, where `STRIPE_KEY=…` is. */
const PLAIN_KEYS = words(`
  primary foreign sort partition cache public pub publishable storage row hash range index group routing hot object gpg`)

/** After the telling word, these name something about the secret: `token_url`, `PASSWORD_MIN_LENGTH`. */
const ABOUT = words(`
  url uri endpoint host port file filename path dir name names ref arn type types kind header field param prefix
  length len size min max count limit budget usage cost rounds ttl timeout expiry expires expire expiration lifetime age
  label hint placeholder prompt title text message msg error errors description help regex re pattern policy format mode
  method algorithm alg encoder provider manager class input selector enabled required version env var index
  reset rate scope scopes issuer audience strength column route page authentication helper seconds minutes hours days ms`)
const ABOUT_IN_CHINESE =
  /(?:[码碼钥鑰牌令证据]).{0,40}(?:长度|错误|提示|规则|策略|强度|有效期|过期|文件|路径|类型|地址|格式|登录|学)/

/** Before it, these make a switch, a count, a message or a piece of text of it: `maxTokens`, `eos_token`. */
const NOT_ONE = words(`
  max min num is has use show hide enable allow require persist forgot invalid wrong missing
  bos eos pad unk sep cls mask special next prev page continuation cancellation design first second render`)

/** Of these alone too little is known: `auth: "basic"`, `key="row"`. */
const DOUBTFUL = /^(?:o?auth|tokens|pin|cookie|jwt|hmac)$|keys?$/

const wordsOf = (name: string): Array<string> =>
  Array.from(name.matchAll(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[^\p{ASCII}]+/gu), ([word]) => word.toLowerCase())

const isTelling = (word: string, before = ""): boolean => {
  const kind = /^(.*)(?:keys?|tokens)$/.exec(word)?.[1]
  return SECRET_WORD.test(word) || (kind !== undefined && KINDS_OF_KEY.has(kind || before))
}

export const judgeName = (name: string): Verdict | undefined => {
  const all = wordsOf(name)
  const at = all.findLastIndex((word, index) => isTelling(word, all[index - 1]))
  if (at < 0) {
    if (all.length > 1 && all.at(-1) === "auth" && !NOT_ONE.has(all[0]!)) return "secret"
    if (/(?:^|\W)_auth$|^masterauth$/.test(name)) return "secret"
    return all.some((word) => DOUBTFUL.test(word)) ? "maybe" : undefined
  }
  // Only the last word counts, since `API_KEY_MAIL_SERVICE_PROD` is still a key.
  const isAbout =
    (at < all.length - 1 && ABOUT.has(all.at(-1)!)) || ABOUT_IN_CHINESE.test(name) || /token_?ids?$/i.test(name)
  const isOther = at > 0 && NOT_ONE.has(all[at - 1]!)
  return isAbout || isOther ? "maybe" : "secret"
}

/** Whether a field of a secret, such as `user` or `file`, is no secret itself. */
export const isPlainField = (name: string): boolean => {
  const last = wordsOf(name).at(-1) ?? ""
  return ABOUT.has(last) || /^(?:user|username|login|email|region|external)$/.test(last)
}

/** Whether an environment variable is a key of some service: `STRIPE_KEY`, `KEY_MAPS`, `MAPSKEY`. */
export const isKeyVariable = (name: string): boolean => {
  const all = wordsOf(name)
  return (
    /^[A-Z\d_]+$/.test(name) &&
    all.some((word) => /(?<!mon|tur|hot|hoc|don)key$/.test(word)) &&
    !all.some((word) => PLAIN_KEYS.has(word) || ABOUT.has(word))
  )
}
