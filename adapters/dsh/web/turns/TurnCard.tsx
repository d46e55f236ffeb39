/** One turn or rewind: its prompt, its files, and on request their diffs. */
import { Button } from "@deepseek-ai/dsh-client-ui-primitives"
import { type ReactNode, useState } from "react"
import type { Turn, TurnFile } from "../../../../src/rewind/types.ts"
import { printable } from "../../../../src/tools/render/readingMapBudget.ts"
import { Loaded, useLoading } from "../loading.tsx"
import { formatTime, type Translate } from "../texts.ts"
import { Changes, Paged } from "./Changes.tsx"
import type { TurnsProps } from "./host.ts"

interface TurnCardProps extends TurnsProps {
  readonly turn: Turn
  readonly title: string
  readonly takeBack: () => void
}

const FileRow = ({ t, file: { path, status, from, notRestorable } }: { t: Translate; file: TurnFile }): ReactNode => (
  <li>
    <span className="belay-note">{t(`turns.${status}`)}</span>
    <code>{printable(from === undefined ? path : `${from} → ${path}`)}</code>
    {notRestorable && <span className="belay-note">{t("turns.noCopy", { why: t(`turns.why.${notRestorable}`) })}</span>}
  </li>
)

const Diffs = (props: TurnCardProps): ReactNode => {
  const { t, askTurns, sessionId, turn } = props
  const request = { sessionId, turnId: turn.id }
  const changes = useLoading((signal) => askTurns("changes", request, signal), [turn.state, turn.files.length])
  return (
    <Loaded t={t} from={changes}>
      {(value) => <Changes {...props} changes={value} />}
    </Loaded>
  )
}

export const TurnCard = (props: TurnCardProps): ReactNode => {
  const { t, turn, title, takeBack } = props
  const { startedAt, state, takenBack, rewinds, problem, files } = turn
  const [showsDiffs, showDiffs] = useState(false)
  return (
    <li className="belay-turn belay-stack" aria-label={title} data-rewind={rewinds && ""}>
      <h3 title={title}>{title}</h3>
      <div className="belay-line">
        <span className="belay-note">{formatTime(startedAt)}</span>
        {files.length === 0 && !problem && <span className="belay-note">· {t("turns.noChanges")}</span>}
        {state !== "ended" && <span className="belay-badge">{t(`turns.${state}`)}</span>}
        {takenBack && files.length > 0 && <span className="belay-badge belay-warning">{t("turns.takenBack")}</span>}
      </div>
      {problem && <p className="belay-gap">{t("turns.notRecorded", { problem })}</p>}
      {files.length > 0 && (
        <>
          <Paged t={t} items={files} first={8}>
            {(shown) => (
              <ul className="belay-turn-files">
                {shown.map((file) => (
                  <FileRow key={file.path} t={t} file={file} />
                ))}
              </ul>
            )}
          </Paged>
          <div className="belay-line">
            <Button variant="outline" size="sm" aria-expanded={showsDiffs} onClick={() => showDiffs(!showsDiffs)}>
              {t(showsDiffs ? "turns.hideDiffs" : "turns.showDiffs")}
            </Button>
            {!takenBack && state !== "running" && (
              <Button variant="outline" size="sm" aria-haspopup="dialog" onClick={takeBack}>
                {t("turns.takeBack")}
              </Button>
            )}
          </div>
          {showsDiffs && <Diffs {...props} />}
        </>
      )}
    </li>
  )
}
