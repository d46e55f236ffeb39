/** The files that a turn changed, for a DSH whose own row leaves out those of anchored edits. */
import { Pill } from "@deepseek-ai/dsh-client-ui-primitives"
import type { ReactNode } from "react"
import { type ChatNode, deliverablesOf, type TurnTailProps, useChatNodes } from "../host/browser.ts"
import type { SessionProps } from "./client.ts"

/** This row takes the place of DSH's, so it stands back where that has more to show than changed files. */
export const selectTurn = (props: TurnTailProps): true | null => (deliverablesOf(props).presented?.length ? null : true)

const changedBy = ({ kind, isError, meta }: ChatNode): ReadonlyArray<string> =>
  kind === "tool-result" && !isError ? ((Object(meta) as { paths?: Array<string> }).paths ?? []) : []

export const ChangedFiles = (props: SessionProps & TurnTailProps): ReactNode => {
  const { t, turn, seq, openFile } = props
  // As one string, so that the row is not drawn again for every other change of the chat.
  const edited = useChatNodes(props, (nodes) =>
    JSON.stringify(nodes.filter((node) => node.seq > (turn.start?.seq ?? -1) && node.seq <= seq).flatMap(changedBy)),
  )
  const written = deliverablesOf(props).produced?.map(({ path }) => path) ?? []
  const paths = [...new Set([...written, ...(JSON.parse(edited) as Array<string>)])]
  return (
    paths.length > 0 && (
      <div className="belay belay-line belay-changed" role="group" aria-label={t("changedFiles")}>
        <span className="belay-note">{t("changedFiles")}</span>
        {paths.map((path) => (
          <Pill key={path} onClick={() => openFile(path)}>
            {path}
          </Pill>
        ))}
      </div>
    )
  )
}
