/** One call in the chat, drawn as DSH draws its own: a line that says what happened, and opens to show more. */
import * as primitives from "@deepseek-ai/dsh-client-ui-primitives"
import { type ReactNode, useState } from "react"
import { stripAnchors } from "../../../../src/hashline/anchors/rows.ts"
import { printable } from "../../../../src/tools/render/readingMapBudget.ts"
import { iconIn, type ToolCall, type ToolViewProps } from "../../host/browser.ts"
import type { CardText, Translate } from "./texts.ts"

export interface CardProps extends ToolViewProps {
  readonly t: Translate
}

export const relativeTo = (cwd: string | undefined, path: string): string =>
  cwd && path.startsWith(cwd) && /[/\\]/.test(path[cwd.length] ?? "") ? path.slice(cwd.length + 1) : path

interface FileLinkProps {
  readonly card: CardProps
  readonly path: string
  readonly isGone?: boolean | undefined
}

export const FileLink = ({ card, path, isGone = false }: FileLinkProps): ReactNode => (
  <button type="button" className="belay-file" title={path} disabled={isGone} onClick={() => card.openFile(path)}>
    {printable(relativeTo(card.cwd, path))}
  </button>
)

/** More would not fit in a closed row, and each is a stop for the Tab key. */
const LINKS_IN_ROW = 3

interface FileLinksProps {
  readonly card: CardProps
  readonly paths: ReadonlyArray<string>
  /** Those of them that the call deleted. */
  readonly gone?: ReadonlyArray<string> | undefined
}

export const FileLinks = ({ card, paths, gone }: FileLinksProps): ReactNode => (
  <>
    {paths.slice(0, LINKS_IN_ROW).map((path) => (
      <FileLink key={path} card={card} path={path} isGone={gone?.includes(path)} />
    ))}
    {paths.length > LINKS_IN_ROW && <span aria-hidden>…</span>}
  </>
)

/** A result as the model got it, without its anchors. */
export const PlainResult = ({ text, isError = false }: { text: string; isError?: boolean }): ReactNode => (
  <pre className="belay-panel belay-scroll belay-plain" tabIndex={0} data-error={isError || undefined}>
    {stripAnchors(text, false)}
  </pre>
)

const Icon = ({ name }: { name: string }): ReactNode => {
  const Found = iconIn(primitives, name)
  return Found && <Found size={14} />
}

interface CallRowProps {
  readonly card: CardProps
  readonly call: ToolCall
  readonly icon: string
  /** What the closed row says after the tool's name. */
  readonly summary: ReactNode
  /** Holds until the user opens or closes the row. */
  readonly wantsOpen?: boolean
  readonly children?: ReactNode
}

export const CallRow = ({ card, call, icon, summary, wantsOpen = false, children }: CallRowProps): ReactNode => {
  const { t, inspect } = card
  const [chosen, choose] = useState<boolean>()
  const { name, state, text } = call
  const failure = state === "failed" ? text : ""
  const hasBody = Boolean(children || failure)
  const isOpen = hasBody && (chosen ?? wantsOpen)
  const isAmiss = state === "failed" || state === "stopped"
  return (
    <div className="belay belay-call" data-tool={name} data-state={state}>
      <div
        className="belay-call-row"
        onClick={({ target }) => (target as Element).matches(".belay-file") || choose(!isOpen)}
      >
        <button type="button" className="belay-call-title" aria-expanded={isOpen} disabled={!hasBody}>
          <span className="belay-call-icon" aria-hidden>
            {isOpen ? <Icon name="ChevronDownOutline" /> : isAmiss ? <i /> : <Icon name={icon} />}
          </span>
          {t(name as CardText)}
          {state !== "done" && <span className="belay-unseen">{t(state)}</span>}
        </button>
        {summary}
        {failure && <span className="belay-call-failure belay-clipped">{failure.split("\n", 1)}</span>}
        {state === "stopped" && <span aria-hidden>{t("stopped")}</span>}
      </div>
      {isOpen && (
        <div className="belay-call-body">
          {failure && <PlainResult text={failure} isError />}
          {children}
          {inspect && (
            <button type="button" className="belay-inspect" onClick={inspect}>
              {t("inspect")}
            </button>
          )}
        </div>
      )}
    </div>
  )
}
