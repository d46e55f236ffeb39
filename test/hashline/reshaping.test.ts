import * as Effect from "effect/Effect"
import * as fs from "node:fs"
import { join } from "node:path"
import { describe, expect, it } from "vitest"
import { setAttributes } from "../../src/platform/node/files/attributes.ts"
import { FileError } from "../../src/ports/Files.ts"
import { anchorOf, anchorsOf, numbered, openBelay } from "../support/belay.ts"
import { canLink } from "../support/system.ts"

const exists = (belay, path) => fs.existsSync(join(belay.root, path))
const modeOf = (belay, path) => fs.statSync(join(belay.root, path)).mode & 0o777
const withoutRemove = { wrap: (files) => ({ ...files, remove: undefined }) }

describe("indent and dedent", () => {
  it.each(["  ", "    ", "\t"])("go by the file's own unit, %j, and leave blank lines", async (unit) => {
    const content = `/**\r\n * a\r\n */\r\nif (a) {\r\n${unit}b\r\n\r\n${unit}c\r\n}`
    await using belay = openBelay({ "a.js": content })
    const rows = anchorsOf(await belay.read("a.js"))
    await belay.edit("a.js", ["indent", rows[4], rows[7]])
    expect(belay.text("a.js")).toBe(
      `/**\r\n * a\r\n */\r\nif (a) {\r\n${unit}${unit}b\r\n\r\n${unit}${unit}c\r\n${unit}}`,
    )
    const again = anchorsOf(await belay.read("a.js"))
    await belay.edit("a.js", ["dedent", again[4], again[7], unit])
    expect(belay.text("a.js")).toBe(content)
  })

  it("refuse a line that cannot go out, a file with no unit, and lines that somebody has indented since", async () => {
    await using belay = openBelay({ "a.js": "if (a) {\n  b()\n}\n", "flat.txt": "a\n" })
    const [first, second, last] = anchorsOf(await belay.read("a.js"))
    expect((await belay.edit("a.js", ["dedent", second, last])).text).toContain("Line 3 of a.js is not indented")
    const [only] = anchorsOf(await belay.read("flat.txt"))
    expect((await belay.edit("flat.txt", ["indent", only, only])).text).toContain("Append the unit")
    belay.put("a.js", "  if (a) {\n    b()\n  }\n")
    expect((await belay.edit("a.js", ["indent", first, last])).value.code).toBe("E_RANGE_STALE")
  })
})

describe("a move", () => {
  const ends = async (belay) => [
    anchorsOf(await belay.read("a.txt", { offset: 10, limit: 1 }))[0],
    anchorsOf(await belay.read("a.txt", { offset: 90, limit: 1 }))[0],
  ]
  const lines = numbered(100)
    .replaceAll("\n", "\r\n")
    .split(/(?<=\n)/)

  it("takes the lines between two known ends into a new file, which then counts as unseen", async () => {
    await using belay = openBelay({ "a.txt": lines.join("") })
    const { value } = await belay.edit("a.txt", ["move", ...(await ends(belay)), "new/b.txt"])
    expect(value.diffs.map(({ status }) => status)).toEqual(["created", "modified"])
    expect(belay.text("new/b.txt")).toBe(lines.slice(9, 90).join(""))
    expect((await belay.write("new/b.txt", "x\n")).isError).toBe(true)
    await belay.undo("a.txt")
    expect([belay.text("a.txt"), exists(belay, "new/b.txt")]).toEqual([lines.join(""), false])
  })

  it.each([[["theirs\r\n"]], [[]]])("is refused if a line between has become %j", async (now) => {
    await using belay = openBelay({ "a.txt": lines.join("") })
    const range = await ends(belay)
    belay.put("a.txt", lines.toSpliced(50, 1, ...now).join(""))
    expect((await belay.edit("a.txt", ["move", ...range, "b.txt"])).value.code).toBe("E_RANGE_STALE")
  })

  it("makes no file of a stray word, and overwrites none", async () => {
    await using belay = openBelay({ "a.txt": lines.join(""), "b.txt": "b\n" })
    const range = await ends(belay)
    expect((await belay.edit("a.txt", ["move", ...range, "b.txt"])).value.code).toBe("E_EXISTS")
    for (const word of ["after", range[0]])
      expect((await belay.edit("a.txt", ["move", ...range, word])).value.code).toBe("E_BAD_ARGUMENTS")
  })

  it("is undone on a host that cannot remove the new file, which is left empty", async () => {
    await using belay = openBelay({ "a.txt": lines.join("") }, withoutRemove)
    await belay.edit("a.txt", ["move", ...(await ends(belay)), "b.txt"])
    expect((await belay.undo("a.txt")).text).toContain("b.txt, so it is left empty")
    expect([belay.text("a.txt"), belay.text("b.txt")]).toEqual([lines.join(""), ""])
  })
})

