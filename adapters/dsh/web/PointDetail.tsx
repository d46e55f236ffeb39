/** The selected Point. Looking at it changes nothing; only its two buttons do. */
import { Button, Pill } from "@deepseek-ai/dsh-client-ui-primitives"
import { type ReactNode, useState } from "react"
import { describeCause } from "../../../src/ports/Refusal.ts"
import type { FileNow } from "../../../src/points/log/touchedFiles.ts"
import type { GraphNode, PointsApi } from "../protocol.ts"
import type { Ask } from "./client.ts"
import { Loaded, Problem, useLoading, useReloadOnFocus } from "./loading.tsx"
import { formatEvents, formatTime, type Translate } from "./texts.ts"
import { Transcript } from "./Transcript.tsx"

export interface PointsHost {
  readonly ask: Ask<PointsApi>
  readonly open: (sessionId: string) => Promise<boolean>
}

const PANES = ["digest", "files", "transcript"] as const
export type Pane = (typeof PANES)[number]

interface PointDetailProps extends PointsHost {
  readonly t: Translate
  readonly sessionId: string
  readonly node: GraphNode
  readonly pane: Pane
  readonly showPane: (pane: Pane) => void
}

const FileList = ({ t, files }: { t: Translate; files: ReadonlyArray<FileNow> }): ReactNode =>
  files.length === 0 ? (
    <p className="belay-note">{t("noFiles")}</p>
  ) : (
    <ul className="belay-files">
      {files.map(({ path, changed, since }) => (
        <li key={path}>
          <code>{path}</code>
          {since !== "same" && <span className="belay-badge belay-warning">{t(since)}</span>}
          <span className="belay-note">{t(changed ? "changed" : "read")}</span>
        </li>
      ))}
    </ul>
  )

const Actions = ({ t, ask, open, sessionId, node }: PointDetailProps): ReactNode => {
  const [state, setState] = useState<{ busy?: boolean; error?: string }>({})
  const continueFrom = async (newBranch: boolean): Promise<void> => {
    setState({ busy: true })
    try {
      const opened = await ask("continue", { sessionId, pointId: node.id, newBranch })
      setState((await open(opened.sessionId)) ? {} : { error: t("notListed") })
    } catch (cause) {
      setState({ error: describeCause(cause) })
    }
  }
  return (
    <>
      <div className="belay-line">
        <Button variant="primary" size="sm" disabled={state.busy} onClick={() => void continueFrom(false)}>
          {t("continue")}
        </Button>
        <Button variant="outline" size="sm" disabled={state.busy} onClick={() => void continueFrom(true)}>
          {t("branch")}
        </Button>
        <span className="belay-note" role="status">
          {state.busy && t("opening")}
        </span>
      </div>
      {state.error && <Problem t={t} error={state.error} />}
    </>
  )
}

export const PointDetail = (props: PointDetailProps): ReactNode => {
  const { t, ask, sessionId, node, pane, showPane } = props
  const detail = useLoading((signal) => ask("detail", { sessionId, pointId: node.id }, signal), [])
  useReloadOnFocus(detail)
  const commit = detail.value?.commit
  return (
    <section className="belay-detail" aria-label={node.title}>
      <header>
        <h2>{node.title}</h2>
        <p className="belay-note">
          <code>{node.id}</code> · {formatTime(node.createdAt)} · {formatEvents(t, node.eventCount)}
          {commit && ` · ${t("commit", { commit: commit.slice(0, 10) })}`}
        </p>
      </header>
      <Actions {...props} />
      {detail.value?.gaps.map(({ problem }, index) => (
        <p key={index} className="belay-gap">
          {t("gap", { problem })}
        </p>
      ))}
      <div className="belay-line belay-panes">
        {PANES.map((name) => (
          <Pill key={name} active={name === pane} aria-pressed={name === pane} onClick={() => showPane(name)}>
            {t(name)}
          </Pill>
        ))}
      </div>
      <div className="belay-pane" role="region" aria-label={t(pane)} tabIndex={0}>
        {pane === "transcript" ? (
          <Transcript t={t} ask={ask} sessionId={sessionId} pointId={node.id} />
        ) : (
          <Loaded t={t} from={detail}>
            {({ digest }) =>
              pane === "files" ? (
                <FileList t={t} files={digest.files} />
              ) : (
                <>
                  <p className="belay-note">{t("digestHint")}</p>
                  <pre>{digest.text}</pre>
                </>
              )
            }
          </Loaded>
        )}
      </div>
    </section>
  )
}
