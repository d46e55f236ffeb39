import { describe, expect, it } from "vitest"
import { anchorOf, anchorsOf, numbered, openBelay } from "../support/belay.ts"

const fn = (name, body = "  return 0\n") => `function ${name}() {\n${body}}\n`

/** Reads `before`, lets somebody else write `after`, then replaces the `nth` line that read `line`. */
const editAfter = async (path, before, after, line, nth = 0, text = "EDITED") => {
  await using belay = openBelay({ [path]: before }, { config: { syntax_check: false } })
  const anchor = anchorOf(await belay.read(path), line, nth)
  belay.put(path, after)
  const result = await belay.edit(path, [anchor, anchor, text])
  return result.isError ? { code: result.value.code, untouched: belay.text(path) === after } : belay.text(path)
}

const STALE = { code: "E_RANGE_STALE", untouched: true }

describe("an anchor never passes to a twin", () => {
  it("that the agent added after deleting the line", async () => {
    await using belay = openBelay({ "f.txt": "if a\nstop\nif b\ngo\n" })
    const [, stop, , go] = anchorsOf(await belay.read("f.txt"))
    await belay.edit("f.txt", [stop, stop, ""])
    const added = await belay.edit("f.txt", ["after", go, "stop"])
    expect(anchorOf(added, "stop")).not.toBe(stop)
    expect((await belay.edit("f.txt", [stop, stop, "wrong"])).text).toMatch(/^\[E_RANGE_STALE\][^]*│if b/)
    expect(belay.text("f.txt")).toBe("if a\nif b\ngo\nstop\n")
  })

  it("that somebody put above it, even after an unrelated read", async () => {
    await using belay = openBelay({ "f.js": fn("mine") })
    const anchor = anchorOf(await belay.read("f.js"), "  return 0")
    belay.put("f.js", fn("theirs") + fn("mine"))
    await belay.read("f.js", { limit: 1 })
    await belay.edit("f.js", [anchor, anchor, "  return 1"])
    expect(belay.text("f.js")).toBe(fn("theirs") + fn("mine", "  return 1\n"))
  })

  it("in another file", async () => {
    await using belay = openBelay({ "a.txt": "same\n", "b.txt": "same\n" })
    const [inA] = anchorsOf(await belay.read("a.txt"))
    expect(anchorsOf(await belay.read("b.txt"))).not.toContain(inA)
    expect((await belay.edit("b.txt", [inA, inA, "x"])).text).toContain("it is from another file")
    expect(belay.text("b.txt")).toBe("same\n")
  })

  const body = "  a()\n  b()\n  c()\n  return 0\n"
  it.each([
    ["a twin block was added beside it", fn("f"), fn("f") + fn("f"), "  return 0", 0],
    ["one of two twin blocks was removed", fn("f") + fn("f"), fn("f"), "  return 0", 1],
    [
      "two functions with one body swapped, first",
      fn("f", body) + fn("g", body),
      fn("g", body) + fn("f", body),
      "  b()",
      0,
    ],
    [
      "two functions with one body swapped, second",
      fn("f", body) + fn("g", body),
      fn("g", body) + fn("f", body),
      "  b()",
      1,
    ],
    ["it was removed and retyped in another block", fn("f") + fn("g", ""), fn("f", "") + fn("g"), "  return 0", 0],
    ["it was retyped, with its neighbour, past repeated lines", "a\nb\nx\nx\nx\n", "x\nx\nx\na\nb\n", "a", 0],
    ["one of many identical lines was removed", "x\n".repeat(50), "x\n".repeat(49), "x", 20],
  ])("when %s", async (_, before, after, line, nth) => {
    expect(await editAfter("f.js", before, after, line, nth)).toEqual(STALE)
  })

  it("that was beyond the lines read", async () => {
    await using belay = openBelay({ "f.txt": `top\nx\n${numbered(100)}bottom\nx\n` })
    const [, x] = anchorsOf(await belay.read("f.txt", { limit: 2 }))
    belay.put("f.txt", `${numbered(100)}bottom\nx\n`)
    expect((await belay.edit("f.txt", [x, x, "y"])).value.code).toBe("E_RANGE_STALE")
  })
})

