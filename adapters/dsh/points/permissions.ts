/** A session's preset and permissions, and the narrowest of several. */
import { eventsOf } from "../conversation.ts"
import type { HostContext, Session } from "../host.ts"
import { NARROW_TO_WIDE } from "../sandbox.ts"

export interface Permissions {
  readonly sandbox?: string | undefined
  readonly approval?: string | undefined
}

const lastSet = (session: Session, type: string, field: string): string | undefined =>
  (eventsOf(session).findLast((event) => event.type === type)?.data as Record<string, string> | undefined)?.[field]

export const presetOf = (session: Session): string | undefined =>
  lastSet(session, "agent-preset/selected", "agentPreset") ?? session.header.agentPreset

export const permissionsOf = (ctx: HostContext, session: Session): Permissions => ({
  sandbox: lastSet(session, "sandbox/mode", "mode") ?? ctx.get("sandboxPolicy")?.resolve({}).mode,
  approval: lastSet(session, "approval/policy", "policy"),
})

const FULL_ACCESS = "danger-full-access"

/** A mode that this version does not know counts as the narrowest. */
export const narrowest = (...all: Array<Permissions>): Permissions => {
  const known = all.filter(({ sandbox }) => sandbox !== undefined)
  if (known.length === 0) return {}
  const widths = known.map((each) => Math.max(0, NARROW_TO_WIDE.indexOf(each.sandbox ?? "")))
  const sandbox = NARROW_TO_WIDE[Math.min(...widths)]
  // `never` refuses every request for more. With full access there is no more to ask for, so it restricts nothing.
  const confined = known.filter((each) => sandbox === FULL_ACCESS || each.sandbox !== FULL_ACCESS)
  return { sandbox, approval: confined.some(({ approval }) => approval === "never") ? "never" : "ask" }
}

export const setPermissions = (ctx: HostContext, session: Session, { sandbox, approval }: Permissions): void => {
  if (sandbox === undefined) return
  const presets = ctx.get("permissionPresets")
  const name = presets?.names.find((each) => {
    const preset = presets.resolve(each)
    return preset.sandbox === sandbox && preset.approval === approval
  })
  if (name) return presets?.set(session, name)
  session.append("sandbox/mode", { mode: sandbox })
  session.append("approval/policy", { policy: approval })
}
