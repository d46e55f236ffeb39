/** Steps through the events of a Point that match the filter. */
import { Button } from "@deepseek-ai/dsh-client-ui-primitives"
import { type ReactNode, useMemo } from "react"
import type { Holder } from "../../../../src/points/search/filtering.ts"
import { useLoading } from "../loading.tsx"
import { formatNumber, type Translate } from "../texts.ts"
import type { PointProps } from "./host.ts"

/** A request to show a match. `step` counts from the one in the Point's snippet, and wraps round. */
export interface Jump {
  readonly pointId: string
  readonly query: string
  readonly step: number
}

export interface Search {
  readonly query: string
  /** Undefined if the Point's text does not match. */
  readonly holder: Holder | undefined
  readonly jump: Jump | undefined
  readonly go: (by: number) => void
}

/** `target` is a new object for each jump, so that asking for the same match scrolls back to it. */
export const useMatches = ({ ask, sessionId, pointId }: PointProps, { query, holder, jump }: Search) => {
  const { value } = useLoading(
    async (signal) => holder && { query, events: await ask("matches", { sessionId, pointId, query }, signal) },
    [query, holder?.event],
  )
  const events = value?.query === query ? value.events : holder ? [holder.event] : []
  const event = jump && events.at((events.length - 1 + jump.step) % events.length)
  const target = useMemo(() => (event === undefined ? undefined : { event }), [event, jump])
  return { count: events.length, at: target && events.indexOf(target.event) + 1, target }
}

interface MatchBarProps extends Pick<Search, "go"> {
  readonly t: Translate
  readonly count: number
  readonly at: number | undefined
}

export const MatchBar = ({ t, count, at, go }: MatchBarProps): ReactNode => (
  <div className="belay-line belay-matches">
    <span className="belay-note" role="status">
      {t(at ? "matchAt" : "matches", { at: formatNumber(at ?? 0), count: formatNumber(count) })}
    </span>
    <Button variant="outline" size="sm" aria-label={t("previousMatch")} onClick={() => go(-1)}>
      ↑
    </Button>
    <Button variant="outline" size="sm" aria-label={t("nextMatch")} onClick={() => go(1)}>
      ↓
    </Button>
  </div>
)
