/** Above the composer of an empty chat: the Point that the session continues, or else a way in to the Points. */
import { Button } from "@deepseek-ai/dsh-client-ui-primitives"
import { type ReactNode, useRef, useState } from "react"
import { useChatNodes } from "../../host/browser.ts"
import type { SessionProps } from "../client.ts"
import { useLoading, useReloadOnFocus } from "../loading.tsx"
import type { PointsHost } from "./host.ts"
import { WorkspacePoints } from "./PointsTab.tsx"

type Props = SessionProps & PointsHost

/** DSH draws no tabs for a session that has had no turn, so the Points open in a dialog. */
const WayIn = (props: Props): ReactNode => {
  const { t } = props
  const dialog = useRef<HTMLDialogElement>(null)
  const [isOpen, setOpen] = useState(false)
  const show = (): void => {
    dialog.current?.showModal()
    setOpen(true)
  }
  return (
    <div className="belay belay-dock">
      <Button variant="outline" size="sm" aria-haspopup="dialog" onClick={show}>
        {t("browse")}
      </Button>
      <dialog ref={dialog} className="belay belay-dialog" aria-label={t("tab")} onClose={() => setOpen(false)}>
        <div className="belay-line">
          <h3>{t("tab")}</h3>
          <Button variant="outline" size="sm" onClick={() => dialog.current?.close()}>
            {t("close")}
          </Button>
        </div>
        <div className="belay-tab">{isOpen && <WorkspacePoints {...props} />}</div>
      </dialog>
    </div>
  )
}

const EmptyChat = (props: Props): ReactNode => {
  const { t, ask, sessionId } = props
  const loading = useLoading((signal) => ask("origin", { sessionId }, signal), [])
  useReloadOnFocus(loading)
  const { point, hasPoints } = loading.value ?? {}
  if (!point) return hasPoints && <WayIn {...props} />
  return (
    <div className="belay belay-dock belay-origin" role="note">
      <strong>{t("continuedFrom")}</strong>
      <span className="belay-clipped" title={point.title}>
        {point.title}
      </span>
      <code className="belay-note">{point.id}</code>
    </div>
  )
}

export const Dock = (props: Props): ReactNode =>
  useChatNodes(props, (nodes) => nodes.every(({ kind }) => kind === "command")) && (
    <EmptyChat key={props.sessionId} {...props} />
  )
