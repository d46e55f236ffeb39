/** The reply to `/point-stash` in the page's language: as the chat's row, and on the Points tab. */
import { type ReactNode, useState } from "react"
import { type ChatNode, useChatNodes } from "../../host/browser.ts"
import { recogniseReply } from "../../stashReplies.ts"
import type { SessionProps } from "../client.ts"
import type { Translate } from "../texts.ts"

export const STASH_COMMAND = "point-stash"

const translated = (t: Translate, line: string): string => {
  const reply = recogniseReply(line)
  return reply ? t(reply.key, reply.values) : line
}

export const StashReply = ({ t, node: { outcome } }: { t: Translate; node: ChatNode }): ReactNode => (
  <div className="belay belay-reply">
    <code>/{STASH_COMMAND}</code>
    {outcome?.kind === "error" && <strong>{t("notStashed")}</strong>}
    <span>
      {outcome
        ? (outcome.text ?? "")
            .split("\n")
            .map((line) => translated(t, line))
            .join("\n")
        : t("stashing")}
    </span>
  </div>
)

/** The tab hides the chat. So it shows the latest stash, unless that had ended before the tab was opened. */
export const LatestStash = (props: SessionProps): ReactNode => {
  const node = useChatNodes(props, (nodes) =>
    nodes.findLast(({ kind, name }) => kind === "command" && name === STASH_COMMAND),
  )
  const [old] = useState(node?.outcome ? node.seq : undefined)
  return <div role="status">{node && node.seq !== old && <StashReply t={props.t} node={node} />}</div>
}
