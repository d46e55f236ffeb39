/**
 * A read. Its lines are taken from the result that the model got, which the log has anyway: logging them a second time
 * would slow each read.
 */
import { ReadBlock } from "@deepseek-ai/dsh-client-ui-primitives"
import { Fragment, type ReactNode, useMemo } from "react"
import { parseReadResult } from "../../../../src/hashline/anchors/rows.ts"
import { RECALL_NOTICE } from "../../../../src/text/foldedText.ts"
import { readBlockProps, type ToolCall, toolCallOf } from "../../host/browser.ts"
import { CallRow, type CardProps, FileLinks, PlainResult, relativeTo } from "./CallRow.tsx"
import { namedFiles } from "./loggedChanges.ts"
import { Panel } from "./Panel.tsx"
import { type Stretch, stretchesIn } from "./readStretches.ts"

/** The same for DSH's own `read`. */
interface ReadMeta {
  readonly path?: string
  readonly offset?: number
  readonly totalLines?: number
  readonly lang?: string
}

const stretchesOf = ({ text, meta }: ToolCall): Array<Stretch> => stretchesIn(text, (Object(meta) as ReadMeta).offset)

const Lines = ({ card, call, stretches }: { card: CardProps; call: ToolCall; stretches: Array<Stretch> }) => {
  const { t } = card
  const { path = "", totalLines: total = 0, lang } = Object(call.meta) as ReadMeta
  const banner = <span>{t("lines", { first: stretches[0]!.first, last: stretches.at(-1)!.last, total })}</span>
  const text = stretches.flatMap(({ lines = [] }) => lines.map((line) => line.text)).join("\n")
  return (
    <Panel t={t} label={relativeTo(card.cwd, path)} banner={banner} text={text}>
      {stretches.map(({ first, last, lines }) => (
        <Fragment key={first}>
          {lines ? (
            <ReadBlock className="belay-lines" lines={lines} lang={lang} {...readBlockProps(lines.length)} />
          ) : (
            <p className="belay-aside">{t("linesUnchanged", { first, last })}</p>
          )}
        </Fragment>
      ))}
    </Panel>
  )
}

export const ReadCard = (card: CardProps): ReactNode => {
  const { t, toolName, block } = card
  const call = useMemo(() => toolCallOf(toolName, block), [toolName, block])
  const stretches = useMemo(() => stretchesOf(call), [call])
  const { path, totalLines } = Object(call.meta) as ReadMeta
  const isRecall = call.text.startsWith(RECALL_NOTICE)
  const text = isRecall ? call.text.slice(call.text.indexOf("\n") + 1) : call.text
  const inEnvelope = parseReadResult(text)?.body

  const summary = (
    <>
      {isRecall ? <span>{t("recalled")}</span> : <FileLinks card={card} paths={path ? [path] : namedFiles(call)} />}
      {typeof call.args.symbol === "string" && <span className="belay-clipped">{call.args.symbol}</span>}
      {call.args.outline === true && <span>{t("outline")}</span>}
      {stretches.length > 0 && stretches.every(({ lines }) => !lines) && <span>{t("unchanged")}</span>}
    </>
  )
  return (
    <CallRow card={card} call={call} icon="BrowseOutline" summary={summary}>
      {call.state === "done" &&
        (stretches.length > 0 ? (
          <Lines card={card} call={call} stretches={stretches} />
        ) : (
          <PlainResult text={inEnvelope !== undefined && totalLines === 0 ? t("emptyFile") : (inEnvelope ?? text)} />
        ))}
    </CallRow>
  )
}
