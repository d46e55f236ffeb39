/** DSH's sandbox policy for one call, widened only when the user approves. It follows the rules of the built-in tools. */
import type { Refusal } from "../../src/ports/Refusal.ts"
import { rootOf } from "./conversation.ts"
import { type Execution, type HostContext, permissionsOf, type SandboxPolicy } from "./host/index.ts"
import type { Session, SessionLog } from "./host/index.ts"

export const NARROW_TO_WIDE = ["read-only", "workspace-write", "danger-full-access"]

/** DSH's `write` and `bash` explain both fields in the same request, and so does a denial. */
export const ESCALATION_FIELDS = {
  sandbox_permissions: { type: "string", enum: NARROW_TO_WIDE.slice(1) },
  justification: { type: "string" },
}

export const isSandboxed = (ctx: HostContext): boolean => ctx.fs.sandboxMode !== undefined

/** Without a session's policy, `ctx.fs` applies the process's, and would write in a read-only session. */
export const standingPolicy = (ctx: HostContext, session: Session | undefined): SandboxPolicy | undefined =>
  isSandboxed(ctx) ? ctx.get("sandboxPolicy")?.resolve(session ? { session } : {}) : undefined

/** The same for a session that may only be stored. DSH answers only for one that is running. */
export const policyOf = (ctx: HostContext, session: SessionLog): SandboxPolicy | undefined => {
  const running = ctx.get("sessions")?.get(session.id)
  if (running || !isSandboxed(ctx)) return standingPolicy(ctx, running)
  return { mode: permissionsOf(ctx, session).sandbox ?? "read-only", workspaceRoot: rootOf(session) }
}

/** The first line is DSH's own marker, which models know from `bash` and `write`. */
export const describeDenial = (policy: SandboxPolicy | undefined): string =>
  `[sandbox: file access denied under ${policy?.mode} mode]\n` +
  "To ask the user, retry this call once with sandbox_permissions (the narrowest mode that suffices) and justification."

const NOT_APPROVED = {
  rejected: "The user rejected",
  cancelled: "The user cancelled",
  unavailable: "There is nobody to approve",
}

const notEscalated = (message: string): Refusal => ({ code: "E_ESCALATION", message })

const escalationIn = (exec: Execution) => {
  const { sandbox_permissions: mode, justification } = Object(exec.arguments) as Record<string, unknown>
  return { mode, justification }
}

/** The wider policy that the call asks for, why it may not, or `undefined` if it asks for no more than it has. */
export const requestedPolicy = (ctx: HostContext, exec: Execution): SandboxPolicy | Refusal | undefined => {
  const { mode, justification } = escalationIn(exec)
  if (!mode && !justification) return undefined
  if (typeof mode !== "string" || typeof justification !== "string" || justification.trim() === "") {
    return notEscalated("Give both sandbox_permissions and a justification, or neither.")
  }
  const policy = standingPolicy(ctx, exec.agent?.session)
  if (!policy) return notEscalated("This DSH has no sandbox. Retry without sandbox_permissions and justification.")
  if (mode === policy.mode) return undefined
  if (NARROW_TO_WIDE.indexOf(mode) < NARROW_TO_WIDE.indexOf(policy.mode)) {
    return notEscalated(
      `"${mode}" is not wider than the current "${policy.mode}" mode. Retry without sandbox_permissions and justification.`,
    )
  }
  return { ...policy, mode }
}

/** Gives a refusal unless the user allows it. `change` stands first, where no justification can push it out of view. */
export const askToEscalate = async (
  ctx: HostContext,
  exec: Execution,
  { mode }: SandboxPolicy,
  change: string,
): Promise<Refusal | undefined> => {
  const { agent, name: toolName, callId, signal } = exec
  const reason = `${change} Escalate sandbox to ${mode}: ${String(escalationIn(exec).justification)}`
  const answer =
    (agent && (await ctx.get("approval")?.request({ agent, toolName, callId, reason, signal }))) ?? "unavailable"
  if (answer === "allowed-once") return undefined
  return notEscalated(
    `${NOT_APPROVED[answer]} the escalation to "${mode}". Nothing was written; ask the user how to go on.`,
  )
}
