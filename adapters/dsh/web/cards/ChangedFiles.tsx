/**
 * The files that a turn changed. DSH's own row goes by the arguments of calls, which may name files that did not change,
 * leave out some that did, and mean nothing to DSH after a restart.
 */
import { type ReactNode, useState } from "react"
import { printable } from "../../../../src/tools/render/readingMapBudget.ts"
import { type ChatNode, deliverablesOf, type SessionProps, toolCallOf } from "../../host/browser.ts"
import { type TurnTailProps, useChatNodes } from "../../host/browser.ts"
import { loggedChanges } from "./loggedChanges.ts"
import type { Translate } from "./texts.ts"

export const CHANGING_TOOLS = ["edit", "write", "undo_last_edit"]

const FIRST_FILES = 12

/** This row takes the place of DSH's, so it stands back where that has more to show than changed files. */
export const selectTurn = (props: TurnTailProps): true | null => (deliverablesOf(props).presented?.length ? null : true)

type Entry = readonly [path: string, isDeleted: boolean]

/** A result never changes, and this is asked at every change of the chat. */
const entriesByNode = new WeakMap<ChatNode, ReadonlyArray<Entry> | undefined>()

const changedBy = (node: ChatNode): ReadonlyArray<Entry> | undefined => {
  const name = node.call?.name ?? ""
  if (!CHANGING_TOOLS.includes(name)) return undefined
  if (!entriesByNode.has(node)) {
    const entries = loggedChanges(toolCallOf(name, node))?.map(({ path, status }): Entry => [
      path,
      status === "deleted",
    ])
    entriesByNode.set(node, entries)
  }
  return entriesByNode.get(node)
}

export const ChangedFiles = (props: SessionProps & TurnTailProps & { readonly t: Translate }): ReactNode => {
  const { t, turn, seq, openFile } = props
  const [showsAll, showAll] = useState(false)
  const { produced = [] } = deliverablesOf(props)
  const listedByHost = (node: ChatNode): Array<Entry> =>
    produced.filter((file) => file.seq === node.seq).map(({ path }) => [path, false])
  // As one string, so that the row is not drawn again for every other change of the chat.
  const entries = useChatNodes(props, (nodes) =>
    JSON.stringify(
      nodes
        .filter((node) => node.seq > (turn.start?.seq ?? -1) && node.seq <= seq)
        .flatMap((node) => changedBy(node) ?? listedByHost(node)),
    ),
  )
  const files = [...new Map(JSON.parse(entries) as Array<Entry>)]
  return (
    files.length > 0 && (
      <div className="belay belay-line belay-changed" role="group" aria-label={t("changedFiles")}>
        <span>{t("changedFiles")}</span>
        {files.slice(0, showsAll ? undefined : FIRST_FILES).map(([path, isDeleted]) => (
          <button
            key={path}
            type="button"
            disabled={isDeleted}
            title={isDeleted ? t("deleted") : t("open", { path })}
            onClick={() => openFile(path)}
          >
            {printable(path)}
          </button>
        ))}
        {files.length > FIRST_FILES && !showsAll && (
          <button type="button" onClick={() => showAll(true)}>
            {t("moreFiles", { count: files.length - FIRST_FILES })}
          </button>
        )}
      </div>
    )
  )
}
