import { expect, it } from "vitest"
import { pathWithin } from "../../src/text/pathWithin.ts"
import { inPathOrder } from "../../src/tools/search/Skips.ts"

it.each([
  ["/work", "/work/src/a.ts", "src/a.ts"],
  ["/work", "/work/a\\b", "a\\b"],
  ["/work", "/work-secrets/a", undefined],
  ["/", "/a", "a"],
  ["C:\\work", "C:\\work\\源码\\a.ts", "源码/a.ts"],
  ["c:\\work", "C:\\work\\a.ts", "a.ts"],
  ["C:\\work", "c:\\work", "."],
  ["C:\\", "C:\\a\\b", "a/b"],
  ["C:\\work", "D:\\work\\a.ts", undefined],
  ["\\\\server\\share\\", "\\\\server\\share\\a\\b", "a/b"],
  ["\\\\wsl$\\Debian\\app", "\\\\wsl$\\Debian\\App\\a", undefined],
])("from %s, the way to %s is %s on every system", (folder, path, way) => {
  expect(pathWithin(folder, path)).toBe(way)
})

it.each(["/w/", "C:\\w\\"])("a folder's files come before a longer name, under %s", (top) => {
  const paths = [`${top}a${top.at(-1)}b`, `${top}a.txt`]
  expect(inPathOrder(paths.toReversed())).toEqual(paths)
})
