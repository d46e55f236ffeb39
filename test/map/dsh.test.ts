import { afterAll, expect, it } from "vitest"
import { call, createHost } from "../support/dshHost.ts"
import { functions, many } from "./support.ts"

const host = createHost()
afterAll(host.dispose)

it("maps the workspace in the real DSH, with the installed parser, and is never spilled", async () => {
  const { results } = await host.run({
    files: {
      "package.json": '{"name": "shop", "scripts": {"test": "vitest"}}',
      ".env": "TOKEN=hidden",
      "src/cart.py": "class Cart:\n    def checkout(self):\n        pass\n",
      ...many(300, (index) => [`src/parts/part${index}.ts`, functions(30)]),
    },
    script: [
      call("reading_map", { path: "." }),
      call("reading_map", { path: "src", query: "checkout", max_files: 1 }),
      call("reading_map", { path: ".", max_files: 300, preview_lines: 90, max_tokens: 1_000_000 }),
      call("reading_map", { path: "package.json" }),
    ],
  })
  const [plain, asked, largest, refused] = results.map(({ text }) => text)
  expect(plain).toContain("shop (typescript)\nCommands: npm run test\n")
  expect(plain).toContain("Coverage: 303 files: 60 kept, 242 ranked out, 1 secret.")
  expect(asked).toContain("\ncart.py (3) Cart:1 .checkout:2\n")
  expect(Buffer.byteLength(largest)).toBeGreaterThan(40_000)
  expect(largest).toMatch(/^Map of [^]*\nCoverage: [^]*previews did not fit: .*$/)
  expect(refused).toContain("[E_NOT_DIRECTORY] package.json is not a folder.")
})
