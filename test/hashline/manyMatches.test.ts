import { expect, it } from "vitest"
import { toFileChanges } from "../../adapters/dsh/fileChanges.ts"
import { ordersCsv } from "../../bench/support/ordersCsv.ts"
import { MAX_REPORT_BYTES } from "../../src/hashline/edit/excerpts.ts"
import { editTool } from "../../src/tools/index.ts"
import { anchorOf, openBelay } from "../support/belay.ts"

const replacing = (old_string, new_string) => ({ file_path: "a.csv", old_string, new_string, replace_all: true })

const applied = (text, hunks) => {
  const [old, lines] = [text.split("\n"), []]
  let next = 0
  for (const hunk of hunks) {
    while (next < hunk.oldStart - 1) lines.push(old[next++])
    for (const line of hunk.lines) if (line[0] === " " || line[0] === "+") lines.push(line.slice(1))
    next += hunk.oldLines
  }
  return lines.concat(old.slice(next)).join("\n")
}

it.each([
  ["in every second line", "\n", "pending", "late"],
  ["in every line", "\n", ",", ";"],
  ["that add lines under CRLF", "\r\n", "pending", "pending\nlate"],
  ["that join lines", "\n", ".50\n1", " "],
  ["in one long line", " ", ",", ";;"],
])("replaces many matches %s as its preview says, and undoes that after a restart", async (_, ending, old, text) => {
  const before = `${ordersCsv(ending === "\n" && old === "," ? 5e6 : 1.5e6, ending).toString()}\n`
  const after = before.replaceAll(old, text.replace("\n", ending))
  await using belay = openBelay({ "a.csv": before })
  await belay.call("read", { file_path: "a.csv", limit: 5 })
  const { diffs } = await belay.run(editTool.preview(replacing(old, text)))
  const [card] = toFileChanges(diffs, 2000)
  expect(applied(before, diffs[0].hunks) === after).toBe(true)
  expect(card).toEqual(toFileChanges(structuredClone(diffs), 2000)[0])
  expect((await belay.call("edit", replacing(old, text))).text.length).toBeLessThan(MAX_REPORT_BYTES)
  expect(belay.text("a.csv") === after).toBe(true)
  await belay.restart()
  await belay.undo("a.csv")
  expect(belay.text("a.csv") === before).toBe(true)
})

it("counts the places exactly, and keeps the anchors of the lines between them", async () => {
  await using belay = openBelay({ "a.csv": "old\nkept\n".repeat(3000) + "last\n" })
  const last = anchorOf(await belay.call("read", { file_path: "a.csv", offset: 6000 }), "last")
  const { text, value } = await belay.call("edit", replacing("old", "new"))
  expect(text).toBe("Edited a.csv: 3000 places, -3000 +3000 lines")
  expect(value.diffs[0]).toMatchObject({ added: 3000, removed: 3000 })
  expect((await belay.undo("a.csv")).text).toBe("Undid the last edit of a.csv: 3000 places, -3000 +3000 lines")
  await belay.edit("a.csv", [last, last, "end"])
  expect(belay.text("a.csv")).toBe("old\nkept\n".repeat(3000) + "end\n")
})

it("follows the lines of a file of megabytes that changed during a restart", async () => {
  const table = ordersCsv(5e6).toString()
  await using belay = openBelay({ "a.csv": table })
  const [head] = table.split("\n", 1)
  const anchor = anchorOf(await belay.call("read", { file_path: "a.csv", limit: 5 }), head)
  await belay.restart()
  belay.put("a.csv", `${table}more\n`)
  await belay.edit("a.csv", [anchor, anchor, "head"])
  expect(belay.text("a.csv").slice(0, 7)).toBe("head\n1,")
})

it("inserts between lines that two other edits of the call replace words in", async () => {
  await using belay = openBelay({ "a.csv": "a b 1\na b 2\na b 3\n" })
  const second = anchorOf(await belay.call("read", { file_path: "a.csv" }), "a b 2")
  await belay.edit("a.csv", ["every", "b", "y"], ["after", second, "new"], ["every", "a", "x"])
  expect(belay.text("a.csv")).toBe("x y 1\nx y 2\nnew\nx y 3\n")
})

it("refuses a result that no file could hold before it builds it", async () => {
  await using belay = openBelay({ "a.csv": "a,".repeat(100_000) })
  await belay.call("read", { file_path: "a.csv" })
  const { text } = await belay.call("edit", replacing(",", "x".repeat(100_000)))
  expect(text).toContain("[E_TOO_LARGE] a.csv would be over 64 MiB.")
})

it("takes two indents of an empty file as no change", async () => {
  await using belay = openBelay({ "a.csv": "" })
  await belay.call("read", { file_path: "a.csv" })
  expect((await belay.edit("a.csv", ["indent", "", "", "  "], ["indent", "", "", "  "])).value.changed).toBe(false)
})

it("refuses over two million separate places, and writes nothing", { timeout: 120_000 }, async () => {
  const before = "a\nb\n".repeat(2_000_001)
  await using belay = openBelay({ "a.csv": before })
  await belay.read("a.csv", { limit: 1 })
  expect((await belay.call("edit", replacing("a", "c"))).text).toMatch(
    /^\[E_TOO_LARGE\] That is over 2,000,000 separate places/,
  )
  expect(belay.text("a.csv") === before).toBe(true)
})
