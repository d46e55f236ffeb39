import { expect, it } from "vitest"
import { rowsOfPatch, toFileChanges } from "../../adapters/dsh/fileChanges.ts"

const added = (path: string, count: number) => {
  const lines = Array.from({ length: count }, (_, index) => `+line ${index + 1}`)
  const hunk = { oldStart: 1, oldLines: 0, newStart: 1, newLines: count, lines }
  return { path, status: "created", added: count, removed: 0, hunks: [hunk] } as const
}

it("keeps a small diff whole beside large ones, stays within its room, and counts what it leaves out", () => {
  const changes = toFileChanges([added("large", 5000), added("larger", 9000), added("small", 3)], 10_000)
  expect(changes.map(({ path, omitted }) => [path, omitted !== undefined])).toEqual([
    ["large", true],
    ["larger", true],
    ["small", false],
  ])
  const size = changes.reduce((total, { patch }) => total + patch!.length, 0)
  expect(Math.abs(size - 10_000)).toBeLessThan(20)
  for (const { patch, added, omitted = 0 } of changes) {
    expect(rowsOfPatch(patch).at(-1)).toEqual({ sign: "+", text: `line ${added! - omitted}`, line: added! - omitted })
  }
})
