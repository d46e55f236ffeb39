/** Reads and sets what a session may do. */
import { eventsOf, lastSet } from "./log/log.ts"
import type { HostContext, Session, SessionLog } from "./types.ts"

export const FULL_ACCESS = "danger-full-access"
/** From 0.2: full access, but a model reviews each call first. */
const REVIEWED = "auto"

export interface Permissions {
  readonly sandbox?: string | undefined
  readonly approval?: string | undefined
  /** Set while each call is reviewed. A string, as a Point stores it. */
  readonly review?: string | undefined
}

export const isReviewed = (session: SessionLog): boolean => {
  const events = eventsOf(session)
  const isChosen = lastSet(events, "permission/preset", "preset") === REVIEWED
  return isChosen && (lastSet(events, "sandbox/mode", "mode") ?? FULL_ACCESS) === FULL_ACCESS
}

export const permissionsOf = (ctx: HostContext, session: SessionLog): Permissions => ({
  sandbox: lastSet(eventsOf(session), "sandbox/mode", "mode") ?? ctx.get("sandboxPolicy")?.resolve({}).mode,
  approval: lastSet(eventsOf(session), "approval/policy", "policy"),
  review: isReviewed(session) ? REVIEWED : undefined,
})

export const setPermissions = (ctx: HostContext, session: Session, wanted: Permissions): void => {
  const presets = ctx.get("permissionPresets")
  if (wanted.review && presets?.names.includes(REVIEWED)) return presets.set(session, REVIEWED)
  // With no reviewer at hand, full access would be more than the work ever had.
  const { sandbox, approval } = wanted.review ? { sandbox: "workspace-write", approval: "ask" } : wanted
  if (sandbox === undefined) return
  const name = presets?.names.find((each) => {
    const preset = presets.resolve(each)
    return each !== REVIEWED && preset.sandbox === sandbox && preset.approval === approval
  })
  if (name) return presets?.set(session, name)
  session.append("sandbox/mode", { mode: sandbox })
  session.append("approval/policy", { policy: approval })
}
