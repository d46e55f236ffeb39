/** Permission presets, with `auto` from 0.2 (docs/subsystems/permission-presets.md), and the user's approvals. */
import { isDeepStrictEqual } from "node:util"
import { lastData } from "./packages.ts"

const wasLogged = ({ agent, callId, parent, arguments: args }) =>
  agent.session
    .snapshotEvents()
    .some(({ type, data }) =>
      parent
        ? type === "tool/ptc-dispatch-start" && data.subCallId === callId && isDeepStrictEqual(data.arguments, args)
        : type === "tool/call" && data.callId === callId && isDeepStrictEqual(JSON.parse(data.arguments), args),
    )

export const providePresets = (dsh) => {
  const presets = {
    "read-only": { sandbox: "read-only", approval: "ask" },
    "workspace-write": { sandbox: "workspace-write", approval: "ask" },
    ...(dsh.format >= 4 && { auto: { sandbox: "danger-full-access", approval: "ask" } }),
    "danger-full-access": { sandbox: "danger-full-access", approval: "never" },
  }
  const set = (session, preset) => {
    session.append("permission/preset", { preset })
    session.append("sandbox/mode", { mode: presets[preset].sandbox })
    session.append("approval/policy", { policy: presets[preset].approval })
  }
  dsh.setPreset = (agent, preset) => set(agent.session, preset)
  dsh.presetOf = (agent) => lastData(agent.session, "permission/preset")?.preset
  dsh.ctx.provide("permissionPresets", { names: Object.keys(presets), resolve: (name) => presets[name], set })

  // experimental/auto-review/src/index.ts denies a call that is not in the log as the model made it.
  const review = async (exec, next) =>
    dsh.presetOf(exec.agent) === "auto" && !wasLogged(exec)
      ? { kind: "deny", reason: `Auto review of tool "${exec.name}" failed; its body was not executed` }
      : next()
  dsh.ctx.on("tools/pre-execute", review, { prepend: true })

  dsh.answerApproval = async () => "rejected"
  dsh.ctx.provide("approval", { request: (request) => dsh.answerApproval(request) })
}
