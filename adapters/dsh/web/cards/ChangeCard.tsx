/** An edit, a write or an undo: what it changed, or what it will change if the user allows it. */
import { type ReactNode, useEffect, useMemo, useState } from "react"
import type { CardsApi, FileChange } from "../../fileChanges.ts"
import { toolCallOf } from "../../host/browser.ts"
import type { Ask } from "../client.ts"
import { CallRow, type CardProps, FileLinks, PlainResult } from "./CallRow.tsx"
import { Counts, FileDiff } from "./FileDiff.tsx"
import { changesAsSent, loggedChanges, namedFiles } from "./loggedChanges.ts"

type Changes = ReadonlyArray<FileChange>

interface ChangeCardProps extends CardProps {
  readonly ask: Ask<CardsApi>
}

const [FIRST_WAIT_MS, LONGEST_WAIT_MS] = [100, 1000]

/** The host cannot push, so it is asked while the call runs. Most calls end before the first question. */
const useProposal = ({ ask, sessionId, callId }: ChangeCardProps, isRunning: boolean): Changes | undefined => {
  const [proposal, setProposal] = useState<Changes>()
  useEffect(() => {
    if (!isRunning) return undefined
    const request = new AbortController()
    const poll = async (wait: number): Promise<void> => {
      await new Promise((resolve) => setTimeout(resolve, wait))
      if (request.signal.aborted) return
      const found = await ask("proposal", { sessionId, callId }, request.signal).catch(() => null)
      return found ? setProposal(found) : poll(Math.min(2 * wait, LONGEST_WAIT_MS))
    }
    void poll(FIRST_WAIT_MS)
    return () => {
      request.abort()
      setProposal(undefined)
    }
  }, [ask, sessionId, callId, isRunning])
  return isRunning ? proposal : undefined
}

const isDeleted = ({ status }: FileChange): boolean => status === "deleted"

const sum = (changes: Changes, side: "added" | "removed"): number =>
  changes.reduce((total, change) => total + (change[side] ?? 0), 0)

export const ChangeCard = (card: ChangeCardProps): ReactNode => {
  const { t, toolName, block } = card
  const call = useMemo(() => toolCallOf(toolName, block), [toolName, block])
  const isRunning = call.state === "running"
  const proposal = useProposal(card, isRunning)
  const known = useMemo(() => proposal ?? loggedChanges(call), [proposal, call])
  const changes = useMemo(() => known ?? (call.state === "failed" ? undefined : changesAsSent(call)), [known, call])
  const paths = known?.length ? known.map(({ path }) => path) : namedFiles(call)

  const summary = (
    <>
      {paths.length > 1 && <span className="belay-file-count">{t("files", { count: paths.length })}</span>}
      <FileLinks card={card} paths={paths} gone={known?.filter(isDeleted).map(({ path }) => path)} />
      {known?.every(({ added }) => added !== undefined) && (
        <Counts added={sum(known, "added")} removed={sum(known, "removed")} />
      )}
      {known?.length === 0 && <span>{t("noChange")}</span>}
      {known?.some(({ syntaxError }) => syntaxError !== undefined) && (
        <span className="belay-badge belay-warning">{t("syntaxError")}</span>
      )}
      {proposal && <span className="belay-badge">{t("proposed")}</span>}
    </>
  )
  const body = changes?.length ? (
    <>
      {!known && <p className="belay-note">{t("asSent")}</p>}
      {changes.map((change) => (
        <FileDiff key={change.path} t={t} card={card} change={change} />
      ))}
    </>
  ) : (
    call.state === "done" && <PlainResult text={call.text} />
  )
  return (
    <CallRow card={card} call={call} icon="EditOutline" summary={summary} wantsOpen={proposal !== undefined}>
      {body}
    </CallRow>
  )
}
