import { describe, expect, it } from "vitest"
import { anchorText } from "../../src/hashline/anchors/anchors.ts"
import { Editor } from "../../src/hashline/edit/Editor.ts"
import { Reader } from "../../src/hashline/read/Reader.ts"
import { renderChange } from "../../src/tools/render/changeText.ts"
import { renderRead } from "../../src/tools/render/readText.ts"
import { present } from "../../src/tools/Tool.ts"
import { anchorOf, anchorsOf, numbered, openBelay, rowsOf } from "../support/belay.ts"

const read = (belay, deliver?) => belay.run(Reader.use((reader) => reader.read({ path: "f" }, deliver)))
const replace = (belay, anchor, text) =>
  belay.run(Editor.use(({ edit }) => edit([{ kind: "replace", path: "f", from: anchor, to: anchor, text }])))

describe("a program that calls the services", () => {
  it("edits what it read, and then what it wrote, by the anchors in the data", async () => {
    await using belay = openBelay({ f: "a\nb\nc\n" })
    const { lines } = await read(belay)
    expect(lines).toMatchObject({ start: 0, count: 3, text: "a\nb\nc" })
    const { files } = await replace(belay, anchorText(lines.anchors[1]), "B")
    const { rows } = files[0].places[0].head
    expect(rows.text).toBe("B")
    await replace(belay, anchorText(rows.anchors[0]), "BB")
    expect(belay.text("f")).toBe("a\nBB\nc\n")
  })

  it("shows the model nothing", async () => {
    await using belay = openBelay({ f: "a\n" })
    const anchor = anchorText((await read(belay)).lines.anchors[0])
    expect((await belay.edit("f", [anchor, anchor, "A"])).value.code).toBe("E_RANGE_UNSERVED")
    expect(belay.text("f")).toBe("a\n")
  })
})

describe("a row counts as shown", () => {
  it("only once it is recorded, however often it is rendered", async () => {
    await using belay = openBelay({ f: "a\n" })
    const reading = await read(belay, () => {})
    const rendered = renderRead(reading, { path: "f" })
    expect(renderRead(reading, { path: "f" })).toEqual(rendered)
    const anchor = anchorOf(rendered, "a")
    expect((await belay.edit("f", [anchor, anchor, "A"])).value.code).toBe("E_RANGE_UNSERVED")
  })

  it("as it was read, though the file changes before it is recorded", async () => {
    await using belay = openBelay({ f: "a\nb\n" })
    const run = (deliver) => Reader.use((reader) => reader.read({ path: "f" }, deliver))
    const rendered = await belay.run(
      present(run, (reading: never) => {
        belay.put("f", "a\ntheirs\n")
        return renderRead(reading, { path: "f" })
      }),
    )
    const anchor = anchorOf(rendered, "b")
    expect((await belay.edit("f", [anchor, anchor, "B"])).value.code).toBe("E_RANGE_STALE")
    expect(belay.text("f")).toBe("a\ntheirs\n")
  })

  it("before another call of the agent starts, so that reads at once agree on their anchors", async () => {
    await using belay = openBelay({ f: numbered(50) })
    const [first, ...others] = await Promise.all([1, 2, 3, 4].map(() => belay.read("f")))
    for (const other of others) expect(other.text).toBe(first.text)
  })

  it("only if it fitted in the report", async () => {
    const wide = "宽".repeat(1900)
    await using belay = openBelay({ f: Array.from({ length: 16 }, (_, at) => `<${at}>${wide}\n`).join("") })
    const edits = [0, 1, 2, 4, 5, 6, 8, 9, 10].map((at) => ({
      kind: "string",
      path: "f",
      find: `<${at}>`,
      text: `(${at})`,
    }))
    let committed
    const run = (deliver) => Editor.use(({ edit }) => edit(edits as never, { deliver }))
    const { value } = await belay.run(present(run, (data: never) => renderChange((committed = data))))

    const last = value.newRows.at(-1).anchors[0]
    expect(value.newRows).toHaveLength(2)
    expect(committed.files[0].places).toHaveLength(3)
    expect(value.report).toContain('For the rest, read(file_path="f", offset=9')
    expect((await belay.edit("f", [value.newRows[0].anchors[0], last, "x"])).isError).toBe(true)
    expect((await belay.edit("f", [last, last, "x"])).isError).toBe(false)
  })
})

describe("a change's value", () => {
  it("has the anchors of its new rows, and not of their context", async () => {
    await using belay = openBelay({ f: numbered(9) })
    const [, second, , , , sixth] = anchorsOf(await belay.read("f"))
    const result = await belay.edit("f", [second, second, "x\ny"], ["after", sixth, "z"])
    expect(result.value.newRows).toEqual([
      { path: "f", offset: 2, anchors: [anchorOf(result, "x"), anchorOf(result, "y")] },
      { path: "f", offset: 8, anchors: [anchorOf(result, "z")] },
    ])
  })

  it("gives a line one anchor though the report has it twice", async () => {
    await using belay = openBelay({ "f.json": '{\n"a": 1,\n"b": 2\n}\n' })
    const anchor = anchorOf(await belay.read("f.json"), '"a": 1,')
    const result = await belay.edit("f.json", [anchor, anchor, '"a": ?,'])
    const [{ anchors }] = result.value.newRows
    const shown = rowsOf(result.text).filter(({ text }) => text === '"a": ?,')
    expect(shown.map((row) => row.anchor)).toEqual([anchors[0], anchors[0]])
  })
})
