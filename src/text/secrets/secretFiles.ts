/** Recognises the files that hold credentials. */
import { oneOf } from "../patterns.ts"

const SECRET_NAME = oneOf(
  /\.env(?:[._-][^/]*|rc)?|\.dev\.vars|\.flaskenv/,
  /[._](?:npmrc|yarnrc|pypirc|netrc|pgpass|my\.cnf|htpasswd|git-credentials|s3cfg|boto|dockercfg|vault-token)/,
  /\.\w+_history/,
  /id_(?:rsa|dsa|ecdsa|ed25519)[^/.]*(?:\.(?:pub|bak|old))?/,
  // Only as data: `secrets.ts` is code about secrets.
  /\.?(?:[\w-]+[._-])?(?:credentials?|secrets?)(?:\.\w+)?\.(?:json|ya?ml|toml|ini|xml|txt|csv|properties|conf|cfg|enc)/,
  /\.?(?:credentials|secrets?)/,
  /(?:client_secret|service[-_]?account)[^/]*\.json/,
  /kubeconfig|auth\.json|\.docker\/config\.json|gh\/hosts\.yml/,
  /\.(?:ssh|gnupg)\/[^/]+|\.kube\/config|\.?secrets\/(?!licen[cs]e|readme|\w*file$)[^/.]+(?:\.txt)?/,
  /(?:[\w-]+[._-])?(?:passwords?|token|api[_-]?keys?)\.txt|token\.json|\.(?:token|password|api[_-]?key)/,
)
const SECRET_ENDING = /\.(?:env|pem|key|p8|p12|pfx|ppk|jks|keystore|kdbx|gpg|ovpn|tfvars|tfstate(?:\.backup)?)/
const SECRET_FILE = new RegExp(`(?:^|/)${SECRET_NAME}$|${SECRET_ENDING.source}$`, "i")

export const isSecretFile = (path: string): boolean => SECRET_FILE.test(path.replaceAll("\\", "/"))

const SECRET_CONTENT = /^\s*(?:-----BEGIN [A-Z ]*PRIVATE KEY|PuTTY-User-Key-File|\{\s*"type":\s*"service_account")/

export const isSecretContent = (head: string): boolean => SECRET_CONTENT.test(head)

const HEAD_BYTES = 256
/** The first line of a key's body, after a line break or its escape in JSON. Code about keys has only the marker. */
const KEY_BODY = /^PRIVATE KEY[A-Z ]*-----(?:\s|\\[nr])+(?:[\w+/]{40}|Proc-Type|Version)/

/** Whether a file is a secret file by its name or its start, or has a private key anywhere in it. */
export const holdsSecrets = (path: string, bytes: Buffer): boolean => {
  const textAt = (at: number): string => bytes.toString("utf8", at, at + HEAD_BYTES)
  if (isSecretFile(path) || isSecretContent(textAt(0))) return true
  for (let at = bytes.indexOf("PRIVATE KEY"); at >= 0; at = bytes.indexOf("PRIVATE KEY", at + 1)) {
    if (KEY_BODY.test(textAt(at))) return true
  }
  return false
}
