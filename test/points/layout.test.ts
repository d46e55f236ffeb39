import { expect, it } from "vitest"
import { ancestryOf, layOut } from "../../adapters/dsh/web/points/layout.ts"

const graph = (...edges: Array<string>) =>
  edges.map((edge) => edge.split("<")).map(([id, ...parents]) => ({ id, parents, session: "s" }))

const drawn = (rows) =>
  rows.map(
    ({ node, lane, edge }) =>
      `${" ".repeat(lane)}${node.id}${edge ? (edge.direct ? "<" : "~") + rows[edge.row].node.id : ""}`,
  )

it("puts each Point below its parent, with the largest branch in the parent's lane", () => {
  const nodes = graph("a", "b<a", "other", "c<b", "side<a", "d<c")
  expect(drawn(layOut(nodes, () => true))).toEqual(["a", " side<a", "b<a", "c<b", "d<c", "other"])
  expect(drawn(layOut(nodes, ({ id }) => id !== "b" && id !== "c"))).toEqual(["a", " side<a", "d~a", "other"])
  expect([...ancestryOf(nodes, "c")]).toEqual(["c", "b", "a"])
})

it("lays out a chain of 20,000 that branches at every step in two lanes", () => {
  const steps = Array.from({ length: 10_000 }, (_, i) => [`n${i + 1}<n${i}`, `side${i}<n${i}`])
  const rows = layOut(graph("n0", ...steps.flat()), () => true)
  expect(rows).toHaveLength(20_001)
  expect(new Set(rows.map(({ lane }) => lane))).toEqual(new Set([0, 1]))
})
