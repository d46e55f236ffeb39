/** The buttons that open a session from a Point. */
import { Button } from "@deepseek-ai/dsh-client-ui-primitives"
import { type ReactNode, useState } from "react"
import { describeCause } from "../../../../src/ports/Refusal.ts"
import type { PointsApi } from "../../protocol.ts"
import { type Loading, Problem } from "../loading.tsx"
import { ContinueWithFiles } from "../turns/ContinueWithFiles.tsx"
import type { PointProps } from "./host.ts"

interface ActionsProps extends PointProps {
  readonly existing: Loading<ReturnType<PointsApi["continuation"]>>
}

export const Actions = (props: ActionsProps): ReactNode => {
  const { t, ask, open, sessionId, pointId, existing } = props
  const [state, setState] = useState<{ busy?: boolean; error?: string }>({})
  const continueFrom = async (newBranch: boolean): Promise<void> => {
    setState({ busy: true })
    try {
      const opened = await ask("continue", { sessionId, pointId, newBranch })
      setState((await open(opened.sessionId)) ? {} : { error: t("notListed") })
    } catch (cause) {
      setState({ error: describeCause(cause) })
    }
    existing.reload()
  }
  const isHere = existing.value?.sessionId === sessionId
  // Until the host has answered, the first button cannot say what it would do.
  const isUnknown = existing.value === undefined
  return (
    <>
      <div className="belay-line">
        {!isHere && (
          <Button
            variant="primary"
            size="sm"
            disabled={state.busy || isUnknown}
            onClick={() => void continueFrom(false)}
          >
            {t(existing.value ? "reopen" : "continue")}
          </Button>
        )}
        <Button variant="outline" size="sm" disabled={state.busy} onClick={() => void continueFrom(true)}>
          {t("branch")}
        </Button>
        {/* A session that has gone on from the Point would not match the files, so it is not reopened. */}
        <ContinueWithFiles
          {...props}
          disabled={state.busy || isUnknown}
          onRestored={() => void continueFrom(existing.value?.isUsed ?? false)}
        />
        <span className="belay-note" role="status">
          {state.busy ? t("opening") : isHere && t("inItsSession")}
        </span>
      </div>
      {state.error && <Problem t={t} error={state.error} />}
      {isUnknown && existing.error && <Problem t={t} error={existing.error} retry={existing.reload} />}
    </>
  )
}
