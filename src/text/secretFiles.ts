/** Recognises the files that hold credentials. Paths have forward slashes. */
import { oneOf } from "./patterns.ts"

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
)
const SECRET_ENDING = /\.(?:env|pem|key|p8|p12|pfx|ppk|jks|keystore|kdbx|gpg|ovpn|tfvars|tfstate(?:\.backup)?)/
const SECRET_FILE = new RegExp(`(?:^|/)${SECRET_NAME}$|${SECRET_ENDING.source}$`, "i")

export const isSecretFile = (path: string): boolean => SECRET_FILE.test(path)

const SECRET_CONTENT = /^\s*(?:-----BEGIN [A-Z ]*PRIVATE KEY|PuTTY-User-Key-File|\{\s*"type":\s*"service_account")/

export const isSecretContent = (head: string): boolean => SECRET_CONTENT.test(head)
