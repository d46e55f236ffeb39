import { chmodSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs"
import { join } from "node:path"
import { afterAll, beforeAll, describe, expect, it } from "vitest"
import { call, createHost } from "../support/dshHost.ts"
import type { Web } from "../support/dshWeb.ts"
import type { Step } from "../support/scriptedModel.ts"
import {
  after,
  anchorOf,
  as,
  byLabel,
  changeOutside,
  contentOf,
  line,
  meddle,
  numbered,
  program,
  read,
  replace,
  rowCount,
  undo,
  withMeddler,
  write,
} from "./steps.ts"

const host = createHost()
let web: Web
beforeAll(async () => void (web = await host.startWeb({ patch: withMeddler() })))
afterAll(host.dispose)

const play = async (files: Record<string, string | Uint8Array>, script: Array<Step>, preset?: string) => {
  const session = await web.newSession(host.workspace(files), preset)
  const turn = await session.turn(script)
  return { ...turn, session, said: byLabel(turn.results), file: (name: string) => contentOf(session.workspace, name) }
}

describe("read, edit and undo", () => {
  it("work with no configuration, and keep a BOM, mixed line ends, the mode and a link", async () => {
    const original = "\uFEFFone\r\n二\nthree\r\nfour"
    const seen: Array<string> = []
    const { said, file, session } = await play({ "a.txt": original }, [
      after(
        (workspace) => {
          chmodSync(join(workspace, "a.txt"), 0o754)
          symlinkSync("a.txt", join(workspace, "link.txt"))
        },
        as("read", read("link.txt")),
      ),
      replace("link.txt", "one", "uno"),
      replace("link.txt", "three", "三"),
      after((workspace) => seen.push(contentOf(workspace, "a.txt")), undo("link.txt")),
      undo("a.txt"),
    ])
    expect(said.read).toMatch(
      /^<path>link\.txt<\/path>\n<type>file<\/type>\n<content>\n\w{3}│one\n\w{3}│二\n[^]*\n<\/content>$/,
    )
    expect(seen).toEqual(["\uFEFFuno\r\n二\n三\r\nfour"])
    expect(file("a.txt")).toBe(original)
    expect(statSync(join(session.workspace, "a.txt")).mode & 0o777).toBe(0o754)
    expect(lstatSync(join(session.workspace, "link.txt")).isSymbolicLink()).toBe(true)
  })

  it("start every refusal with its code, and log the code", async () => {
    const { said, file, session } = await play({ "a.txt": "one\ntwo\nthree\n", "blob.bin": Uint8Array.of(0, 1, 2) }, [
      as("missing", read("nothing.txt")),
      as("binary", read("blob.bin")),
      as("malformed", call("edit", '{"file_path": "a.txt", "edits": [[')),
      as("empty", call("read", {})),
      read("a.txt"),
      after(changeOutside("a.txt", "one\n2\nthree\n"), as("stale", replace("a.txt", "two", "deux"))),
      replace("a.txt", "2", "deux"),
    ])
    expect(said.missing).toMatch(/^\[E_NOT_FOUND\] /)
    expect(said.binary).toMatch(/^\[E_\w+\] .*binary/)
    expect(said.malformed).toMatch(/^\[E_BAD_ARGUMENTS\] /)
    expect(said.empty).toMatch(/^\[E_BAD_ARGUMENTS\] /)
    expect(said.stale).toMatch(/^\[E_RANGE_STALE\] /)
    expect(file("a.txt")).toBe("one\ndeux\nthree\n")
    expect((await session.history()).map(({ event }) => event.data.error?.code)).toContain("E_RANGE_STALE")
  })

  it("take the built-in's arguments, and several edits of one file in one message", async () => {
    const { file } = await play({ "a.txt": "one\ntwo\nthree\n" }, [
      read("a.txt"),
      (input) => [
        replace("a.txt", "one", "1\n1b")(input),
        replace("a.txt", "three", "3")(input),
        call("edit", { file_path: "a.txt", old_string: "two", new_string: "2" }),
      ],
    ])
    expect(file("a.txt")).toBe("1\n1b\n2\n3\n")
  })

  it("never write bytes that are not UTF-8 as something else", async () => {
    const gbk = Uint8Array.of(0xd6, 0xd0, 0xce, 0xc4, 0x0a, 0x61, 0x0a)
    const { said, session } = await play({ "gbk.txt": gbk }, [
      as("read", read("gbk.txt", { encoding: "gbk" })),
      as("edit", call("edit", { file_path: "gbk.txt", old_string: "a", new_string: "b" })),
    ])
    expect(said.read).toContain("中文")
    expect(said.edit).toMatch(/^\[E_\w+\] [^]*UTF-8/)
    expect(new Uint8Array(readFileSync(join(session.workspace, "gbk.txt")))).toEqual(gbk)
  })

  it("render the value that another plugin put in their place", async () => {
    const { said } = await play({ "a.txt": "secret\n" }, [meddle("redactNext"), as("read", read("a.txt"))])
    expect(said.read).toContain("hidden")
    expect(said.read).not.toContain("secret")
  })

  it("cue DSH to reload skills after an undo, as after an edit", async () => {
    const { said } = await play({ "a.txt": "one\n" }, [
      read("a.txt"),
      meddle("observers"),
      replace("a.txt", "one", "1"),
      undo("a.txt"),
      as("observers", meddle("observers")),
    ])
    expect(said.observers).toBe("edit,edit")
  })

  it("serve a run_code program, which gets values and refusal codes", async () => {
    const { said, file, turns } = await play(
      { "a.txt": "one\ntwo\n" },
      [
        as(
          "run",
          program(`
          const { rows } = await tools.read({ file_path: "a.txt" })
          const anchor = rows.slice(0, 3)
          const { changed } = await tools.edit({ file_path: "a.txt", edits: [[anchor, anchor, "1"]] })
          const refusal = await tools.read({ file_path: "nothing.txt" }).catch((error) => error.message)
          return { changed, refusal }`),
        ),
      ],
      "code",
    )
    expect(said.run).toMatch(/"changed": true,\s+"refusal": "\[E_NOT_FOUND\]/)
    expect(file("a.txt")).toBe("1\ntwo\n")
    expect(turns[0].messages[0].content).toMatch(/rows: string/)
    expect(turns[0].messages[0].content).toMatch(/edits\??: /)
  })
})

describe("a folder's AGENTS.md", () => {
  const files = Object.fromEntries(
    ["a", "b", "c"].flatMap((name) => [
      [`${name}/AGENTS.md`, `Rule of folder ${name}.`],
      [`${name}/f.txt`, `needle ${name}\n`],
    ]),
  )
  const rulesIn = (body) => JSON.stringify(body.messages).match(/(?<=Rule of folder )\w/g) ?? []

  it("loads for file_path, for path, and for every file of an edit", async () => {
    const { turns, file } = await play({ ...files, ".git/HEAD": "" }, [
      read("a/f.txt"),
      call("read", { path: "b/f.txt" }),
      call("grep", { pattern: "needle c" }),
      ({ results }) => {
        const [a, c] = ["needle a", "needle c"].map((text) => anchorOf(results, text))
        return call("edit", {
          file_path: "a/f.txt",
          edits: [
            [a, a, "A"],
            ["file", "c/f.txt"],
            [c, c, "C"],
          ],
        })
      },
    ])
    expect([file("a/f.txt"), file("c/f.txt")]).toEqual(["A\n", "C\n"])
    expect(turns.map((body) => rulesIn(body).join(""))).toEqual(["", "a", "ab", "ab", "abc"])
  })
})

describe("a hook that goes by file_path", () => {
  const files = { "a.txt": "a\n", "b.txt": "b\n", "c.txt": "c\n" }
  const readAll = Object.keys(files).map((name) => read(name))
  const editAll =
    (last: string, middle = "B", first = "A"): Step =>
    ({ results }) => {
      const [a, b, c] = ["a", "b", "c"].map((text) => anchorOf(results, text))
      const edits = [
        [a, a, first],
        ["file", "b.txt"],
        [b, b, middle],
        ["file", "c.txt"],
        [c, c, last],
      ]
      return call("edit", { file_path: "a.txt", edits })
    }

  it("keeps a file from being read or changed, however a call names it", async () => {
    const change = { old_string: "c", new_string: "C" }
    const { said, file } = await play(files, [
      ...readAll,
      meddle("protect", "c.txt"),
      as("path", call("read", { path: "c.txt" })),
      as("blank", call("read", { file_path: null, filePath: "c.txt" })),
      as("alias", call("edit", { path: "c.txt", edits: null, ...change })),
      as("entry", call("edit", { file_path: "a.txt", edits: [{ file_path: "c.txt", ...change }] })),
      as("several", editAll("C")),
      as("undo", call("undo_last_edit", { path: "c.txt" })),
      as("refused", call("read", { path: "missing.txt" })),
    ])
    for (const label of ["path", "blank", "alias", "entry", "several", "undo"]) {
      expect(said[label]).toBe("Error: c.txt: protected\nNothing was done.")
    }
    expect(said.refused).toMatch(/^\[E_NOT_FOUND\]/)
    expect(Object.keys(files).map(file)).toEqual(Object.values(files))
  })

  it("is asked about each file that a replacement across a folder, or its undo, would change", async () => {
    const every = (old: string, text: string) => call("edit", { file_path: ".", edits: [["every", old, text]] })
    const { said, file } = await play({ "a.txt": "one\n", "sub/c.txt": "one\n" }, [
      as("made", every("one", "two")),
      as("write", write("a.txt", "unread\n")),
      meddle("protect", "sub/c.txt"),
      as("again", every("two", "three")),
      as("undo", undo("a.txt")),
    ])
    expect(said.made).toMatch(/^Made 2 replacements in 2 files/)
    expect([said.again, said.undo]).toEqual(Array(2).fill("Error: sub/c.txt: protected\nNothing was done."))
    expect(["a.txt", "sub/c.txt"].map(file)).toEqual(["two\n", "two\n"])
  })

  it("is not passed by when it redacts a file that a read names in another way", async () => {
    const { said } = await play({ "key.txt": "hunter2\n", "a.txt": "a\n" }, [
      meddle("redact", "key.txt"),
      as("alias", call("read", { path: "key.txt" })),
      as("named", read("key.txt")),
      as("other", call("read", { path: "a.txt" })),
    ])
    expect(said.alias).toMatch(/^Error: key\.txt: A plugin changes .* naming it as file_path\./)
    expect(said.named).toContain("│***")
    expect(said.other).toContain("│a")
    expect(JSON.stringify(said)).not.toContain("hunter2")
  })

  it("sees every file of an edit once it has changed, and is heard by the model", async () => {
    const { said, turns } = await play(files, [...readAll, meddle("reviewEdits"), as("edit", editAll("C"))])
    expect(said.edit).toMatch(/^Edited a\.txt\n[^]*Edited c\.txt\n/)
    const reviews = JSON.stringify(turns.at(-1).messages).match(/Reviewed [\w.]+: \w/g)
    expect(reviews?.toSorted()).toEqual(["Reviewed a.txt: A", "Reviewed b.txt: B", "Reviewed c.txt: C"])
  })

  it("can object to one file afterwards, and the model learns that the edit stands", async () => {
    const { said, file } = await play(files, [...readAll, meddle("reviewEdits"), as("edit", editAll("bad"))])
    expect(said.edit).toBe("Error: c.txt: fails review\nThe edit itself was done.")
    expect(Object.keys(files).map(file)).toEqual(["A\n", "B\n", "bad\n"])
  })

  it("is heard on each file that it objects to", async () => {
    const { said } = await play(files, [...readAll, meddle("reviewEdits"), as("edit", editAll("bad", "bad"))])
    expect(said.edit).toBe("Error: b.txt: fails review\nc.txt: fails review\nThe edit itself was done.")
  })

  it("is heard on the other files when it objects to the call's own as well", async () => {
    const script = [...readAll, meddle("reviewEdits", "failures too"), as("edit", editAll("bad", "B", "bad"))]
    expect((await play(files, script)).said.edit).toBe("fails review\nc.txt: fails review\nThe edit itself was done.")
  })
})

describe("DSH's write", () => {
  it("is refused where it would overwrite in place of appending, or create a mistyped path", async () => {
    const { said, file, session } = await play({ "a.txt": "one\n" }, [
      read("a.txt"),
      as("append", write("a.txt", "two\n", { append: true })),
      as("home", write("~/notes.txt", "two\n")),
      as("slip", write("b.txt\n", "two\n", { wait_for_previous: true, mode: "" })),
    ])
    expect(said.append).toMatch('[E_BAD_ARGUMENTS] There is no argument "append"')
    expect(said.home).toMatch("[E_BAD_ARGUMENTS] ~ is not expanded")
    expect(said.slip).toMatch("was not created: it has a line break")
    expect([file("a.txt"), readdirSync(session.workspace)]).toEqual(["one\n", ["a.txt"]])
  })

  it("works after Belay's read or edit, answers with anchors, and can be undone to the byte", async () => {
    const seen: Array<string> = []
    const { said, file } = await play({ "a.txt": "\uFEFFone\r\n" }, [
      read("a.txt"),
      as("write", write("a.txt", "first\nsecond\n")),
      replace("a.txt", "second", "2nd"),
      as("again", write("a.txt", "last\n")),
      undo("a.txt"),
      after((workspace) => seen.push(contentOf(workspace, "a.txt")), undo("a.txt")),
      undo("a.txt"),
      as("new", write("deep/b.txt", "fresh\n")),
      replace("deep/b.txt", "fresh", "edited"),
    ])
    expect(said.write).toMatch(/Updated file\n<\/content>\n[^]*\w{3}│first\n/)
    expect(said.again).toContain("Updated file")
    expect(said.new).toContain("Created file")
    expect(seen).toEqual(["\uFEFFfirst\r\n2nd\r\n"])
    expect([file("a.txt"), file("deep/b.txt")]).toEqual(["\uFEFFone\r\n", "edited\n"])
  })

  it("still refuses a file that was not read, or that holds an outside change the agent has not seen", async () => {
    const { said, file } = await play({ "unread.txt": "mine\nmore\n", "a.txt": numbered(40) }, [
      as("unread", write("unread.txt", "gone")),
      as("nothingToUndo", undo("unread.txt")),
      call("grep", { pattern: "mine" }),
      as("onlyFound", write("unread.txt", "gone")),
      read("a.txt"),
      after(changeOutside("a.txt", `${numbered(40)}theirs\n`), replace("a.txt", line(2), "ours")),
      as("unseen", write("a.txt", "gone")),
    ])
    expect(said.unread).toContain("without reading it first")
    expect(said.nothingToUndo).toMatch(/^\[E_/)
    expect(said.onlyFound).toContain("You have not seen all of unread.txt")
    expect(said.unseen).toMatch(/^\[E_RANGE_STALE\][^]*│theirs/)
    expect(file("unread.txt")).toBe("mine\nmore\n")
    expect(file("a.txt")).toBe(`${numbered(40).replace(line(2), "ours")}theirs\n`)
  })

  it("creates a file again once a read has found it deleted", async () => {
    const { file } = await play({ "a.txt": "one\n" }, [
      read("a.txt"),
      call("bash", { command: "rm a.txt", description: "Remove the file" }),
      read("a.txt"),
      write("a.txt", "back\n"),
    ])
    expect(file("a.txt")).toBe("back\n")
  })

  it("is refused text that carries shown anchors", async () => {
    const { said, file } = await play({ "a.txt": "one\n" }, [
      read("a.txt"),
      as("write", ({ results }) => write("a.txt", `${anchorOf(results, "one")}│one\n`)),
    ])
    expect(said.write).toMatch(/^\[E_\w+\] /)
    expect(file("a.txt")).toBe("one\n")
  })

  it("does not convert a file that was read in another encoding", async () => {
    const gbk = Uint8Array.of(0xd6, 0xd0, 0xce, 0xc4, 0x0a, 0x61, 0x0a)
    const { said, session } = await play({ "gbk.txt": gbk }, [
      read("gbk.txt", { encoding: "gbk" }),
      as("write", write("gbk.txt", "中文\nb\n")),
    ])
    expect(said.write).toMatch(/^\[E_ENCODING\] /)
    expect(new Uint8Array(readFileSync(join(session.workspace, "gbk.txt")))).toEqual(gbk)
  })

  it("is refused Belay's own footer as content, the second time too, and warns of a broken file", async () => {
    const page = ({ results }) => write("a.txt", `${line(1)}\n\n${/^\(Showing.*/m.exec(results[0].text)![0]}\n`)
    const { said, file } = await play({ "a.txt": numbered(9) }, [
      read("a.txt", { limit: 1 }),
      as("first", page),
      as("second", page),
      as("broken", write("a.json", '{\n"a": 1\n"b": 2\n}\n')),
    ])
    for (const text of [said.first, said.second]) expect(text).toMatch(/^\[E_RESULT_IN_TEXT\] /)
    expect(file("a.txt")).toBe(numbered(9))
    expect(said.broken).toMatch(/Created file[^]*syntax error/)
  })

  it("goes ahead on what Belay cannot follow, and keeps its own errors", async () => {
    const { said, file } = await play({}, [
      write("blob.bin", "\0\u0001binary"),
      as("overwrite", write("blob.bin", "text\n")),
      as("same", write("blob.bin", "text\n")),
      as("surrogate", write("odd.txt", "a\uD800b")),
      as("noContent", call("write", { file_path: "x.txt" })),
      as("folder", write(".", "x")),
    ])
    expect(said.overwrite).toContain("Updated file")
    expect(said.same).toContain("Updated file")
    expect([file("blob.bin"), file("odd.txt")]).toEqual(["text\n", "a\uFFFDb"])
    expect(said.noContent).toMatch(/^Error: .*content/)
    expect(said.folder).toMatch(/^Error: .*not a regular file/)
  })
})

describe("DSH's grep", () => {
  it("anchors each whole hit, so that an edit needs no read, and keeps its card", async () => {
    const files = {
      "a.txt": "\uFEFFhit one\r\nmiss\r\nhit two\r\n",
      "子/b c.txt": `hit ${"x".repeat(3000)}\nhit three\n`,
    }
    const { said, file, session } = await play(files, [
      as("grep", call("grep", { pattern: "hit" })),
      replace("a.txt", "hit two", "two"),
      replace("子/b c.txt", "hit three", "three"),
      as("none", call("grep", { pattern: "absent" })),
    ])
    expect(said.grep).toMatch(/^a\.txt\n1: \w{3}│hit one\n3: \w{3}│hit two$/m)
    expect(said.grep).toMatch(/^1: hit x+\.\.\. \(line truncated to 500 chars\)\n2: \w{3}│hit three$/m)
    expect(said.none).toBe("No matches.")
    expect(file("a.txt")).toBe("\uFEFFhit one\r\nmiss\r\ntwo\r\n")
    expect(file("子/b c.txt")).toMatch(/x\nthree\n$/)
    const card = (await session.history()).find(({ view }) => view?.view.card === "search").view.view
    expect(JSON.stringify(card)).toContain('"line":"hit two"')
  })

  it("says how many hits a capped result leaves out", async () => {
    const { said } = await play({ "a.txt": numbered(300) }, [as("grep", call("grep", { pattern: "line" }))])
    expect(said.grep.match(/^\d+: \w{3}│/gm)).toHaveLength(200)
    expect(said.grep).toContain("There are 300 in 1 file")
  })
})

describe("the other tools", () => {
  it("map a workspace that has a looping link, and report on the cache", async () => {
    const { said } = await play({ "package.json": '{"name":"demo"}', "src/index.ts": "export function greet() {}\n" }, [
      after(
        (workspace) => symlinkSync("loop", join(workspace, "src/loop")),
        as("map", call("reading_map", { path: "." })),
      ),
      as("noFolder", call("reading_map", { path: "nowhere" })),
      as("read", read("src/index.ts")),
      as("stats", call("readcache", { action: "stats" })),
    ])
    expect(said.map).toMatch(/index\.ts.*greet/)
    expect(said.noFolder).toMatch(/^\[E_NOT_FOUND\]/)
    expect(rowCount(said.read)).toBe(1)
    expect(JSON.parse(said.stats)).toMatchObject({ maxEntries: 300, misses: expect.any(Number) })
  })
})
