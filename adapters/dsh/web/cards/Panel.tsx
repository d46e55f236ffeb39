/** A block of a card, with a banner above lines that scroll. */
import { type ReactNode, useState } from "react"
import type { Translate } from "./texts.ts"

const COPIED_MS = 1000

const CopyButton = ({ t, text }: { t: Translate; text: string }): ReactNode => {
  const [isCopied, setCopied] = useState(false)
  const confirm = (): void => {
    setCopied(true)
    setTimeout(() => setCopied(false), COPIED_MS)
  }
  // A page that is served over plain HTTP from another machine has no clipboard.
  return (
    navigator.clipboard && (
      <button type="button" onClick={() => void navigator.clipboard.writeText(text).then(confirm, () => {})}>
        {t(isCopied ? "copied" : "copy")}
      </button>
    )
  )
}

interface PanelProps {
  readonly t: Translate
  readonly label: string
  readonly banner: ReactNode
  /** What the Copy button copies. */
  readonly text: string
  /** Stay in view while the lines scroll. */
  readonly notes?: ReactNode
  readonly children?: ReactNode
}

export const Panel = ({ t, label, banner, text, notes, children }: PanelProps): ReactNode => (
  <section className="belay-panel" aria-label={label}>
    <header>
      {banner}
      {text !== "" && <CopyButton t={t} text={text} />}
    </header>
    {notes}
    {children && (
      <div className="belay-scroll" tabIndex={0}>
        {children}
      </div>
    )}
  </section>
)
