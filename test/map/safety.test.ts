import { execFileSync } from "node:child_process"
import { existsSync, rmSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { describe, expect, it } from "vitest"
import * as MemoryFiles from "../../src/files/MemoryFiles.ts"
import { maskSecrets } from "../../src/map/secrets.ts"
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

  it("leaves alone what only looks like a secret", () => {
    const code = 'const password = readPassword()\nif (token === "word") bypass = "yes"\nconst key = "name"\n'
    const config =
      'password: ${DB_PASSWORD}\nmax_tokens: 3000\n"jsonwebtoken": "^9.0.0"\nid-token: write\ntask-runner-for-every-day\n'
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
