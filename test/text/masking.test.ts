import { expect, it } from "vitest"
import { holdsSecrets, isSecretFile } from "../../src/text/secrets/secretFiles.ts"
import { maskConversation, maskSecrets } from "../../src/text/secrets/secrets.ts"

const lines = (text) =>
  text
    .trim()
    .split("\n")
    .map((line) => line.replaceAll("⏎", "\n").replaceAll("ˋ", "`").replaceAll("＄", "$"))

/** Made up and model-labelled. `@@` is the secret, and `⏎` a line break. */
const SECRETS = {
  code: lines(String.raw`
var jwtSecret = []byte("@@")
password: SecretStr = SecretStr("@@")
let api_key = String::from("@@");
let token: Option<String> = Some("@@".to_string());
private static final char[] KEYSTORE_PASS = "@@".toCharArray();
byte[] signingKey = Encoding.UTF8.GetBytes("@@");
const hmacKey = Buffer.from('@@', 'hex')
val dbPwd = System.getenv("DB_PWD") ?: "@@"
ENV.fetch("SMTP_PASSWORD", "@@")
$config['mailPassword2'] = '@@';
my $dbpasswd = '@@';
db_pass <- "@@"
(def api-token "@@")
config :app, secret_key_base: "@@"
Dim adminPassword As String = "@@"
NSString *const kClientSecret = @"@@";
static const char wifiPsk[] PROGMEM = "@@";
requests.get(url, auth=("bob", "@@"))
new NetworkCredential("bob", "@@")
props.put("ssl.keystore.password", "@@");
PASSWORDS = {⏎  "alice": "@@",⏎  "bob": "@@",⏎}
const tokenForGithub = isCi ? "@@" : "@@"
secret = base64.b64decode(b"@@")
if (password === "@@") login()
<Map apiKey="@@" zoom="3" />
数据库密码 = "@@"
String mima = "@@";
const OPENAIAPIKEY =⏎  "@@"
API_SECRET = "@@" \⏎  "@@"
client = Client(user="bob", passphrase="@@")
builder.withAccessToken("@@")
var secretKey []byte = []byte(ˋ@@ˋ)
$ftpPass = ConvertTo-SecureString "@@" -AsPlainText
std::string db_password{"@@"};
user, password = "bob", "@@"
accessKeyId: "@@",
GITHUB_PAT = "@@"
private_key = <<~PEM⏎  @@⏎PEM`),
  data: lines(String.raw`
      - API_KEY_OPENAI=@@
      - DBPASS=@@
MYSQL_ROOT_PASSWORD_OLD: @@
export PGPASSWORD=@@
export GITHUBTOKEN="@@"
STRIPE_KEY=@@
spring.datasource.password=@@
rootpw = @@
"authTokenStaging": "@@",
{"name": "SMTP_PASS", "value": "@@"}
<add key="StripeSecretLive" value="@@" />
<string name="maps_api_key">@@</string>
<key>ClientSecret</key>⏎<string>@@</string>
<name>fs.s3.secret.key</name>⏎<value>@@</value>
variable "db_password" {⏎  type = string⏎  default = "@@"⏎}
ARG NPM_TOKEN_READ=@@
ENV REDIS_PASS @@
set -gx VAULT_TOKEN @@
run --db-password @@ --port 1
sshpass -p @@ ssh host
docker login -u bob -p @@
//registry.example.test/:_authToken=@@
wpa_passphrase=@@
api_tokens: [@@, @@]
tls_private_key: >-⏎  @@⏎  @@
管理员密码：@@
接口密钥 = @@
資料庫密碼: @@
ALTER ROLE app WITH PASSWORD '@@';
secrets:⏎  stripe: @@
密码（测试）：@@
requirepass @@
X-Api-Key: @@
$env:AZURE_CLIENT_SECRET = '@@'
connection: Server=db;Uid=sa;Pwd=@@;`),
}

