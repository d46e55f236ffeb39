import { expect, it } from "vitest"
import { editCards } from "../../adapters/dsh/tools/cards.ts"

const diffsFor = (patch) =>
  editCards.presentResult({}, { isError: false, content: [], meta: { changes: [{ path: "a", patch }] } }).diffs

it("gives DSH's own card each run of changed lines", () => {
  expect(diffsFor("@@ -1 +1\n a\n+b\n c\n-d\n\\ No newline at end of file\n+e\n@@ -9 +9\n-f")).toEqual([
    { path: "a", oldText: null, newText: "b\n" },
    { path: "a", oldText: "d\n", newText: "e\n" },
    { path: "a", oldText: "f\n", newText: "" },
  ])
})

it("takes a run of millions of lines", () => {
  expect(diffsFor(`@@ -1 +1${"\n+".repeat(3e6)}`)[0].newText).toHaveLength(3e6)
})
