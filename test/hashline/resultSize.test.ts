import { beforeEach, describe, expect, it } from "vitest"
import { createBelay } from "../../adapters/promise/index.ts"
import { folderWith } from "../files/support.ts"
import { anchorsOf, rowsOf } from "../support/belay.ts"

const lines = (count, text) => Array.from({ length: count }, (_, n) => `${text} ${n}\n`).join("")
const LONG_NAME = "名".repeat(70)
let belay
beforeEach(async () => {
  belay = await createBelay({
    home: folderWith(),
    root: folderWith({
      "short.txt": lines(2000, "a line of twenty"),
      "wide.txt": lines(300, "汉".repeat(400)),
      "one.txt": `${"汉".repeat(30_000)}\n`,
      "titles.md": lines(200, `# ${LONG_NAME}`),
      ...Object.fromEntries(Array.from({ length: 250 }, (_, n) => [`many/${LONG_NAME}${n}.txt`, `needle ${n}\n`])),
    }),
  })
  return () => belay.close()
})

describe.each([36_000, 12_000])("a host that passes on %i bytes", (maxResultBytes) => {
  const newAgent = () => {
    const agent = belay.agent(crypto.randomUUID(), { maxResultBytes })
    return async (name, args) => {
      const result = await agent.call(name, args)
      expect(Buffer.byteLength(result.text)).toBeLessThanOrEqual(maxResultBytes)
      return result
    }
  }

  it.each(["short.txt", "wide.txt"])("gets %s in windows, and write waits for the last", async (file_path) => {
    const call = newAgent()
    const texts = []
    for (let offset = 1; offset;) {
      expect((await call("write", { file_path, content: "" })).isError).toBe(true)
      const { text } = await call("read", { file_path, offset })
      texts.push(...rowsOf(text).map((row) => `${row.text}\n`))
      offset = Number(/Next: .*offset\W+(\d+)/.exec(text)?.[1])
      if (offset && texts.length < 50) expect(Buffer.byteLength(text)).toBeGreaterThan(maxResultBytes / 2)
    }
    expect((await call("write", { file_path, content: texts.join("") })).text).toMatch(/^No change/)
  })

  it("gets a long line in pages", async () => {
    const call = newAgent()
    let seen = 0
    for (let skip_bytes = 0; skip_bytes >= 0;) {
      const { text } = await call("read", { file_path: "one.txt", limit: 1, skip_bytes })
      seen += text.split("汉").length - 1
      skip_bytes = Number(/skip_bytes\W+(\d+)/.exec(text)?.[1] ?? -1)
    }
    expect(seen).toBe(30_000)
  })

  it("gets the start of a list, and how to go on", async () => {
    const call = newAgent()
    expect((await call("read", { file_path: "many" })).text).toMatch(/\(Next: offset=\d+\)$/)
    expect((await call("read", { file_path: "titles.md", outline: true })).text).toMatch(/\(\d+ more\. Outline/)
    expect((await call("grep", { pattern: "needle", files_only: true })).text).toMatch(/of 250 files\. Narrow/)
    const hits = await call("grep", { pattern: "needle" })
    expect(hits.text).toContain(`(The first ${hits.text.split("│").length - 1} matches. There are 250`)
    const map = await call("reading_map", { path: ".", max_files: 300, max_tokens: 100_000 })
    expect(map.text).not.toContain("does not fit")
  })

  it("does not count the hits that did not fit as shown", async () => {
    const call = newAgent()
    const { value } = await call("grep", { pattern: "needle" })
    const roomy = await belay.agent("roomy").call("grep", { pattern: "needle" })
    const file_path = roomy.value.hits[value.hits.length].path
    expect((await call("write", { file_path, content: "" })).text).toMatch(/^\[E_NOT_READ/)
  })

  it("gets a refusal that fits, with the read that gives the other rows", async () => {
    const call = newAgent()
    const [first] = anchorsOf(await call("read", { file_path: "wide.txt", limit: 1 }))
    const [last] = anchorsOf(await call("read", { file_path: "wide.txt", offset: 300 }))
    const refusal = await call("edit", { file_path: "wide.txt", edits: [[first, last, ""]] })
    expect(refusal).toMatchObject({ isError: true, text: expect.stringContaining("For the rest, ") })
  })
})

it("cuts a refusal that only its names make too long", async () => {
  const agent = belay.agent("names", { maxResultBytes: 12_000 })
  const { text } = await agent.call("read", { file_path: `../${`${LONG_NAME}/`.repeat(57)}` })
  expect(Buffer.byteLength(text)).toBeLessThanOrEqual(12_000)
  expect(text).toMatch(/^\[E_.*does not fit in a result\.\)$/s)
})
