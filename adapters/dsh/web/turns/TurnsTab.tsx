/** The Turns tab: the session's turns and rewinds, newest first. */
import { type ReactNode, useEffect, useRef, useState } from "react"
import type { Turn } from "../../../../src/rewind/types.ts"
import { useChatNodes } from "../../host/browser.ts"
import type { SessionProps } from "../client.ts"
import { Loaded, useLoading, useReloadOnFocus } from "../loading.tsx"
import type { Translate } from "../texts.ts"
import { Paged } from "./Changes.tsx"
import type { TurnsHost } from "./host.ts"
import { PreviewDialog } from "./PreviewDialog.tsx"
import { TurnCard } from "./TurnCard.tsx"

type Props = SessionProps & TurnsHost

const POLL_MS = 2000

const titleOf = (t: Translate, turns: ReadonlyArray<Turn>, { label, rewinds }: Turn): string => {
  if (!rewinds) return label.trim() || t("turns.noPrompt")
  if (rewinds.point) return t("turns.restoredPoint", { id: rewinds.point })
  const first = turns.find(({ id }) => id === rewinds.turns[0])
  return first && !first.rewinds ? t("turns.rewindOf", { prompt: titleOf(t, turns, first) }) : t("turns.rewindOfOther")
}

const SessionTurns = (props: Props): ReactNode => {
  const { t, askTurns, sessionId } = props
  // A new prompt starts a turn, and a command that has ended may have been a rewind.
  const happenings = useChatNodes(
    props,
    (nodes) => nodes.filter(({ kind, outcome }) => kind === "user" || outcome).length,
  )
  const turns = useLoading((signal) => askTurns("turns", { sessionId }, signal), [happenings])
  useReloadOnFocus(turns)
  // The host cannot push, and a subagent may work on after the chat has stopped.
  useEffect(() => {
    const timer = turns.value?.some(({ state }) => state === "running") ? setTimeout(turns.reload, POLL_MS) : undefined
    return () => clearTimeout(timer)
  }, [turns.value, turns.reload])

  const [chosen, choose] = useState<Turn>()
  const [restored, setRestored] = useState<number>()
  const status = useRef<HTMLParagraphElement>(null)
  const closePreview = (count?: number): void => {
    choose(undefined)
    setRestored(count)
    if (count === undefined) return
    // The button that had the focus is about to go, and the rewind will be listed next after this.
    status.current?.focus()
    turns.reload()
  }

  return (
    <Loaded t={t} from={turns}>
      {(all) =>
        all.length === 0 ? (
          <div className="belay-empty">
            <h2>{t("turns.emptyTitle")}</h2>
            <p className="belay-note">{t("turns.emptyHint")}</p>
          </div>
        ) : (
          <div className="belay-turns belay-stack">
            <p ref={status} className="belay-note" role="status" tabIndex={-1}>
              {restored === undefined ? t("turns.hint") : t("turns.done", { count: restored })}
            </p>
            <Paged t={t} items={all.toReversed()} first={50}>
              {(shown) => (
                <ul className="belay-stack" aria-label={t("turns.tab")}>
                  {shown.map((turn) => (
                    <TurnCard
                      key={turn.id}
                      {...props}
                      turn={turn}
                      title={titleOf(t, all, turn)}
                      takeBack={() => choose(turn)}
                    />
                  ))}
                </ul>
              )}
            </Paged>
            {chosen && (
              <PreviewDialog
                {...props}
                target={chosen.id}
                title={t("turns.previewOf", { prompt: titleOf(t, all, chosen) })}
                confirmLabel={t("turns.takeBack")}
                onClose={closePreview}
              />
            )}
          </div>
        )
      }
    </Loaded>
  )
}

export const TurnsTab = (props: Props): ReactNode => (
  <div key={props.sessionId} className="belay belay-tab" data-conversation-composer-overlay="">
    <SessionTurns {...props} />
  </div>
)
