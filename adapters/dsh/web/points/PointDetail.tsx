/** The selected Point. Looking at it changes nothing; only its buttons do. */
import { Pill } from "@deepseek-ai/dsh-client-ui-primitives"
import type { ReactNode } from "react"
import type { FileNow } from "../../../../src/points/log/touchedFiles.ts"
import type { GraphNode } from "../../protocol.ts"
import { isStashReply } from "../../stashReplies.ts"
import { Loaded, useLoading, useReloadOnFocus } from "../loading.tsx"
import { formatEvents, formatTime, type Translate } from "../texts.ts"
import { Actions } from "./Actions.tsx"
import type { PointProps } from "./host.ts"
import { MatchBar, type Search, useMatches } from "./Matches.tsx"
import { Transcript } from "./Transcript.tsx"

const PANES = ["digest", "files", "transcript"] as const
export type Pane = (typeof PANES)[number]

interface PointDetailProps extends PointProps {
  readonly search: Search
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

export const PointDetail = (props: PointDetailProps): ReactNode => {
  const { t, ask, sessionId, pointId, node, pane, showPane, search } = props
  const detail = useLoading((signal) => ask("detail", { sessionId, pointId }, signal), [])
  const existing = useLoading((signal) => ask("continuation", { sessionId, pointId }, signal), [])
  useReloadOnFocus(detail)
  useReloadOnFocus(existing)
  const { target, ...matches } = useMatches(props, search)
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
      <Actions {...props} existing={existing} />
      {detail.value?.gaps.map(({ code, problem }, index) => (
        <p key={index} className="belay-gap" title={problem}>
          {t("gap", { problem: isStashReply(code) ? t(code) : problem })}
        </p>
      ))}
      <div className="belay-line belay-panes">
        {PANES.map((name) => (
          <Pill key={name} active={name === pane} aria-pressed={name === pane} onClick={() => showPane(name)}>
            {t(name)}
          </Pill>
        ))}
        {matches.count > 0 && <MatchBar t={t} {...matches} go={search.go} />}
      </div>
      <div className="belay-pane" role="region" aria-label={t(pane)} tabIndex={0}>
        {pane === "transcript" ? (
          <Transcript {...props} query={search.query} target={target} />
        ) : (
          <Loaded t={t} from={detail}>
            {({ digest }) =>
              pane === "files" ? (
                <FileList t={t} files={digest.files} />
              ) : (
                <>
                  <p className="belay-note">{t(existing.value?.isUsed ? "digestHintUsed" : "digestHint")}</p>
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
