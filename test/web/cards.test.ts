/** The cards of Belay's calls, in Chromium on the real DSH. */
import { join } from "node:path"
import { beforeAll, describe, expect, it } from "vitest"
import { after, as, changeOutside, line, numbered, read, undo, write } from "../dsh/steps.ts"
import { lacksChromium } from "../points/browser.ts"
import { asNewerClient } from "../points/newerClient.ts"
import { call } from "../support/dshHost.ts"
import { edit, useChat, words } from "./chat.ts"

describe.skipIf(lacksChromium())("a card", () => {
  const chat = useChat()
  const twelve = Array.from({ length: 12 }, (_, index) => `f${index + 1}.txt`)
  const LONG = "x".repeat(385)
  const workspace = chat.host.workspace({
    ...Object.fromEntries(twelve.map((name) => [name, `top\nin ${name}\nend\n`])),
    "big.txt": numbered(200),
    "long.txt": `${LONG}=1111\n`,
    "hundred.txt": numbered(100, "row"),
    "a.txt": "one\n",
    "b.txt": "two\n",
    "c.txt": "three\nfour\n",
    "code.ts": "export const f = () => {\n  return 1\n}\n",
    "twice.py": numbered(120, "# note"),
  })
  const inFile = (name: string) => [
    ["file", name],
    [`in ${name}`, `in ${name}`, `changed ${name}`],
  ]
  const changedRows = () => chat.page.getByRole("group", { name: "Changed files" })
  const changedFiles = async () =>
    Promise.all((await changedRows().all()).map((row) => row.getByRole("button").allTextContents()))
  let session, said

  beforeAll(async () => {
    const reads = [...twelve, "big.txt", "long.txt", "hundred.txt", "a.txt", "b.txt", "c.txt", "code.ts"]
    const started = await chat.start("Cards", workspace, [reads.map((path) => read(path))])
    session = started.session
    const shown = { shown: started.results }
    const turns = [
      [as("twelve", edit("f1.txt", twelve.flatMap(inFile), shown))],
      [
        as("deletion", edit("big.txt", [[line(2), line(199), ""]], shown)),
        as("long", call("edit", { file_path: "long.txt", old_string: "=1111", new_string: "=2222" })),
        as("write", write("hundred.txt", numbered(100, "row").replace(line(90, "row"), "ninety"))),
        as("unwrite", undo("hundred.txt")),
        as("huge", write("huge.txt", numbered(20_000))),
        as("syntax", edit("code.ts", [["}", "}", ""]], shown)),
      ],
      [
        as(
          "switch",
          edit(
            "c.txt",
            [
              ["file", "a.txt"],
              ["one", "one", "1"],
              ["file", "b.txt"],
              ["two", "two", "2"],
            ],
            shown,
          ),
        ),
      ],
      [as("undoTwo", undo("b.txt"))],
      [
        as("noOp", edit("c.txt", [["three", "three", "three"]], shown)),
        as(
          "batch",
          call("edit", {
            file_path: "a.txt",
            edits: [
              ["zz8", "zz8", "x"],
              ["file", "b.txt"],
              ["zz9", "zz9", "y"],
            ],
          }),
        ),
        as("badArgument", read("a.txt", { symbol: { name: "f" } })),
        as("read", read("twice.py")),
        as("again", read("twice.py")),
        after(
          changeOutside("twice.py", numbered(120, "# note").replace(line(60, "# note"), "outside")),
          read("twice.py", { limit: 1 }),
        ),
        as("partly", read("twice.py")),
        as("map", call("reading_map", { path: ".", query: "<b>return</b>" })),
      ],
      [
        as(
          "spellings",
          edit(
            "./c.txt",
            [
              ["three", "three", "3"],
              ["file", join(workspace, "c.txt")],
              ["four", "four", "4"],
            ],
            shown,
          ),
        ),
      ],
    ]
    said = {}
    for (const script of turns) for (const { id, text } of (await session.turn(script)).results) said[id] = text
    await changedRows().nth(4).waitFor()
  })

  it("counts twelve files as twelve, closed and open", async () => {
    expect(await chat.row("twelve")).toBe("Edit 12 files f1.txt f2.txt f3.txt … +12 -12")
    expect(await chat.diffs("twelve")).toEqual(
      Object.fromEntries(twelve.map((name) => [name, [`-2 in ${name}`, `+2 changed ${name}`]])),
    )
  })

  it("counts 198 deleted lines as 198, and has them all", async () => {
    expect(await chat.row("deletion")).toBe("Edit big.txt -198")
    const { "big.txt": rows } = await chat.diffs("deletion")
    expect([rows.length, rows.at(-1)]).toEqual([198, `-199 ${line(199)}`])
  })

  it("has both values at the end of a long line, marked and in view", async () => {
    expect(await chat.diffs("long")).toEqual({ "long.txt": [`-1 ${LONG}=1111`, `+1 ${LONG}=2222`] })
    expect(await chat.card("long").locator("mark").allTextContents()).toEqual(["1111", "2222"])
    expect(
      await chat
        .card("long")
        .locator(".belay-scroll")
        .evaluate((box) => box.scrollWidth - box.clientWidth),
    ).toBe(0)
  })

  it("shows line 90 of a write going back, under a title and a link that opens the file", async () => {
    expect(await chat.diffs("write")).toEqual({ "hundred.txt": [`-90 ${line(90, "row")}`, "+90 ninety"] })
    expect(await chat.row("unwrite")).toBe("Undo hundred.txt +1 -1")
    const opening = Promise.withResolvers<string | null>()
    await chat.page.route(/openPath/, (route) => (opening.resolve(route.request().postData()), route.abort()), {
      times: 1,
    })
    await chat.card("unwrite").getByRole("button", { name: "hundred.txt" }).press("Enter")
    expect(await opening.promise).toContain(join(workspace, "hundred.txt"))
    await chat.open("Cards")
    expect(await chat.diffs("unwrite")).toEqual({ "hundred.txt": ["-90 ninety", `+90 ${line(90, "row")}`] })
  })

  it("says that a huge change is cut, and by how much, and gives its true totals", async () => {
    expect(await chat.row("huge")).toBe("Write huge.txt +20000")
    const card = await chat.opened("huge")
    const [, omitted] = /cut: (\d+) of its 20000 changed lines are not shown/.exec(await card.innerText())!
    const more = card.getByRole("button", { name: "Show more" })
    while ((await more.count()) > 0) await more.press("Enter")
    expect(await card.locator('[data-sign="+"]').count()).toBe(20_000 - Number(omitted))
  })

  it("warns of a syntax error that a change added, before it is opened", async () => {
    expect(await chat.row("syntax")).toBe("Edit code.ts -1 Syntax error")
    expect(await (await chat.opened("syntax")).innerText()).toMatch(/This change added a syntax error: \S/)
  })

  it("names the files that changed, not those that the call named", async () => {
    expect(await chat.row("switch")).toBe("Edit 2 files a.txt b.txt +2 -2")
    expect(await chat.row("undoTwo")).toBe("Undo 2 files a.txt b.txt +2 -2")
    expect(await chat.row("noOp")).toBe("Edit c.txt No change")
    expect(await chat.row("spellings")).toBe("Edit c.txt +2 -2")
    expect(await changedFiles()).toEqual([
      twelve,
      ["big.txt", "long.txt", "hundred.txt", "huge.txt", "code.ts"],
      ["a.txt", "b.txt"],
      ["a.txt", "b.txt"],
      ["c.txt"],
    ])
  })

  it("names the files of a refused batch, and the argument that is wrong", async () => {
    expect(await chat.row("batch")).toMatch(/^Edit Failed 2 files a.txt b.txt \[E_BATCH_ABORT\]/)
    expect(await chat.row("badArgument")).toMatch(/^Read Failed a.txt \[E_BAD_ARGUMENTS\] symbol: Expected string/)
  })

  it("shows a read as its lines, and a second one as unchanged, with none of the model's markup", async () => {
    const body = async (id: string) => words(await (await chat.opened(id)).locator("section").innerText())
    expect(await body("read")).toMatch(
      /^Lines 1–120 of 120 Copy 1 # note 1 of .* 120 # note 120 of a file that the tests read$/,
    )
    expect(await chat.row("again")).toBe("Read twice.py Unchanged")
    expect(await body("again")).toBe("Lines 1–120 of 120 Lines 1–120 are unchanged since the last read")
    expect(await body("partly")).toMatch(/Lines 1–\d+ are unchanged .*60 outside .*Lines \d+–120 are unchanged/)
    expect(await chat.page.locator(".belay-call").allInnerTexts()).not.toContainEqual(
      expect.stringMatching(/│|<path>|still valid/),
    )
  })

  it("shows the map that the model got", async () => {
    expect(await chat.row("map")).toBe(`Map ${workspace} <b>return</b>`)
    const map = await (await chat.opened("map")).locator(".belay-map").innerText()
    expect(words(map)).toBe(words(said.map.replace(/^#+ /gm, "")))
    expect(map).toContain("code.ts")
  })

  it("is the same after DSH has restarted, and on the newer client", async () => {
    const everything = async () => {
      await changedRows().nth(4).waitFor()
      const cards = {}
      for (const id of Object.keys(said).filter((id) => !/^call|huge/.test(id)))
        cards[id] = await (await chat.opened(id)).innerText()
      return { cards, icons: await chat.card("twelve").locator("svg").count(), changed: await changedFiles() }
    }
    const live = await everything()
    expect(chat.errors).toEqual([])
    await chat.restart()
    for (const visitor of [{}, { prepare: asNewerClient }]) {
      await chat.open("Cards", visitor)
      expect(await everything()).toEqual(live)
      expect(chat.errors).toEqual([])
    }
  })
})
