/** Shows what a rewind would write, and writes exactly that if the user agrees. */
import { Button } from "@deepseek-ai/dsh-client-ui-primitives"
import { type ReactNode, useEffect, useRef, useState } from "react"
import { describeCause } from "../../../../src/ports/Refusal.ts"
import type { RewindTarget } from "../../../../src/rewind/types.ts"
import { printable } from "../../../../src/tools/render/readingMapBudget.ts"
import type { PagePreview } from "../../rewind/protocol.ts"
import { Loaded, Problem, useLoading } from "../loading.tsx"
import type { Translate } from "../texts.ts"
import { Changes, Paged } from "./Changes.tsx"
import type { TurnsProps } from "./host.ts"
import { isExplained } from "./texts.ts"

interface PreviewDialogProps extends TurnsProps {
  readonly target: RewindTarget
  readonly title: string
  readonly confirmLabel: string
  /** Called once the dialog has closed: with how many files were written, or with nothing if the user declined. */
  readonly onClose: (restored?: number) => void
}

/** Puts the refusals that a user meets in the page's language. */
const explained = (t: Translate) => (cause: unknown) => {
  const { code } = Object(cause) as { code?: unknown }
  return Promise.reject(isExplained(code) ? new Error(t(`turns.${code}`)) : cause)
}

const Conflicts = ({ t, reasons }: { t: Translate } & Pick<PagePreview, "reasons">): ReactNode =>
  Object.keys(reasons).length > 0 && (
    <section className="belay-conflicts" aria-label={t("turns.leftAlone")}>
      <h3>{t("turns.leftAlone")}</h3>
      <Paged t={t} items={Object.entries(reasons)} first={20}>
        {(shown) => (
          <ul>
            {shown.map(([path, reason]) => (
              <li key={path}>
                <code>{printable(path)}</code> {t(`turns.why.${reason}`)}
              </li>
            ))}
          </ul>
        )}
      </Paged>
    </section>
  )

const summaryOf = (t: Translate, target: RewindTarget, { changes, turns }: PagePreview): string => {
  if (changes.length === 0) return t("turns.nothing")
  if (typeof target !== "string") return t("turns.pointSummary")
  return turns.length > 1 ? t("turns.laterToo", { count: turns.length - 1 }) : t("turns.summary")
}

export const PreviewDialog = (props: PreviewDialogProps): ReactNode => {
  const { t, askTurns, sessionId, target, title, confirmLabel, onClose } = props
  const dialog = useRef<HTMLDialogElement>(null)
  const restored = useRef<number>()
  const [state, setState] = useState<{ busy?: boolean; error?: string }>({})
  const preview = useLoading((signal) => askTurns("preview", { sessionId, target }, signal).catch(explained(t)), [])
  useEffect(() => dialog.current?.showModal(), [])

  const confirm = async ({ changes, fingerprint }: PagePreview): Promise<void> => {
    setState({ busy: true })
    try {
      if (changes.length > 0) await askTurns("apply", { sessionId, target, fingerprint }).catch(explained(t))
      restored.current = changes.length
      dialog.current?.close()
    } catch (cause) {
      setState({ error: describeCause(cause) })
      preview.reload()
    }
  }

  const shown = preview.error === undefined ? preview.value : undefined
  // A Point can be continued though its files are already as they were.
  const canConfirm = shown && (shown.changes.length > 0 || typeof target !== "string")
  return (
    <dialog
      ref={dialog}
      className="belay belay-dialog belay-preview"
      aria-label={title}
      // React passes both events up, where a dialog round this one would take them for its own.
      onCancel={(event) => (event.stopPropagation(), state.busy && event.preventDefault())}
      onClose={(event) => (event.stopPropagation(), onClose(restored.current))}
    >
      <div className="belay-line">
        <h3 className="belay-clipped">{title}</h3>
      </div>
      <div className="belay-stack belay-preview-body" tabIndex={0}>
        {state.error && state.error !== preview.error && <Problem t={t} error={state.error} />}
        <Loaded t={t} from={preview}>
          {(value) => (
            <>
              <p>{summaryOf(t, target, value)}</p>
              <Conflicts t={t} reasons={value.reasons} />
              {value.shared.length > 0 && (
                <p className="belay-gap">{t("turns.shared", { paths: value.shared.map(printable).join(", ") })}</p>
              )}
              <Changes {...props} changes={value.changes} />
            </>
          )}
        </Loaded>
      </div>
      <div className="belay-line belay-preview-buttons">
        <Button variant="outline" size="sm" disabled={state.busy} onClick={() => dialog.current?.close()}>
          {t("turns.cancel")}
        </Button>
        <Button
          variant="primary"
          size="sm"
          disabled={!canConfirm}
          onClick={() => shown && !state.busy && void confirm(shown)}
        >
          {state.busy ? t("turns.restoring") : confirmLabel}
        </Button>
      </div>
    </dialog>
  )
}
