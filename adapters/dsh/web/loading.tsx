/** Loading from the host, and how its waits and failures look. */
import { Button } from "@deepseek-ai/dsh-client-ui-primitives"
import { type DependencyList, type ReactNode, useCallback, useEffect, useState } from "react"
import { describeCause } from "../../../src/ports/Refusal.ts"
import type { Translate } from "./texts.ts"

export interface Loading<A> {
  /** The last answer, which stays while a newer one is on its way, and if that one fails. */
  readonly value?: A | undefined
  readonly error?: string
  readonly reload: () => void
}

export function useLoading<A>(load: (signal: AbortSignal) => Promise<A>, inputs: DependencyList): Loading<A> {
  const [state, setState] = useState<Omit<Loading<A>, "reload">>({})
  const [round, setRound] = useState(0)
  useEffect(() => {
    const request = new AbortController()
    load(request.signal).then(
      (value) => request.signal.aborted || setState({ value }),
      (cause) => request.signal.aborted || setState(({ value }) => ({ value, error: describeCause(cause) })),
    )
    return () => request.abort()
  }, [...inputs, round])
  return { ...state, reload: useCallback(() => setRound((last) => last + 1), []) }
}

/** For what may change while the user is in another window. The channel cannot push. */
export const useReloadOnFocus = ({ reload }: Loading<unknown>): void =>
  useEffect(() => {
    addEventListener("focus", reload)
    return () => removeEventListener("focus", reload)
  }, [reload])

export const Problem = ({ t, error, retry }: { t: Translate; error: string; retry?: () => void }): ReactNode => (
  <div className="belay-problem" role="alert">
    <strong>{t("failed")}</strong>
    <span>{error}</span>
    {retry && (
      <Button variant="outline" size="sm" onClick={retry}>
        {t("retry")}
      </Button>
    )}
  </div>
)

interface LoadedProps<A> {
  readonly t: Translate
  readonly from: Loading<A>
  readonly children: (value: A) => ReactNode
}

export function Loaded<A>({ t, from: { value, error, reload }, children }: LoadedProps<A>): ReactNode {
  if (error !== undefined || value !== undefined) {
    // The children keep their place, and so their state, when a refresh fails.
    return (
      <>
        {error !== undefined && <Problem t={t} error={error} retry={reload} />}
        {value !== undefined && children(value)}
      </>
    )
  }
  return (
    <p className="belay-note belay-waiting" role="status">
      {t("loading")}
    </p>
  )
}
