/** A Point's events, a page at a time, as plain text. */
import { Button } from "@deepseek-ai/dsh-client-ui-primitives"
import { type ReactNode, useState } from "react"
import type { Entry, Place } from "../../../src/points/digest/reading.ts"
import type { PointsApi } from "../protocol.ts"
import type { Ask } from "./client.ts"
import { Loaded, useLoading } from "./loading.tsx"
import type { Translate } from "./texts.ts"

interface TranscriptProps {
  readonly t: Translate
  readonly ask: Ask<PointsApi>
  readonly sessionId: string
  readonly pointId: string
  readonly start?: Place
}

const Event = ({ t, entry: { type, tool, failed, text } }: { t: Translate; entry: Entry }): ReactNode => (
  <details className="belay-event" data-type={type} open={type === "user" || type === "assistant"}>
    <summary>
      {t(type)} <code>{tool}</code>{" "}
      {failed && <span className="belay-badge belay-warning">{t(type === "assistant" ? "stopped" : "error")}</span>}
    </summary>
    <pre>{text}</pre>
  </details>
)

export const Transcript = (props: TranscriptProps): ReactNode => {
  const { t, ask, sessionId, pointId, start = { from: 1, offset: 0 } } = props
  const page = useLoading((signal) => ask("transcript", { sessionId, pointId, ...start }, signal), [])
  const [wantsMore, setWantsMore] = useState(false)
  return (
    <Loaded t={t} from={page}>
      {({ entries, next }) => (
        <>
          {entries.map((entry) => (
            <Event key={entry.event} t={t} entry={entry} />
          ))}
          {next && wantsMore && <Transcript {...props} start={next} />}
          {next && !wantsMore && (
            <Button variant="outline" size="sm" onClick={() => setWantsMore(true)}>
              {t("more")}
            </Button>
          )}
        </>
      )}
    </Loaded>
  )
}