const HARMLESS = {
  code: lines(String.raw`
const token = await fetchToken(user)
password = os.environ["DB_PASSWORD"]
apiKey := os.Getenv("API_KEY")
let secret = env::var("APP_SECRET").expect("not set");
const token = request.headers.get("authorization")
password = getpass("Password: ")
const tokenUrl = "https://example.test/oauth/token"
PASSWORD_MIN_LENGTH = 12
const passwordLabel = "Your password"
tokenizer = load("bert-base")
eos_token = "</s>"
max_tokens = 4096
const author = "Ada Lovelace"
const STORAGE_KEY = "theme"
<li key="first" className="row">
primary_key = "id"
const keyboard = "dvorak"
passenger = "Ada"
compass = "north"
secretary = "Ada"
fetch(url, { credentials: "include" })
interface Login { password: string; token?: string }
def login(user: str, password: str) -> None:
const onToken = (token) => { log("got one") }
raise InvalidTokenError("The token has expired")
fields = ["password", "email"]
const kind = isSecret ? "secret" : "plain"
headers.Authorization = ˋBearer ＄{token}ˋ
token = line.split(" ")[1]
TOKEN_PLUS = "+"
password = ""
密码提示 = "至少八位"
print("Enter password: ", end="")
const mapping = "one to many"`),
  data: lines(String.raw`
POSTGRES_PASSWORD_FILE: /run/secrets/db
token: ＄{{ secrets.GITHUB_TOKEN }}
password: "{{ vault_db_password }}"
API_KEY=$API_KEY
secretName: tls-cert
token_type: bearer
ACCESS_TOKEN_TTL=3600
persist-credentials: false
secrets: inherit
key: npm-cache-linux
"keywords": ["token", "password"],
"author": "Ada Lovelace",
"passport": "^0.7.0",
"js-tokens": "^4.0.0",
PasswordAuthentication no
proxy_pass http://backend;
ssl_certificate_key /etc/ssl/site.key;
PRIMARY_KEY=id
password_policy: strict
bypass: cache
Reset your password in the settings.
The token is sent with each request.
## Secrets and keys
密码长度：8
请输入密码后登录
password = var.db_password
Password: !Ref DbPassword
api_key: <your key here>
<label>Password</label>
auth: basic
input_tokens: 1200
TOKEN=$(cat token.txt)`),
}

const cases = (byKind) => Object.entries(byKind).flatMap(([kind, forms]) => forms.map((form) => [kind, form]))

it.each(cases(SECRETS))("masks the secret in the %s %j, in a file and in a conversation", (kind, form) => {
  for (const value of ["swordfish", "Zq81xWv7Lm29Tr55Yb03"]) {
    const text = form.replaceAll("@@", value)
    const masked = maskSecrets(text, kind === "code")
    expect(masked).not.toContain(value)
    expect(masked.split("\n")).toHaveLength(text.split("\n").length)
    expect(maskSecrets(masked, kind === "code")).toBe(masked)
    expect(maskConversation(text)).not.toContain(value)
  }
})

it.each(cases(HARMLESS))("leaves the %s %j as it is", (kind, text) => {
  expect(maskSecrets(text, kind === "code")).toBe(text)
})

it.each([
  "Log in with password @@ and look",
  "my API key is @@, use it",
  "Set DB_PASS=@@ and run the tests",
  "The token: @@ has expired",
  "数据库密码是@@，帮我连一下",
  "把密码改成 @@ 再试",
  "密码@@登录不了",
])("masks only the secret in the request %j", (form) => {
  expect(maskConversation(form.replace("@@", "hunter22"))).toBe(form.replace("@@", "[masked]"))
})

it.each([
  "Fix the password reset page",
  "Why is the token refreshed twice?",
  "The token: it expires",
  "修复密码登录的问题",
])("leaves the request %j as it is", (text) => expect(maskConversation(text)).toBe(text))

it("masks what is left of a secret in text that was cut short", () => {
  expect(maskConversation("Try sk-0a1b2c…")).toBe("Try [masked]…")
  expect(maskConversation("Use postgres://app:swordf…")).toBe("Use postgres://app:[masked]…")
})

it("masks a string of many megabytes", () => {
  expect(maskSecrets(`token = "${"ab\\n".repeat(2_500_000)}"`, true)).toBe('token = "[masked]"')
})

it("knows a secret file by a Windows path, by its folder, and by a key anywhere in it", () => {
  const secret = [String.raw`C:\app\.env`, "/home/a/.kube/config", "secrets/db_password", "api_key.txt"]
  expect(secret.filter(isSecretFile)).toEqual(secret)
  expect(["secrets/index.ts", "src/token.ts", "tokens.json"].filter(isSecretFile)).toEqual([])
  const marker = ["-----BEGIN", "PRIVATE KEY-----"].join(" ")
  expect(holdsSecrets("a.json", Buffer.from(`{"id": 1, "key": "${marker}\\n${"QUJD".repeat(16)}"}`))).toBe(true)
  expect(holdsSecrets("a.ts", Buffer.from(`const start = "${marker}"`))).toBe(false)
})