describe("renaming and deleting a file", () => {
  it("carries anchors, mode and the call's other edits, there and back through a restart", async () => {
    await using belay = openBelay({ "run.sh": "one\nrun\n", "use.txt": "run.sh\n" })
    fs.chmodSync(join(belay.root, "run.sh"), 0o750)
    const mode = modeOf(belay, "run.sh")
    const one = anchorOf(await belay.read("run.sh"), "one")
    const { text } = await belay.edit("run.sh", ["rename_file", "bin/go.sh"], ["file", "."], ["every", "run", "go"])
    expect(text).toContain("Renamed run.sh to bin/go.sh.")
    expect([exists(belay, "run.sh"), modeOf(belay, "bin/go.sh"), belay.text("use.txt")]).toEqual([
      false,
      mode,
      "go.sh\n",
    ])
    await belay.restart()
    await belay.edit("bin/go.sh", [one, one, "two"])
    expect(belay.text("bin/go.sh")).toBe("two\ngo\n")
    await belay.undo("bin/go.sh")
    await belay.undo("bin/go.sh")
    expect([exists(belay, "bin/go.sh"), modeOf(belay, "run.sh"), belay.text("use.txt")]).toEqual([
      false,
      mode,
      "run.sh\n",
    ])
    await belay.edit("run.sh", [one, one, "three"])
    expect(belay.text("run.sh")).toBe("three\nrun\n")
  })

  it.each(["\ufeffnever\r\nseen", ""])(
    "brings back the unseen content %j, but not over a newer file",
    async (content) => {
      await using belay = openBelay({ "a.txt": content })
      const { text, value } = await belay.edit("a.txt", ["delete_file"])
      expect([text, value.diffs[0].status, exists(belay, "a.txt")]).toEqual(["Deleted a.txt.", "deleted", false])
      belay.put("a.txt", "newer\n")
      expect((await belay.undo("a.txt")).value.code).toBe("E_UNDO_STALE")
      fs.rmSync(join(belay.root, "a.txt"))
      expect((await belay.undo("a.txt")).text).toBe("Restored a.txt.")
      expect(belay.text("a.txt")).toBe(content)
    },
  )

  it("does not make a file read by renaming it, or by bringing it back", async () => {
    await using belay = openBelay({ "a.txt": "a\n" })
    await belay.edit("a.txt", ["rename_file", "b.txt"])
    expect((await belay.write("b.txt", "x\n")).value.code).toBe("E_NOT_READ")
    await belay.undo("b.txt")
    expect((await belay.write("a.txt", "x\n")).value.code).toBe("E_NOT_READ")
  })

  it.runIf(process.platform === "linux")("leaves a file to the shell whose attributes a copy would lack", async () => {
    await using belay = openBelay({ "a.txt": "a\n" })
    setAttributes(join(belay.root, "a.txt"), new Map([["user.origin", Buffer.from("mail")]]))
    for (const entry of [["rename_file", "b.txt"], ["delete_file"]])
      expect((await belay.edit("a.txt", entry)).text).toMatch(/^\[E_UNSUPPORTED\] a\.txt has an access list/)
    expect(fs.readdirSync(belay.root)).toEqual(["a.txt"])
  })

  it("never overwrites, and leaves links, secrets and binary files to the shell", async () => {
    await using belay = openBelay({
      "a.txt": "a\n",
      "b.txt": "",
      "c.txt": "c\n",
      ".env": "K=1\n",
      "x.bin": "\0\0\0\x01",
    })
    const links = canLink() ? ["link"] : []
    for (const link of links) fs.symlinkSync("a.txt", join(belay.root, link))
    expect((await belay.edit("a.txt", ["rename_file", "b.txt"])).value.code).toBe("E_EXISTS")
    const twice = [
      ["rename_file", "d.txt"],
      ["file", "c.txt"],
      ["rename_file", "d.txt"],
    ]
    expect((await belay.edit("a.txt", ...twice)).value.code).toBe("E_EXISTS")
    for (const path of [...links, ".env", "x.bin"])
      expect((await belay.edit(path, ["delete_file"])).text).toMatch(/^\[E_UNSUPPORTED\].*shell/)
    expect(fs.readdirSync(belay.root)).toHaveLength(5 + links.length)
  })

  it("names the shell on a host that cannot remove files", async () => {
    await using belay = openBelay({ "a.txt": "a\n" }, withoutRemove)
    expect((await belay.edit("a.txt", ["rename_file", "b.txt"])).text).toMatch(/^\[E_UNSUPPORTED\].*shell/)
    expect(exists(belay, "b.txt")).toBe(false)
  })

  it("is taken back whole by the next call when its process stops half way", async () => {
    let isDown = false
    const down = ({ path }) => Effect.fail(new FileError({ reason: "Io", path }))
    const wrap = (files) => ({
      ...files,
      write: (file, ...rest) => (isDown ? down(file) : files.write(file, ...rest)),
      remove: (file, version) => {
        isDown ||= file.path === "c.txt"
        return isDown ? down(file) : files.remove(file, version)
      },
    })
    await using belay = openBelay({ "a.txt": "a\n", "c.txt": "c\n" }, { wrap })
    fs.chmodSync(join(belay.root, "a.txt"), 0o700)
    const mode = modeOf(belay, "a.txt")
    await belay.edit("a.txt", ["rename_file", "b.txt"], ["file", "c.txt"], ["delete_file"])
    expect(fs.readdirSync(belay.root)).toEqual(["b.txt", "c.txt"])
    await belay.restart(() => (isDown = false))
    await belay.write("z.txt", "z\n")
    expect(fs.readdirSync(belay.root)).toEqual(["a.txt", "c.txt", "z.txt"])
    expect([belay.text("a.txt"), modeOf(belay, "a.txt")]).toEqual(["a\n", mode])
  })
})

it("a move of no lines into a missing file says that the file is missing", async () => {
  await using belay = openBelay({})
  const { text } = await belay.edit("a.ts", ["move", "", "", "before", "", "a.ts"])
  expect(text).toContain("a.ts does not exist")
  expect(exists(belay, "a.ts")).toBe(false)
})
