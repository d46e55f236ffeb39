import { createHash } from "node:crypto"
import { join } from "node:path"
import { expect, it } from "vitest"
import { deepseekTokens, o200kTokens } from "../../bench/tokens/counting.ts"
import * as MemoryFiles from "../../src/platform/memory/MemoryFiles.ts"
import * as NodeFiles from "../../src/platform/node/files/NodeFiles.ts"
import { renderMap } from "../../src/tools/render/readingMapText.ts"
import { functions, many, mapOnce } from "./support.ts"

const noise = (seed, alphabet, length) =>
  Array.from(
    createHash("sha512").update(String(seed)).digest().subarray(0, length),
    (byte) => alphabet[byte % alphabet.length],
  ).join("")

const named = (alphabet, length) =>
  MemoryFiles.make(
    many(90, (index) => [
      `${noise(index % 9, alphabet, length)}/${noise(index + 9, alphabet, length)}.ts`,
      functions(6, `_${noise(-index, alphabet, length)}`),
    ]),
  )

it.each([
  ["real code", () => NodeFiles.make({ roots: [join(import.meta.dirname, "../../src")] })],
  ["hashes", () => named("0123456789abcdef", 24)],
  ["random letters", () => named("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ", 16)],
  ["made-up words", () => named("ba ke lo mi nu ra se ti vo du".split(" "), 5)],
  ["Chinese", () => named("用户订单管理服务饕餮魑魅龘靐鑫淼", 8)],
])("keeps a map of %s within max_tokens under real tokenizers", async (_, files) => {
  const { value } = await mapOnce(files())
  for (const maxTokens of [1, 20, 100, 400, 3000]) {
    for (const previewLines of [undefined, 30]) {
      const text = renderMap(value, { maxTokens, previewLines })
      const tokens = Math.max(deepseekTokens(text), o200kTokens(text))
      expect(tokens).toBeLessThanOrEqual(maxTokens)
      if (maxTokens === 3000) expect(tokens).toBeGreaterThan(1400)
    }
  }
})

it("trims only the text, stays under 50,000 bytes, and says what it left out", async () => {
  const files = MemoryFiles.make(
    many(700, (index) => [`${"很长的目录名".repeat(5)}/f${index}.lua`, "-- 注释\n".repeat(40)]),
  )
  const [usual, small] = [await mapOnce(files), await mapOnce(files, { max_tokens: 600 })]
  expect(small.value).toEqual(usual.value)
  expect(small.text).toMatch(/\n\d+ more kept files did not fit: raise max_tokens or map a subfolder\.\n/)
  expect(small.text).toContain(
    "60 kept, 640 ranked out.\nFor other files, pass a query, a subfolder as path, or a higher max_files.",
  )
  const { text } = await mapOnce(files, { max_tokens: 1e9, max_files: 1e9, preview_lines: 40 })
  expect(Buffer.byteLength(text)).toBeGreaterThan(40_000)
  expect(Buffer.byteLength(text)).toBeLessThan(50_000)
  expect(text).toMatch(/\n\d+ previews did not fit/)
})
