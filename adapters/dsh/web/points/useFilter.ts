/** The rows that a filter leaves: Points whose title or id matches, and then those that match in their text. */
import { useMemo } from "react"
import type { Holder } from "../../../../src/points/search/filtering.ts"
import type { GraphNode } from "../../protocol.ts"
import { useLoading } from "../loading.tsx"
import type { PointProps } from "./host.ts"
import { layOut, stacked } from "./layout.ts"

const TYPING_PAUSE_MS = 200
const NO_HOLDERS: ReadonlyMap<string, Holder> = new Map()

export const useFilter = (
  { ask, sessionId }: Pick<PointProps, "ask" | "sessionId">,
  nodes: ReadonlyArray<GraphNode>,
  typed: string,
) => {
  const { value, error, reload } = useLoading(
    async (signal) => {
      if (!typed) return undefined
      await new Promise((resolve) => setTimeout(resolve, TYPING_PAUSE_MS))
      const holders = await ask("filter", { sessionId, query: typed }, signal)
      return { query: typed, holders: new Map(holders.map((holder) => [holder.id, holder])) }
    },
    [typed, nodes.length],
  )
  // The last results stay until the next are in, so that the list does not flicker. If those fail, titles still match.
  const isUsable = typed && value && (!error || value.query === typed)
  const { query, holders } = isUsable ? value : { query: error ? typed : "", holders: NO_HOLDERS }

  const rows = useMemo(() => {
    const lower = query.toLowerCase()
    const isNamed = ({ id, title }: GraphNode): boolean => title.toLowerCase().includes(lower) || id.startsWith(lower)
    return stacked(
      layOut(nodes, isNamed),
      layOut(nodes, (node) => holders.has(node.id) && !isNamed(node)),
    )
  }, [nodes, query, holders])

  return { query, holders, rows, error, reload }
}
