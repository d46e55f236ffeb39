/** The filter and the graph, beside the selected Point. */
import { Input } from "@deepseek-ai/dsh-client-ui-primitives"
import { type KeyboardEvent, type ReactNode, useEffect, useMemo, useRef, useState } from "react"
import type { PointsApi } from "../../protocol.ts"
import { Problem } from "../loading.tsx"
import { formatNumber } from "../texts.ts"
import { Graph } from "./Graph.tsx"
import type { PointProps } from "./host.ts"
import { ancestryOf } from "./layout.ts"
import type { Jump } from "./Matches.tsx"
import { type Pane, PointDetail } from "./PointDetail.tsx"
import { useFilter } from "./useFilter.ts"

type Props = Omit<PointProps, "pointId"> & ReturnType<PointsApi["graph"]>

const MAX_QUERY = 200

export const PointBrowser = ({ nodes, head, ...props }: Props): ReactNode => {
  const { t } = props
  const list = useRef<HTMLDivElement>(null)
  const [typed, setTyped] = useState("")
  const [chosen, setChosen] = useState<string>()
  const [pane, showPane] = useState<Pane>("digest")
  const [lastJump, setJump] = useState<Jump>()
  // A stash moves the head, and the selection follows it.
  useEffect(() => setChosen(undefined), [head])

  const { query, holders, rows, error, reload } = useFilter(props, nodes, typed.trim())
  const ancestry = useMemo(() => ancestryOf(nodes, head), [nodes, head])
  const wanted = chosen ?? (query ? undefined : head)
  const selected = (rows.find(({ node }) => node.id === wanted) ?? rows.at(query ? 0 : -1))?.node
  const jump = lastJump?.pointId === selected?.id && lastJump?.query === query ? lastJump : undefined
  const total = formatNumber(nodes.length)

  /** Shows the match in a Point's snippet, or if that was done, the one `by` matches further on. */
  const goToMatch = (pointId: string, by: number): void => {
    setChosen(pointId)
    if (!holders.has(pointId)) return
    setJump({ pointId, query, step: jump?.pointId === pointId && by !== 0 ? jump.step + by : 0 })
    showPane("transcript")
  }

  const onType = (text: string): void => {
    // What was found stays selected while the filter is rubbed out.
    if (query && selected && !text.startsWith(typed) && typed.includes(text)) setChosen(selected.id)
    setTyped(text)
  }

  const onKeyDown = (event: KeyboardEvent): void => {
    const graph = list.current?.querySelector<HTMLElement>("[role=listbox]")
    // An input method uses these keys to pick a character.
    if (!selected || event.nativeEvent.isComposing || event.target instanceof HTMLButtonElement) return
    if (event.key === "Enter") goToMatch(selected.id, event.shiftKey ? -1 : 1)
    else if (event.key === "ArrowDown" && event.target !== graph) graph?.focus()
    else return
    event.preventDefault()
  }

  return (
    <div className="belay-columns">
      <div className="belay-list" ref={list} onKeyDown={onKeyDown}>
        <div className="belay-line belay-filter">
          <Input
            type="search"
            value={typed}
            maxLength={MAX_QUERY}
            placeholder={t("filter")}
            aria-label={t("filter")}
            onChange={(event) => onType(event.target.value)}
          />
          <span className="belay-note" role="status">
            {query ? t("countFiltered", { shown: formatNumber(rows.length), total }) : t("count", { total })}
          </span>
        </div>
        {error && <Problem t={t} error={error} retry={reload} />}
        {selected ? (
          <Graph
            {...{ t, rows, head, ancestry, query, holders }}
            selected={selected.id}
            select={setChosen}
            activate={(id) => goToMatch(id, 0)}
          />
        ) : (
          <p className="belay-note belay-waiting">{t("noMatch")}</p>
        )}
      </div>
      {selected && (
        <PointDetail
          key={selected.id}
          {...props}
          {...{ node: selected, pointId: selected.id, pane, showPane }}
          search={{ query, holder: holders.get(selected.id), jump, go: (by) => goToMatch(selected.id, by) }}
        />
      )}
    </div>
  )
}
