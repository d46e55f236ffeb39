/** A Point's events as plain text, with the filter's matches marked. */
import { Button } from "@deepseek-ai/dsh-client-ui-primitives"
import { type ReactNode, useEffect, useRef } from "react"
import type { Entry, Page } from "../../../../src/points/digest/reading.ts"
import { Loaded } from "../loading.tsx"
import type { Translate } from "../texts.ts"
import type { PointProps } from "./host.ts"
import { Marked } from "./Marked.tsx"
import { useTranscript } from "./useTranscript.ts"

interface TranscriptProps extends PointProps {
  readonly query: string
  /** The event to scroll to. */
  readonly target: { readonly event: number } | undefined
}

const ENDINGS = { stopped: "stopped", failed: "failedTurn", cut: "cut" } as const

/** An older Point does not say how its turns ended, but a request that nothing follows had no answer. */
const isUnanswered = ({ entries, next }: Page, index: number): boolean => {
  const { type, ending } = entries[index]!
  if (ending || type !== "user") return !!ending && type !== "assistant"
  const following = entries.find((entry, at) => at > index && (entry.type !== "context" || entry.ending))
  return following ? following.type === "user" : !next
}

interface EventProps {
  readonly t: Translate
  readonly entry: Entry
  readonly query: string
  readonly isTarget: boolean
  readonly unanswered: boolean
}

const Event = ({ t, entry, query, isTarget, unanswered }: EventProps): ReactNode => {
  const { event, type, tool, failed, ending, text } = entry
  const badges = [
    failed && type === "tool-result" && t("error"),
    ending && t(ENDINGS[ending]),
    unanswered && t("noAnswer"),
  ]
  return (
    <details
      className="belay-event"
      data-type={type}
      data-event={event}
      aria-current={isTarget}
      open={type === "user" || type === "assistant"}
    >
      <summary>
        {t(type)} <code>{tool}</code>
        {badges.map(
          (badge, index) =>
            badge && (
              <span key={index} className="belay-badge belay-warning">
                {badge}
              </span>
            ),
        )}
      </summary>
      <pre>
        <Marked text={text} query={query} />
      </pre>
    </details>
  )
}

export const Transcript = (props: TranscriptProps): ReactNode => {
  const { t, query, target } = props
  const { loading, isBusy, startAt, more } = useTranscript(props, target?.event ?? 1)
  const page = loading.value
  const box = useRef<HTMLDivElement>(null)
  const rowOf = (event: number) => box.current?.querySelector<HTMLDetailsElement>(`[data-event="${event}"]`)

  const reached = useRef<typeof target>(undefined)
  useEffect(() => {
    if (!target || reached.current === target || isBusy) return
    const row = rowOf(target.event)
    const mark = row?.querySelector("mark")
    if (!row) return startAt(target.event)
    // The match is in a later page of a long event.
    if (!mark && page?.next?.from === target.event) return more()
    reached.current = target
    row.open = true
    ;(mark ?? row).scrollIntoView({ block: "center" })
  }, [target, page, isBusy])

  // A button that has done its last job goes away. The focus then moves to the first row that it brought.
  const brought = useRef<number>(undefined)
  useEffect(() => {
    if (brought.current && document.activeElement === document.body)
      rowOf(brought.current)?.querySelector("summary")?.focus()
    brought.current = undefined
  }, [page])
  const bring = (event: number, load: () => void) => (): void => {
    brought.current = event
    load()
  }

  return (
    <Loaded t={t} from={loading}>
      {(shown) => (
        <div className="belay-events" ref={box}>
          {shown.entries[0]?.event !== 1 && (
            <Button variant="outline" size="sm" onClick={bring(1, () => startAt(1))}>
              {t("fromStart")}
            </Button>
          )}
          {shown.entries.map((entry, index) => (
            <Event
              key={entry.event}
              {...{ t, entry, query }}
              isTarget={entry.event === target?.event}
              unanswered={isUnanswered(shown, index)}
            />
          ))}
          {shown.next && (
            <Button variant="outline" size="sm" aria-busy={isBusy} onClick={bring(shown.next.from, more)}>
              {t("more")}
            </Button>
          )}
        </div>
      )}
    </Loaded>
  )
}
