/** Promise 9. Two like workspaces get the same calls, and only one of them is ever asked for a preview. */
import * as Effect from "effect/Effect"
import * as fc from "fast-check"
import { existsSync } from "node:fs"
import { join } from "node:path"
import { expect, it } from "vitest"
import { editTool, undoTool, writeTool } from "../src/tools/index.ts"
import { anchorsOf, openBelay } from "../test/support/belay.ts"
import { runs } from "./support.ts"

const TOOLS = { edit: editTool, write: writeTool, undo_last_edit: undoTool }
const PATHS = ["a.txt", "b.txt", "c.txt"]
const BOM = "\ufeff"

/** Applies a diff without any of Belay's code, and checks every number and every line of context on the way. */
const applied = (content = "", { hunks, added, removed, status, bom }) => {
  const hadBom = content.startsWith(BOM)
  const old = content.slice(hadBom ? 1 : 0).match(/[^\n]*\n|[^\n]+/g) ?? []
  const made = []
  const signs = hunks.flatMap(({ lines }) => lines.map((line) => line[0]))
  expect(["+", "-"].map((sign) => signs.filter((other) => other === sign).length)).toEqual([added, removed])
  let at = 0
  for (const { oldStart, oldLines, newStart, newLines, lines } of hunks) {
    expect(oldStart).toBeGreaterThan(at)
    made.push(...old.slice(at, (at = oldStart - 1)))
    expect(made.length).toBe(newStart - 1)
    lines.forEach((line, index) => {
      const text = line.slice(1) + (lines[index + 1]?.startsWith("\\") ? "" : "\n")
      if (" -".includes(line[0])) expect(text).toBe(old[at++])
      if (" +".includes(line[0])) made.push(text)
    })
    expect([at, made.length]).toEqual([oldStart - 1 + oldLines, newStart - 1 + newLines])
  }
  const text = ((bom ? bom === "added" : hadBom) ? BOM : "") + [...made, ...old.slice(at)].join("")
  return status === "deleted" && text === "" ? undefined : text
}

const line = fc.constantFrom("", "}", "one", "two", "three", "  four", "五", "-x", "\\", "cr\r")
const text = (maxLength: number) =>
  fc
    .tuple(fc.array(line, { maxLength, size: "max" }), fc.constantFrom("\n", "\n", "\r\n"), fc.boolean())
    .map(([lines, ending, isEnded]) => lines.join(ending) + (isEnded ? ending : ""))
const content = fc.tuple(fc.constantFrom("", "", "", BOM), text(24)).map((parts) => parts.join(""))
const pick = fc.oneof(fc.nat(99), fc.constant(-1))
const entry = fc.record({
  form: fc.constantFrom(
    "replace",
    "replace",
    "after",
    "before",
    "move",
    "copy",
    "string",
    "indent",
    "every",
    "extract",
    "rename",
    "delete",
  ),
  file: fc.nat(1),
  other: fc.nat(1),
  at: pick,
  to: pick,
  length: fc.nat(2),
  text: text(3),
})
const step = fc.record({
  kind: fc.constantFrom("edit", "edit", "edit", "write", "undo_last_edit", "outside", "flicker"),
  path: fc.constantFrom(...PATHS),
  entries: fc.array(entry, { minLength: 1, maxLength: 3 }),
  content,
  reads: fc.nat(3).map((roll) => roll > 0),
  makesCall: fc.nat(3).map((roll) => roll > 0),
})

const editsOf = (entries, anchors) =>
  entries.flatMap(({ form, file, other, at, to, length, text }) => {
    const anchor = (index: number, line: number) => anchors[index].at(line % anchors[index].length) ?? ""
    const range = [
      anchor(file, at),
      anchor(file, at < 0 ? at : Math.min((at % anchors[file].length) + length, anchors[file].length - 1)),
    ]
    const forms = {
      replace: [...range, text],
      string: { old_string: "one", new_string: text, replace_all: true },
      indent: [form, ...range, "  "],
      every: [form, "two", text],
      extract: ["move", ...range, "c.txt"],
      rename: ["rename_file", PATHS[other + 1]],
      delete: ["delete_file"],
      move: [form, ...range, "after", anchor(other, to), PATHS[other]],
      copy: [form, ...range, "before", anchor(other, to), PATHS[other]],
    }
    return [["file", form === "every" ? "." : PATHS[file]], forms[form] ?? [form, range[0], text]]
  })

const contentsOf = (belay) =>
  Object.fromEntries(PATHS.map((path) => [path, existsSync(join(belay.root, path)) ? belay.text(path) : undefined]))

/** The two ledgers draw different anchors. */
const anchorless = ({ text }) =>
  text.replace(/\b\w{3,4}│/g, "│").replace(/^\[E_\w+\] .*|^Edit \d.*/gm, (said) => /E_\w+/.exec(said)[0])

const play = async ([a, b], steps, tally) => {
  await using previewed = openBelay({ "a.txt": a, "b.txt": b })
  await using plain = openBelay({ "a.txt": a, "b.txt": b })
  const sides = [previewed, plain].map((belay) => ({ belay, anchors: [[], []] }))
  for (const { kind, path, entries, content, reads, makesCall } of steps) {
    for (const side of reads ? sides : []) {
      for (const file of [0, 1]) side.anchors[file] = anchorsOf(await side.belay.read(PATHS[file]))
    }
    const before = contentsOf(previewed)
    if (kind === "outside") for (const { belay } of sides) belay.put(path, content)
    if (kind === "flicker" && before[path] !== undefined) {
      previewed.put(path, content)
      await previewed.run(writeTool.preview({ file_path: path, content: "other" }))
      previewed.put(path, before[path])
    }
    const tool = TOOLS[kind]
    if (!tool) continue
    const [args, plainArgs] = sides.map(({ anchors }) => ({
      file_path: path,
      ...(kind === "write" && { content }),
      ...(kind === "edit" && { edits: editsOf(entries, anchors) }),
    }))
    const [first, preview] = await previewed.run(Effect.replicateEffect(tool.preview(args), 2))
    expect(preview).toEqual(first)
    expect(contentsOf(previewed)).toEqual(before)
    if (!makesCall) continue

    const outcome = await previewed.agent("main", { fingerprint: preview.fingerprint }).call(kind, args)
    expect(anchorless(outcome)).toBe(anchorless(await plain.call(kind, plainArgs)))
    expect(preview.refusal?.code).toBe(outcome.isError ? outcome.value.code : undefined)
    expect(preview.diffs).toEqual(outcome.value.diffs ?? [])
    const expected = { ...before }
    for (const diff of preview.diffs) {
      expect(preview.paths).toContain(diff.path)
      expect(diff.status === "created").toBe(before[diff.path] === undefined)
      expected[diff.path] = applied(before[diff.path], diff)
      tally[diff.status]++
    }
    expect([contentsOf(previewed), contentsOf(plain)]).toEqual([expected, expected])
  }
}

it("a preview shows exactly what the call then writes, and changes nothing", async () => {
  const tally = { created: 0, modified: 0, deleted: 0 }
  await fc.assert(
    fc.asyncProperty(fc.tuple(content, content), fc.array(step, { maxLength: 20, size: "max" }), (start, steps) =>
      play(start, steps, tally),
    ),
    { ...runs(40), plugins: [fc.unbiased()] },
  )
  expect(Math.min(...Object.values(tally))).toBeGreaterThan(0)
})
