/** A map of a folder, as the model got it. */
import type { ReactNode } from "react"
import { toolCallOf } from "../../host/browser.ts"
import { CallRow, type CardProps, FileLink } from "./CallRow.tsx"
import { Panel } from "./Panel.tsx"

const HEADING = /^#+ /

export const MapCard = (card: CardProps): ReactNode => {
  const call = toolCallOf(card.toolName, card.block)
  const { path, query } = call.args
  const folder = typeof path === "string" && path !== "." && path !== "" ? path : (card.cwd ?? ".")
  const summary = (
    <>
      <FileLink card={card} path={folder} />
      {typeof query === "string" && <span className="belay-clipped">{query}</span>}
    </>
  )
  return (
    <CallRow card={card} call={call} icon="FolderOpenOutline" summary={summary}>
      {call.state === "done" && (
        <Panel t={card.t} label={card.t("reading_map")} banner={<span>{folder}</span>} text={call.text}>
          <div className="belay-map">
            {call.text
              .split("\n")
              .map((line, index) =>
                HEADING.test(line) ? <h4 key={index}>{line.replace(HEADING, "")}</h4> : <p key={index}>{line}</p>,
              )}
          </div>
        </Panel>
      )}
    </CallRow>
  )
}
