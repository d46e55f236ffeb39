/** The Points tab: the workspace's graph beside the selected Point. */
import type { ReactNode } from "react"
import { useChatNodes } from "../../host/browser.ts"
import type { SessionProps } from "../client.ts"
import { Loaded, useLoading, useReloadOnFocus } from "../loading.tsx"
import type { PointsHost } from "./host.ts"
import { PointBrowser } from "./PointBrowser.tsx"
import { LatestStash } from "./StashReply.tsx"

type Props = SessionProps & PointsHost

export const WorkspacePoints = (props: Props): ReactNode => {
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
          <PointBrowser {...props} {...value} />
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
  <div key={props.sessionId} className="belay belay-tab" data-conversation-composer-overlay="">
    <WorkspacePoints {...props} />
    <LatestStash {...props} />
  </div>
)
