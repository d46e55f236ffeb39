/** Restores a Point's files, after a preview, and then continues from it. A Point that has no files gets no button. */
import { Button } from "@deepseek-ai/dsh-client-ui-primitives"
import { type ReactNode, useState } from "react"
import { useLoading } from "../loading.tsx"
import type { TurnsProps } from "./host.ts"
import { PreviewDialog } from "./PreviewDialog.tsx"

interface Props extends TurnsProps {
  readonly pointId: string
  readonly disabled: boolean
  readonly onRestored: () => void
}

export const ContinueWithFiles = (props: Props): ReactNode => {
  const { t, askTurns, sessionId, pointId, disabled, onRestored } = props
  const restorable = useLoading((signal) => askTurns("restorable", { sessionId, pointId }, signal), [])
  const [isOpen, setOpen] = useState(false)
  const close = (restored?: number): void => {
    setOpen(false)
    if (restored !== undefined) onRestored()
  }
  return (
    restorable.value && (
      <>
        <Button variant="outline" size="sm" aria-haspopup="dialog" disabled={disabled} onClick={() => setOpen(true)}>
          {t("turns.withFiles")}
        </Button>
        {isOpen && (
          <PreviewDialog
            {...props}
            target={{ point: pointId }}
            title={t("turns.withFiles")}
            confirmLabel={t("turns.restoreAndContinue")}
            onClose={close}
          />
        )}
      </>
    )
  )
}
