import { execFileSync } from "node:child_process"
import { existsSync, rmSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { describe, expect, it } from "vitest"
import * as MemoryFiles from "../../src/platform/memory/MemoryFiles.ts"
import { maskSecrets } from "../../src/text/secrets/secrets.ts"
import { git, mapOnce, openMap, pathsOf } from "./support.ts"

const VALUE = "Zq81xWv7Lm29Tr55Yb03"
const KEY_START = ["-----BEGIN", "RSA PRIVATE KEY-----"].join(" ")

describe("secrets", () => {
  it("leaves out files that hold credentials, by name or content, but not code about them", async () => {
    const names =
      ".env .env.local a/prod.env .npmrc id_ed25519 tls.pem credentials.json k8s/db-secret.yaml a.tfvars".split(" ")
    const files = { ...Object.fromEntries(names.map((name) => [name, VALUE])), deploy: `${KEY_START}\n${VALUE}` }
    const result = await mapOnce(MemoryFiles.make({ ...files, "secrets.ts": "a()", "env.py": "a()" }), { query: VALUE })
    expect(pathsOf(result).sort()).toEqual(["env.py", "secrets.ts"])
    expect(result.value).toMatchObject({ matches: 0, coverage: { dropped: { secret: 10 } } })
  })

  it.each([
    ["config.yaml", `db:\n  password: ${VALUE}`],
    ["config.yaml", `secret_key: |\n  ${VALUE}\nport: 1`],
    ["compose.yaml", `    - STRIPE_KEY=${VALUE}`],
    ["pod.yaml", `- name: DB_PASSWORD\n  value: ${VALUE}`],
    ["config.json", `{"apiKey": "${VALUE}"}`],
    ["config.toml", `url = "postgres://admin:${VALUE}@db/shop"`],
    ["package.json", `{"description": "Try sk-${VALUE}"}`],
    ["Dockerfile", `ENV API_TOKEN ${VALUE}`],
    ["pom.xml", `<password>${VALUE}</password>`],
    ["README.md", `密码：${VALUE}`],
    ["README.md", `curl -H "Authorization: Bearer ${VALUE}"`],
    ["a.ts", `const clientSecret: string =\n  '${VALUE}'`],
    ["a.ts", `const key = \`${KEY_START}\n${VALUE}\n`],
    ["a.go", `token := "${VALUE}"`],
    ["a.py", `os.getenv("DB_PASSWORD", "${VALUE}")`],
    ["a.py", `OPENAI_KEY = "${VALUE}"`],
    ["a.py", `connect("ghp_${VALUE}${VALUE}")`],
    ["a.php", `['db_pass' => '${VALUE}']`],
  ])("masks the value in %s: %j", async (path, text) => {
    const result = await mapOnce(MemoryFiles.make({ [path]: text }), { preview_lines: 9 })
    expect(result.text).toContain("[masked]")
    expect(JSON.stringify(result)).not.toContain(VALUE)
  })

  it.each([
    "password:\n  @@",
    "api_keys:\n  - @@\n  - @@\nport: 1",
    '"apiKeys": ["@@",\n "@@"]',
    "password: ${DB_PASSWORD:@@}",
    "password: ${DB:-@@}",
    "url: mysql://root:${DB_PASSWORD:-@@}@db",
    "url: postgres://admin:a/@@@db/shop",
    "url: postgres://admin:%40@@@db/shop",
    "source: root:@@@tcp(db:3306)/shop",
    "password: 'it''@@'",
    "password: a<@@",
    'password = """\n@@\n"""',
    "PASSWORD ?= @@",
    "PASSWORD := @@",
    "PASSWORD_ADMIN=@@",
    "client-key-data: @@",
    "storePassword '@@'",
    "<password>\n  @@\n</password>",
    "<password><![CDATA[@@]]></password>",
    "mysql -uroot -p@@",
    "redis-server --requirepass @@",
    "curl -u admin:@@ https://example.com",
    "curl -H 'Authorization: token @@'",
    "CREATE USER a IDENTIFIED BY '@@';",
    "**密码**：@@",
    "秘钥：@@",
    "| 密码 | @@ |",
    "API Key: @@",
    "url: postgres://app:$@@@db/main",
    'SIGNING_KEY="@@\n@@"\nPORT=1',
    "const secret = `\n@@\n`",
    "password = '@@",
  ])("masks the value in the config or prose %j, and keeps its lines", (form) => {
    for (const text of [form, form.replaceAll("\n", "\r\n")]) {
      const masked = maskSecrets(text.replaceAll("@@", VALUE), false)
      expect(masked).toContain("[masked]")
      expect(masked).not.toContain(VALUE)
      expect(masked.split("\n")).toHaveLength(form.split("\n").length)
    }
  })

  it.each([
    'secret = process.env.JWT_SECRET || "@@"',
    "key = os.environ.get('SECRET_KEY') or '@@'",
    'os.getenv("API_KEY", default="@@")',
    'SECRET_KEY = (\n  "@@"\n)',
    'SECRET_KEY = """@@"""',
    'password: Optional[str] = u"@@"',
    'const API_KEY: &\'static str = "@@";',
    'public string Password { get; set; } = "@@";',
    'char password[] = "@@";',
    '#define WIFI_PASSWORD "@@"',
    'source.setPassword("@@");',
    "define('AUTH_SALT', '@@');",
    'open("Server=db; Password=@@;")',
    'open("host=db password=@@ port=1")',
    'run(["--password", "@@"])',
    String.raw`post("{\"password\":\"@@\"}")`,
    "# 密码：@@",
  ])("masks the value in the code %j, and nothing else", (form) => {
    expect(maskSecrets(form.replace("@@", VALUE), true)).toBe(form.replace("@@", "[masked]"))
  })

  it("masks a quoted value of any length", () => {
    expect(maskSecrets(`secret = "${VALUE.repeat(5000)}"`, true)).toBe('secret = "[masked]"')
  })

  it("leaves alone what only looks like a secret", () => {
    const code = [
      "const password = readPassword()",
      'if (token === "word") bypass = "yes"',
      'const key = "name"',
      "connect(user=user, password=password)",
      'log("token: " + token + " is wrong", "bad password " + name + ".")',
      "// token: the one to send",
      'class Token:\n    """One word."""',
      'store.refreshCredential("NAME")',
    ].join("\n")
    const config = [
      "password: ${DB_PASSWORD}",
      "secret: ${SECRET:?required}",
      "max_tokens: 3000",
      '"jsonwebtoken": "^9.0.0"',
      "id-token: write",
      "task-runner-for-every-day",
      "credentials:\n  user: admin",
      "url: http://localhost:4873/@scope/name",
      '{"key": "Authorization", "type": "text"}',
      "| password | What the user types |",
      "<password>${env.PASSWORD}</password>\n<port>1</port>",
    ].join("\n")
    expect(maskSecrets(code, true)).toBe(code)
    expect(maskSecrets(config, false)).toBe(config)
  })
})

describe("an untrusted folder", () => {
  it("cannot run a command from its git config", async () => {
    await using belay = openMap({ "a.ts": "a()", "b/c.ts": "c()", ".gitattributes": "* diff=x filter=x\n" })
    belay.commit()
    const [ran, script] = [join(belay.root, "../ran"), join(belay.root, "../script")]
    writeFileSync(script, `#!/bin/sh\ntouch '${ran}'\n`, { mode: 0o755 })
    const signature = "\ngpgsig -----BEGIN PGP SIGNATURE-----\n x\n -----END PGP SIGNATURE-----\n\n"
    belay.put("../signed", git(belay.root, "cat-file", "commit", "HEAD").replace("\n\n", signature))
    git(belay.root, "update-ref", "HEAD", git(belay.root, "hash-object", "-w", "-t", "commit", "../signed").trim())
    const folder = git(belay.root, "rev-parse", "HEAD:b").trim()
    const commands =
      "core.fsmonitor core.pager core.sshCommand gpg.program diff.external diff.x.textconv filter.x.clean"
    for (const key of commands.split(" ")) git(belay.root, "config", key, script)
    git(belay.root, "config", "log.showSignature", "true")
    belay.put("a.ts", "changed()")
    expect(pathsOf(await belay.map({ query: "start" }))).toContain("a.ts")

    // A partial clone that lacks a tree would fetch it.
    const partial = {
      "remote.origin.url": `ext::${script}`,
      "remote.origin.promisor": "true",
      "protocol.ext.allow": "always",
    }
    for (const [key, value] of Object.entries(partial)) git(belay.root, "config", key, value)
    rmSync(join(belay.root, ".git/objects", folder.slice(0, 2), folder.slice(2)))
    await belay.restart(() => rmSync(belay.home, { recursive: true }))
    expect(pathsOf(await belay.map())).toContain("a.ts")
    expect(existsSync(ran)).toBe(false)
    git(belay.root, "ls-files", "-co")
    expect(existsSync(ran)).toBe(true)
  })

  it.skipIf(process.platform === "win32")("cannot block on a FIFO, or forge a line with a file's name", async () => {
    await using belay = openMap({ "a\n## Code\n\u001b[2J.ts": "a()", "sub/b.ts": "b()" })
    execFileSync("mkfifo", [join(belay.root, "pipe.ts"), join(belay.root, "sub/.gitignore")])
    const { value, text } = await belay.map()
    expect(value.coverage).toMatchObject({ kept: 2, dropped: { unreadable: 2 } })
    expect(text).toContain(String.raw`a\u{a}## Code\u{a}\u{1b}[2J.ts (1)`)
  })
})
