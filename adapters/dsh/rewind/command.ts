/** `/rewind [ID]` previews, `/rewind apply` makes what was last previewed, and `/rewind list` lists the turns. */
import { describeCause } from "../../../src/ports/Refusal.ts"
import { UnknownTurn } from "../../../src/rewind/errors.ts"
import type { RewindPreview, Turn } from "../../../src/rewind/types.ts"
import { diffLines, outcomeLines, turnLines } from "../../cli/rewind/text.ts"
import type { Command, Session } from "../host/index.ts"
import type { TakingBack } from "./takingBack.ts"

/** The reply is one row of the chat, and stays in the session's log. */
const LIMITS = { turns: 20, files: 50, diffLines: 200, lineChars: 300 }

const atMost = (count: number, lines: ReadonlyArray<string>): Array<string> => [
  ...lines
    .slice(0, count)
    .map((line) => (line.length > LIMITS.lineChars ? `${line.slice(0, LIMITS.lineChars).toWellFormed()}…` : line)),
  ...(lines.length > count ? [`… ${lines.length - count} more lines. The Turns tab has them all.`] : []),
]

/** With no id: the newest turn whose changes still stand, or that could not be recorded and so must say why. */
const chooseTurn = (turns: ReadonlyArray<Turn>, prefix: string): Turn | undefined => {
  if (prefix === "")
    return turns.findLast(({ rewinds, takenBack, files, problem }) => !rewinds && !takenBack && (files[0] ?? problem))
  const [turn, other] = turns.filter(({ id }) => id.startsWith(prefix))
  if (!turn || other) throw new UnknownTurn({ id: prefix })
  return turn
}

const previewLines = (turn: Turn, preview: RewindPreview): Array<string> => [
  ...(preview.restored.length > 0 ? ["Preview only: open this row. To make these changes, send /rewind apply."] : []),
  `From: ${turnLines([turn])[0]}`,
  ...atMost(LIMITS.files, outcomeLines(preview, "Would restore")),
  ...atMost(LIMITS.diffLines, preview.diffs.flatMap(diffLines)),
]

export const rewindCommand = ({ ask, preview, apply }: TakingBack): Command => {
  const previewed = new WeakMap<Session, { readonly id: string; readonly fingerprint: string }>()

  const applyPreviewed = async (session: Session): Promise<Array<string>> => {
    const last = previewed.get(session)
    if (!last) throw new Error("There is no preview to apply. Send /rewind first.")
    const done = await apply(session, last.id, last.fingerprint)
    previewed.delete(session)
    return [
      `Taken back. To have it again, send /rewind ${done.id}.`,
      ...atMost(LIMITS.files, outcomeLines(done, "Restored")),
    ]
  }

  const answer = async (session: Session, input: string): Promise<Array<string>> => {
    if (input === "apply") return applyPreviewed(session)
    const turns = await ask(session, (rewind) => rewind.turns())
    if (input === "list")
      return turns.length > 0 ? turnLines(turns.slice(-LIMITS.turns)) : ["This session has no turns."]
    previewed.delete(session)
    const turn = chooseTurn(turns, input)
    if (!turn) return ["Nothing to take back: no turn's changes still stand. /rewind list shows the turns."]
    const shown = await preview(session, turn.id)
    if (shown.restored.length > 0) previewed.set(session, { id: turn.id, fingerprint: shown.fingerprint })
    return previewLines(turn, shown)
  }

  return {
    name: "rewind",
    description: "Take back a turn's file changes, after a preview",
    input: { hint: "[list | turn id | apply]" },
    handler: async ({ agent, rawInput }) => {
      try {
        return { kind: "success", text: (await answer(agent.session, rawInput.trim())).join("\n") }
      } catch (cause) {
        return { kind: "error", text: describeCause(cause) }
      }
    },
  }
}
