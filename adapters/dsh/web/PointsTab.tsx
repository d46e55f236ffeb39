/** The Points tab: the workspace's graph beside the selected Point. */
import { Input } from "@deepseek-ai/dsh-client-ui-primitives"
import { type ReactNode, useEffect, useMemo, useState } from "react"
import { useChatNodes } from "../host/browser.ts"
import type { PointsApi } from "../protocol.ts"
import type { SessionProps } from "./client.ts"
import { Graph } from "./Graph.tsx"
import { ancestryOf, layOut } from "./layout.ts"
import { Loaded, Problem, useLoading, useReloadOnFocus } from "./loading.tsx"
import { type Pane, PointDetail, type PointsHost } from "./PointDetail.tsx"
import { formatNumber } from "./texts.ts"

type Props = SessionProps & PointsHost

const TYPING_PAUSE_MS = 200
const MAX_QUERY = 200

const Browser = ({ nodes, head, ...props }: Props & ReturnType<PointsApi["graph"]>): ReactNode => {
  const { t, ask, sessionId } = props
  const [typed, setTyped] = useState("")
  const [chosen, setChosen] = useState<string>()
  const [pane, showPane] = useState<Pane>("digest")
  // A stash moves the head, and the selection follows it.
  useEffect(() => setChosen(undefined), [head])

  const query = typed.trim().toLowerCase()
  const inText = useLoading(
    async (signal) => {
      if (!query) return undefined
      await new Promise((resolve) => setTimeout(resolve, TYPING_PAUSE_MS))
      return { query, ids: new Set(await ask("filter", { sessionId, query: typed.trim() }, signal)) }
    },
    [query, nodes.length],
  )
  const holders = inText.value?.query === query ? inText.value.ids : undefined
  const rows = useMemo(
    () =>
      layOut(
        nodes,
        ({ id, title }) => title.toLowerCase().includes(query) || id.startsWith(query) || !!holders?.has(id),
      ),
    [nodes, query, holders],
  )
  const ancestry = useMemo(() => ancestryOf(nodes, head), [nodes, head])
  const selected = (rows.find(({ node }) => node.id === (chosen ?? head)) ?? rows.at(-1))?.node
  const total = formatNumber(nodes.length)

  return (
    <div className="belay-columns">
      <div className="belay-list">
        <div className="belay-line belay-filter">
          <Input
            type="search"
            value={typed}
            maxLength={MAX_QUERY}
            placeholder={t("filter")}
            aria-label={t("filter")}
            onChange={(event) => setTyped(event.target.value)}
          />
          <span className="belay-note" role="status">
            {query ? t("countFiltered", { shown: formatNumber(rows.length), total }) : t("count", { total })}
          </span>
        </div>
        {inText.error && <Problem t={t} error={inText.error} retry={inText.reload} />}
        {selected ? (
          <Graph t={t} rows={rows} head={head} ancestry={ancestry} selected={selected.id} select={setChosen} />
        ) : (
          <p className="belay-note belay-waiting">{t(holders || inText.error ? "noMatch" : "loading")}</p>
        )}
      </div>
      {selected && <PointDetail key={selected.id} {...props} node={selected} pane={pane} showPane={showPane} />}
    </div>
  )
}

const Workspace = (props: Props): ReactNode => {
  const { t, ask, sessionId } = props
  // A command that has ended may have been a stash.
  const commandsDone = useChatNodes(
    props,
    (nodes) => nodes.filter(({ kind, outcome }) => kind === "command" && outcome).length,
  )
  const graph = useLoading((signal) => ask("graph", { sessionId }, signal), [commandsDone])
  useReloadOnFocus(graph)

  return (
    <Loaded t={t} from={graph}>
      {(value) =>
        value.nodes.length > 0 ? (
          <Browser {...props} {...value} />
        ) : (
          <div className="belay-empty">
            <h2>{t("emptyTitle")}</h2>
            <p className="belay-note">{t("emptyHint")}</p>
          </div>
        )
      }
    </Loaded>
  )
}

/** The attribute asks DSH for a view of fixed height, with the composer laid over its foot. */
export const PointsTab = (props: Props): ReactNode => (
  <div className="belay belay-tab" data-conversation-composer-overlay="">
    <Workspace key={props.sessionId} {...props} />
  </div>
)
