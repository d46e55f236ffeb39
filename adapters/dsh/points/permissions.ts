/** A session's preset, and the narrowest of several sessions' permissions. */
import { eventsOf, FULL_ACCESS, lastSet, type Permissions, type SessionLog } from "../host/index.ts"
import { NARROW_TO_WIDE } from "../sandbox.ts"

export const presetOf = (session: SessionLog): string | undefined =>
  lastSet(eventsOf(session), "agent-preset/selected", "agentPreset") ?? session.header.agentPreset

/** A mode that this version does not know counts as the narrowest. Reviewed access ranks just below full access. */
export const narrowest = (...all: Array<Permissions>): Permissions => {
  const known = all.filter(({ sandbox }) => sandbox !== undefined)
  if (known.length === 0) return {}
  const widths = known.map((each) => Math.max(0, NARROW_TO_WIDE.indexOf(each.sandbox ?? "")))
  const sandbox = NARROW_TO_WIDE[Math.min(...widths)]
  // `never` refuses every request for more. With full access there is no more to ask for, so it restricts nothing.
  const confined = known.filter((each) => sandbox === FULL_ACCESS || each.sandbox !== FULL_ACCESS)
  const review = sandbox === FULL_ACCESS ? known.find((each) => each.review)?.review : undefined
  const approval = confined.some((each) => each.approval === "never") ? "never" : "ask"
  return { sandbox, approval, ...(review && { review }) }
}
