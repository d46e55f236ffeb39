/**
 * Long lines, and calls by the host's own code. Every line's text is one of a kind here, so what a caller has seen can be
 * read from its results alone.
 */
import * as fc from "fast-check"
import { expect, it } from "vitest"
import { rowsOf } from "../test/support/belay.ts"
import { Session } from "./model/Session.ts"
import { runs } from "./support.ts"

const FILE = { file_path: "f.txt" }
const nameOf = (line: string): string => line.slice(0, line.indexOf(";"))

const pick = fc.nat(99)
const fresh = fc.array(fc.boolean(), { maxLength: 2 })
const step = fc.record({
  kind: fc.constantFrom("read", "read", "readLine", "replace", "delete", "move", "reword", "write", "undo", "outside"),
  byHost: fc.boolean(),
  at: pick,
  to: pick,
  length: fc.nat(3),
  fresh,
  restart: fc.nat(19).map((roll) => roll === 19),
})

const play = async (start: Array<boolean>, steps, tally: { made: number; refused: number }): Promise<void> => {
  const session = new Session()
  let count = 0
  const newLines = (areLong: Array<boolean>) => areLong.map((isLong) => `n${count++};${isLong ? "x".repeat(2100) : ""}`)
  const joined = (lines: Array<string>): string => lines.map((line) => `${line}\n`).join("")
  const onDisk = (): Array<string> => session.content(FILE.file_path)!.split("\n").slice(0, -1)
  const newSight = () => ({ whole: new Set<string>(), started: new Set<string>() })
  const [model, host] = [newSight(), newSight()]
  /** Either caller may try any anchor: the host could have passed one on. */
  const anchors = new Map<string, string>()

  session.put(FILE.file_path, joined(newLines(start)))
  try {
    for (const { kind, byHost, at, to, length, fresh, restart } of steps) {
      if (restart) await session.restart()
      const before = onDisk()
      const first = at % (before.length || 1)
      const range = before.slice(first, first + length + 1)
      const added = newLines(fresh)
      if (kind === "outside") {
        session.put(FILE.file_path, joined(before.toSpliced(first, length % 2, ...added)))
        continue
      }
      const anchorOf = (line = ""): string => anchors.get(nameOf(line)) ?? "zz9"
      const ends = [anchorOf(range[0]), anchorOf(range.at(-1))]
      const reworded = `n${count++};`
      const [tool, args] = {
        read: ["read", {}],
        readLine: ["read", { offset: first + 1, limit: 1 }],
        replace: ["edit", { edits: [[...ends, joined([reworded, ...added])]] }],
        delete: ["edit", { edits: [[...ends, ""]] }],
        move: ["edit", { edits: [["move", ...ends, "after", anchorOf(before[to % before.length])]] }],
        reword: ["edit", { old_string: `${nameOf(range[0] ?? "none;")};`, new_string: reworded }],
        write: ["write", { content: joined([reworded, ...added]) }],
        undo: ["undo", {}],
      }[kind]
      const { text, isError } = await session.call({ agent: "main", byHost }, tool, { ...FILE, ...args })
      expect(text).not.toMatch(/^\[E_(INTERNAL|STORE|BAD_ARGUMENTS)/)

      const after = onDisk()
      const sight = byHost ? host : model
      const lost = before.filter((line) => !after.includes(line))
      if (kind === "replace" || kind === "write") expect(lost.filter((line) => !sight.whole.has(line))).toEqual([])
      if (kind === "delete") expect(lost.filter((line) => !sight.started.has(nameOf(line)))).toEqual([])
      if (kind === "move") expect(after.toSorted()).toEqual(before.toSorted())
      if (tool === "edit" || tool === "write") tally[isError ? "refused" : "made"]++

      const knewReworded = kind === "reword" && sight.whole.has(range[0]!)
      const typedOut = kind === "replace" || kind === "write" || knewReworded
      const written = typedOut ? after.filter((line) => !before.includes(line)) : []
      const rows = rowsOf(text)
      for (const row of rows) anchors.set(nameOf(row.text), row.anchor)
      for (const { whole, started } of byHost ? [host] : [host, model]) {
        for (const line of [...written, ...rows.map((row) => row.text)]) {
          whole.add(line)
          started.add(nameOf(line))
        }
      }
    }
  } finally {
    await session.close()
  }
}

it("nobody replaces a line that they have not seen whole, or deletes one that they have not seen at all", async () => {
  const tally = { made: 0, refused: 0 }
  const start = fc.array(fc.boolean(), { minLength: 1, maxLength: 8 })
  await fc.assert(
    fc.asyncProperty(start, fc.array(step, { maxLength: 40, size: "max" }), (lines, steps) =>
      play(lines, steps, tally),
    ),
    { ...runs(100), plugins: [fc.unbiased()] },
  )
  expect(tally.made).toBeGreaterThan(tally.refused / 3)
})
