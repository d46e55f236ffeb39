import * as fc from "fast-check"
import { afterAll, expect, it } from "vitest"
import { openOutlines } from "../test/syntax/support.ts"
import { runs } from "./support.ts"

const { definitions, faults, close } = openOutlines()
afterAll(close)

const LINES = [
  "function a() {}",
  "class B {\n  c() {}\n}",
  "// 注释 😀",
  "const d = () => '😀'",
  "",
  "{",
  "}",
  "e(`",
  "f(1,",
]

it("an answer does not depend on the texts that a path had before", async () => {
  let fresh = 0
  const edit = fc.tuple(fc.nat(12), fc.nat(2), fc.array(fc.constantFrom(...LINES), { maxLength: 3 }), fc.nat(2))
  const property = fc.asyncProperty(fc.array(edit, { minLength: 3, maxLength: 12 }), async (edits) => {
    const lines = LINES.slice(0, 4)
    for (const [at, removed, added, file] of edits) {
      lines.splice(at, removed, ...added)
      const text = lines.join("\n")
      const answers = async (path) => [await definitions(path, text), await faults(path, text)]
      expect(await answers(`kept${file}.js`)).toEqual(await answers(`fresh${fresh++}.js`))
    }
  })
  await fc.assert(property, runs(30))
})
