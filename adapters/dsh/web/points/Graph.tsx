/** The parent graph as a list box. Only the rows in view are drawn, so its cost does not grow with the workspace. */
import { type KeyboardEvent, type ReactNode, useEffect, useLayoutEffect, useRef, useState } from "react"
import type { Holder } from "../../../../src/points/search/filtering.ts"
import type { Row } from "./layout.ts"
import { Marked, Snippet } from "./Marked.tsx"
import { formatEvents, formatTime, type Translate } from "../texts.ts"

// In pixels.
const ROW = 52
const LANE = 18
const FIRST_LANE = 20
const TEXT_GAP = 16
const CORNER = 10

const SPARE_ROWS = 6

const x = (lane: number): number => FIRST_LANE + lane * LANE
const y = (row: number): number => (row + 0.5) * ROW

const edgePath = (from: NonNullable<Row["edge"]>, lane: number, row: number): string =>
  from.lane === lane
    ? `M${x(lane)} ${y(from.row)}V${y(row)}`
    : `M${x(from.lane)} ${y(from.row)}V${y(row) - CORNER}q0 ${CORNER} ${CORNER} ${CORNER}H${x(lane)}`

interface GraphProps {
  readonly t: Translate
  readonly rows: ReadonlyArray<Row>
  /** Where the session stands, and every Point on the way there. */
  readonly head: string | null
  readonly ancestry: ReadonlySet<string>
  readonly selected: string | undefined
  readonly select: (id: string) => void
  /** For a click, where `select` is for the arrow keys. */
  readonly activate: (id: string) => void
  readonly query: string
  readonly holders: ReadonlyMap<string, Holder>
}

export const Graph = (props: GraphProps): ReactNode => {
  const { t, rows, head, ancestry, selected, select, activate, query, holders } = props
  const box = useRef<HTMLDivElement>(null)
  const [view, setView] = useState({ top: 0, height: 0 })
  const measure = (): void => setView({ top: box.current?.scrollTop ?? 0, height: box.current?.clientHeight ?? 0 })
  const current = rows.findIndex(({ node }) => node.id === selected)

  useEffect(() => {
    const observer = new ResizeObserver(measure)
    if (box.current) observer.observe(box.current)
    return () => observer.disconnect()
  }, [])

  useLayoutEffect(() => {
    if (!box.current || current < 0) return
    const { scrollTop, clientHeight } = box.current
    box.current.scrollTop = Math.min(current * ROW, Math.max(scrollTop, (current + 1) * ROW - clientHeight))
    measure()
  }, [current, view.height])

  const onKeyDown = (event: KeyboardEvent): void => {
    const page = Math.max(1, Math.floor(view.height / ROW))
    const step = { ArrowUp: -1, ArrowDown: 1, PageUp: -page, PageDown: page, Home: -Infinity, End: Infinity }[event.key]
    const target = step && rows[Math.max(0, Math.min(rows.length - 1, current + step))]
    if (!target) return
    event.preventDefault()
    select(target.node.id)
  }

  const secondLine = ({ id, createdAt, eventCount }: Row["node"]): ReactNode => {
    const snippet = holders.get(id)?.snippet
    return snippet ? (
      <Snippet text={snippet} query={query} />
    ) : (
      `${formatTime(createdAt)} · ${formatEvents(t, eventCount)}`
    )
  }

  const first = Math.max(0, Math.floor(view.top / ROW) - SPARE_ROWS)
  const end = Math.ceil((view.top + view.height) / ROW) + SPARE_ROWS
  // The edges to siblings overlap, so the session's own are drawn last.
  const edges = rows
    .flatMap(({ node, lane, edge }, row) => (edge && row >= first && edge.row < end ? { node, lane, edge, row } : []))
    .filter(({ node, lane, edge, row }) => row < end || lane === edge.lane || ancestry.has(node.id))
    .sort((a, b) => Number(ancestry.has(a.node.id)) - Number(ancestry.has(b.node.id)))

  return (
    <div
      ref={box}
      className="belay-graph"
      role="listbox"
      tabIndex={0}
      aria-label={t("graph")}
      aria-activedescendant={current >= first && current < end ? `belay-point-${selected}` : undefined}
      onScroll={measure}
      onKeyDown={onKeyDown}
    >
      <div className="belay-rows" role="presentation" style={{ height: rows.length * ROW }}>
        <svg aria-hidden="true">
          {edges.map(({ node, lane, edge, row }) => (
            <path
              key={node.id}
              d={edgePath(edge, lane, row)}
              data-own={ancestry.has(node.id)}
              data-direct={edge.direct}
            />
          ))}
        </svg>
        {rows.slice(first, end).map(({ node, lane }, index) => (
          <div
            key={node.id}
            id={`belay-point-${node.id}`}
            className="belay-row"
            role="option"
            aria-selected={node.id === selected}
            aria-current={node.id === head}
            aria-posinset={first + index + 1}
            aria-setsize={rows.length}
            style={{ top: (first + index) * ROW, height: ROW, paddingLeft: x(lane) + TEXT_GAP }}
            onClick={() => activate(node.id)}
          >
            <i className="belay-dot" data-own={ancestry.has(node.id)} style={{ left: x(lane) }} />
            <div className="belay-row-text">
              <div className="belay-clipped" title={node.title}>
                <Marked text={node.title} query={query} />
              </div>
              <div className="belay-note belay-clipped">{secondLine(node)}</div>
            </div>
            {node.id === head && <span className="belay-badge">{t("here")}</span>}
          </div>
        ))}
      </div>
    </div>
  )
}
