import type { ReactNode } from "react"
import { useChatNodes } from "../host/browser.ts"
import type { SessionProps } from "./client.ts"
import { useLoading } from "./loading.tsx"
import type { PointsHost } from "./PointDetail.tsx"

type Props = SessionProps & PointsHost

const Bar = ({ t, ask, sessionId }: Props): ReactNode => {
  const origin = useLoading((signal) => ask("origin", { sessionId }, signal), []).value
  return (
    origin && (
      <div className="belay belay-origin" role="note">
        <strong>{t("continuedFrom")}</strong>
        <span className="belay-clipped">{origin.title}</span>
        <code className="belay-note">{origin.id}</code>
      </div>
    )
  )
}

/** A continued session's chat is empty until the first prompt. Until then, this says where it comes from. */
export const Origin = (props: Props): ReactNode =>
  useChatNodes(props, (nodes) => nodes.every(({ kind }) => kind === "command")) && (
    <Bar key={props.sessionId} {...props} />
  )
