/** Lays Points out as a commit graph: one row each, below its parent. */
import { type HierarchyNode, stratify } from "d3-hierarchy"
import type { GraphNode } from "../../protocol.ts"

export interface Row {
  readonly node: GraphNode
  readonly lane: number
  /** The row of the nearest ancestor that is shown, and whether that is the parent itself. */
  readonly edge?: { readonly row: number; readonly lane: number; readonly direct: boolean } | undefined
}

interface Linked {
  readonly id: string
  readonly above?: string
  readonly node?: GraphNode
}

const TOP = "top"

/** `nodes` has parents before children. Those that are not shown are bridged. */
export const layOut = (nodes: ReadonlyArray<GraphNode>, isShown: (node: GraphNode) => boolean): Array<Row> => {
  const nearestShown = new Map<string | undefined, string>()
  const linked: Array<Linked> = [{ id: TOP }]
  for (const node of nodes) {
    const above = nearestShown.get(node.parents[0]) ?? TOP
    const shown = isShown(node)
    nearestShown.set(node.id, shown ? node.id : above)
    if (shown) linked.push({ id: node.id, above, node })
  }

  // The largest branch goes last and keeps its parent's lane, so n Points never need more than log2(n) + 1 lanes.
  const staysInSession = ({ data, parent }: HierarchyNode<Linked>): number =>
    Number(data.node?.session === parent?.data.node?.session)
  const isChainStart = ({ parent }: HierarchyNode<Linked>): boolean => parent?.data.id === TOP
  const sizeOf = ({ value = 0 }: HierarchyNode<Linked>): number => value
  const tree = stratify<Linked>()
    .parentId(({ above }) => above)(linked)
    .sum(() => 1)
    .sort((a, b) => (isChainStart(a) ? 0 : sizeOf(a) - sizeOf(b) || staysInSession(a) - staysInSession(b)))

  const rows: Array<Row> = []
  const places = new Map<HierarchyNode<Linked> | null, { row: number; lane: number }>()
  tree.eachBefore((each) => {
    const { node, above } = each.data
    if (!node) return
    const from = places.get(each.parent)
    const branchesOff = each !== each.parent?.children?.at(-1)
    const lane = from ? from.lane + Number(branchesOff) : 0
    places.set(each, { row: rows.length, lane })
    rows.push({ node, lane, edge: from && { ...from, direct: above === node.parents[0] } })
  })
  return rows
}

/** A Point and its ancestors. */
export const ancestryOf = (nodes: ReadonlyArray<GraphNode>, id: string | null): Set<string> => {
  const found = new Set(id ? [id] : [])
  for (const node of nodes.toReversed()) {
    if (found.has(node.id)) for (const parent of node.parents) found.add(parent)
  }
  return found
}

/** One graph above another. */
export const stacked = (upper: ReadonlyArray<Row>, lower: ReadonlyArray<Row>): Array<Row> => [
  ...upper,
  ...lower.map(({ edge, ...row }) => ({ ...row, edge: edge && { ...edge, row: edge.row + upper.length } })),
]
