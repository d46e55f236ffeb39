/**
 * A read. Its lines are taken from the result that the model got, which the log has anyway: logging them a second time
 * would slow each read.
 */
import { ReadBlock } from "@deepseek-ai/dsh-client-ui-primitives"
import { Fragment, type ReactNode, useMemo } from "react"
import { HELD_MARKER, numberedRows, parseReadResult } from "../../../../src/hashline/anchors/rows.ts"
import { RECALL_NOTICE } from "../../../../src/text/foldedText.ts"
import { readBlockProps, type ToolCall, toolCallOf } from "../../host/browser.ts"
import { CallRow, type CardProps, FileLinks, PlainResult, relativeTo } from "./CallRow.tsx"
import { namedFiles } from "./loggedChanges.ts"
import { Panel } from "./Panel.tsx"

/** The same for DSH's own `read`. */
interface ReadMeta {
  readonly path?: string
  readonly offset?: number
  readonly totalLines?: number
  readonly lang?: string
}

/** Lines that the result has; or, with no `lines`, those that a re-read left out. */
interface Stretch {
  readonly first: number
  readonly last: number
  readonly lines?: ReturnType<typeof numberedRows>
}

const MARKER_ROW = new RegExp(`^(${HELD_MARKER.source.replaceAll("(", "(?:")})$`, "m")

const stretchesOf = ({ text, meta }: ToolCall): Array<Stretch> => {
  const rows = parseReadResult(text)?.rows
  let next = (Object(meta) as ReadMeta).offset
  if (!rows || next === undefined) return []
  return rows.split(MARKER_ROW).flatMap((part, index): Array<Stretch> => {
    const first = next!
    const lines = index % 2 === 0 ? numberedRows(part, first) : undefined
    next = lines ? first + lines.length : Number(HELD_MARKER.exec(part)![2]) + 1
    return next > first ? [{ first, last: next - 1, ...(lines && { lines }) }] : []
  })
}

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