it("edits each of many identical lines by its own anchor", async () => {
  await using belay = openBelay({ "f.txt": "}\n".repeat(6) })
  const at = anchorsOf(await belay.read("f.txt"))
  await belay.edit("f.txt", [at[1], at[2], "one"])
  await belay.edit("f.txt", [at[4], at[4], "two"])
  expect(belay.text("f.txt")).toBe("}\none\n}\ntwo\n}\n")
})

it("follows lines among twin blocks when one line changed in place", async () => {
  const blocks = Array(200).fill(fn("f"))
  const after = blocks.with(100, fn("f", "  return 1\n"))
  expect(await editAfter("f.js", blocks.join(""), after.join(""), "  return 0", 150)).toBe(
    after.with(150, fn("f", "EDITED\n")).join(""),
  )
})

it("follows lines across large insertions on both sides of them", async () => {
  const many = (label) => Array.from({ length: 3000 }, (_, index) => fn(`${label}${index}`)).join("")
  const kept = fn("a") + fn("b") + fn("c")
  expect(await editAfter("f.js", kept, many("x") + kept + many("y"), "  return 0", 1)).toContain(fn("b", "EDITED\n"))
})

it("follows untouched lines below a change that opens a string", async () => {
  expect(await editAfter("f.js", `x = 1\n${fn("f")}`, `x = \`\n${fn("f")}`, "  return 0")).toContain("EDITED")
})

describe("after a formatter", () => {
  it.each([
    ["f.ts", "  const x=f(a,b)", "\tconst x = f( a, b )  "],
    ["f.go", "x:=-1 // it's  so", "\tx := -1 //it's so"],
    ["f.py", "    x=f(a,'b')", "    x = f(a, 'b')"],
    ["f.rs", "fn f<'a>(x:&'a str){}", "fn f<'a>(x: &'a str) {}"],
    ["f.css", "a{color:red}", "a { color: red }"],
    ["f.json", '"a":1', '    "a": 1'],
    ["f.txt", "same", "same\r"],
  ])("%s keeps the anchor of %j", async (path, line, formatted) => {
    const text = `${/^[ \t]*/.exec(formatted)![0]}EDITED`
    const edited = await editAfter(path, `top\n${line}\nend\n`, `top\n${formatted}\nend\n`, line, 0, text)
    expect(edited).toMatch(new RegExp(`^top\n${text}\r?\nend\n$`))
  })

  it.each([
    ["f.ts", 'x = "a b"', 'x = "ab"'],
    ["f.ts", "x = 'a b'", "x = 'a  b'"],
    ["f.ts", "x = /a, b/", "x = /a,b/"],
    ["f.ts", "x = a - -b", "x = a--b"],
    ["f.ts", "return x", "returnx"],
    ["f.c", "#define F (x)", "#define F(x)"],
    ["f.sh", "a=1", "a = 1"],
    ["f.css", "a :hover {}", "a:hover {}"],
    ...["f.py", "f.yaml", "Makefile", "f.md", "f.unknown"].map((path) => [path, "    run()", "run()"]),
  ])("%s takes %j to %j as a real change", async (path, line, changed) => {
    expect(await editAfter(path, `top\n${line}\nend\n`, `top\n${changed}\nend\n`, line)).toEqual(STALE)
  })

  it.each([
    ["f.ts", "x = `", "`"],
    ["f.go", "x := `", "`"],
    ["f.java", 'x = """', '"""'],
    ["f.rs", 'x = r#"', '"#'],
    ["f.rb", "x = <<~TEXT", "TEXT"],
    ["f.sh", "cat <<EOF", "EOF"],
  ])("%s takes indentation inside a string of several lines as a real change", async (path, open, close) => {
    expect(await editAfter(path, `${open}\n  text\n${close}\n`, `${open}\ntext\n${close}\n`, "  text")).toEqual(STALE)
  })

  it("follows a closing brace to its new depth, not to the one that took its indentation", async () => {
    const before = "function f() {\n  if (a) {\n    go()\n  }\n  next()\n}\n"
    const after = "function f() {\n  try {\n    if (a) {\n      go()\n    }\n    next()\n  }\n  catch {}\n}\n"
    expect(await editAfter("f.js", before, after, "  }")).toBe(after.replace("    }\n", "EDITED\n"))
  })
})
