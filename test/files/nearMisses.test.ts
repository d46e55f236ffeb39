import { readdirSync } from "node:fs"
import { join } from "node:path"
import { expect, it } from "vitest"
import * as MemoryFiles from "../../src/platform/memory/MemoryFiles.ts"
import { openBelay } from "../support/belay.ts"

/** In memory, so that names differ by case and Unicode form on every system. */
const inMemory = (paths) =>
  openBelay({}, { wrap: () => MemoryFiles.make(Object.fromEntries(paths.map((path) => [path, "x\n"]))) })

const suggested = ({ text }) => JSON.parse(/Did you mean (".*")\?/.exec(text)?.[1] ?? "null")

const TWINS = [
  ["docs/README.md", "docs/readme.md"],
  ["Src/Lib/a.ts", "src/lib/a.ts"],
  ["第3章/接口v2.md", "第 3 章/接口 v2.md"],
  ["会议 2024 纪要.md", "会议2024纪要.md"],
  ["报告（终）.md", "报告(终).md"],
  ["Shot 9.15\u202fAM.txt", "Shot 9.15 AM.txt"],
  ["cafe\u0301/menu.txt", "caf\u00e9/menu.txt"],
  ["Tom’s – notes.txt", "Tom's - notes.txt"],
  ["\u0441onfig.yml", "config.yml"],
]

it.each([
  ...TWINS,
  ["src/user_name.py", "src/user-name.py"],
  ["src/a b.ts", "src\\a%20b.ts:12"],
  ["docs/a.md", "docs/[a.md](http://a.md)"],
  ["a.md", "a.md\n"],
])("names %j when %j is asked for, in a form that can be sent back", async (real, asked) => {
  await using belay = inMemory([real, "other.txt"])
  for (const result of [await belay.read(asked), await belay.edit(asked, { old_string: "x", new_string: "y" })]) {
    expect([result.value.code, suggested(result)]).toEqual(["E_NOT_FOUND", real])
    expect(result.text.split("Did you")[1]).not.toMatch(/\u202f|\u0301/)
  }
})

it("names a near miss for a search and a map, by an absolute path too, and none where there is none", async () => {
  await using belay = openBelay({ "模块a/b.py": "x\n" })
  expect(suggested(await belay.call("grep", { pattern: "x", path: "模块 a" }))).toBe("模块a")
  expect(suggested(await belay.call("reading_map", { path: join(belay.root, "模块 a") }))).toBe("模块a")
  expect((await belay.read("模块 a/c.py")).text).toBe("[E_NOT_FOUND] 模块 a/c.py does not exist. Check the path.")
})

it.each(TWINS)("with %j there, write does not create %j", async (real, asked) => {
  await using belay = inMemory([real])
  const result = await belay.write(asked, "y\n")
  expect(result.value.code).toBe("E_BAD_ARGUMENTS")
  expect(suggested(result).split("/")[0]).toBe(real.split("/")[0])
  expect((await belay.read(asked)).isError).toBe(true)
})

it.each(["a.md\n", "a\r\n/b.md", "a\tb", "d/[a.md](https://a.md)", "[a](./a.md)", "a.md ", "`a.md`", "a.md</path>"])(
  "write creates nothing for %j",
  async (path) => {
    await using belay = openBelay()
    expect([(await belay.write(path, "x\n")).value.code, readdirSync(belay.root)]).toEqual(["E_BAD_ARGUMENTS", []])
  },
)

it("writes odd names that are no slip, and any file that exists", async () => {
  await using belay = inMemory(["a_b.py", "第1章.md", "odd \n/f", "F", "f"])
  await belay.read("f")
  for (const path of ["a-b.py", "第 2 章.md", "app/(.)[id]/[x](2).tsx", "odd \n/g", "f"]) {
    expect([path, (await belay.write(path, "y\n")).isError]).toEqual([path, false])
  }
})
