/**
 * Asks the user about a change. The change is worked out first, with no lock held, so that the prompt can name its files
 * and the page can draw it. The call is then bound to it, and writes exactly that or nothing.
 */
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { type Preview, withoutChanges } from "../../../src/hashline/edit/preview.ts"
import { Files } from "../../../src/ports/Files.ts"
import type { Refusal } from "../../../src/ports/Refusal.ts"
import { printable } from "../../../src/tools/render/readingMapBudget.ts"
import { type Outcome, refused, type Tool } from "../../../src/tools/Tool.ts"
import { endpoint, type Endpoints, serveChannel } from "../channel.ts"
import { CARDS_CHANNEL, type CardsApi, describeCounts, toFileChanges } from "../fileChanges.ts"
import { type Agent, type Execution, listsAnchoredEdits, outerCallId, type SandboxPolicy } from "../host/index.ts"
import type { CallServices, Plugin } from "../Plugin.ts"
import { askToEscalate, requestedPolicy } from "../sandbox.ts"
import { callOf, findCall } from "./calls.ts"
import { callerOfCall } from "./delivery.ts"

type AnyTool<Value = unknown> = Tool<Value, CallServices>

/** Far more than anybody reads, and little enough for a page to take. */
const PROPOSAL_CHARS = 8_000_000

/** A call that is given this writes nothing. */
const NO_CHANGE = withoutChanges([]).fingerprint

const describeFiles = ({ diffs }: Preview): string => {
  const files = diffs.map((diff) => {
    const facts = [diff.status === "modified" ? "" : diff.status, describeCounts(diff)].filter(Boolean).join(", ")
    return printable(diff.path) + (facts && ` (${facts})`)
  })
  return `Changes ${files.length === 1 ? "" : `${files.length} files: `}${files.join(", ")}.`
}

const previewOf = async (
  plugin: Plugin,
  tool: AnyTool,
  exec: Execution,
  agent: Agent,
  args = exec.arguments,
): Promise<Preview> =>
  plugin.runFor(agent.session, tool.preview(args), {
    caller: await callerOfCall(plugin, agent.session, exec),
    files: await plugin.filesFor(exec, agent),
  })

/**
 * The files of a call whose arguments do not name them all: a replacement across a folder, or an undo. The call is then
 * bound to its preview, so that a file which starts to match meanwhile does not slip past the hooks.
 */
export const previewedPaths = async (
  plugin: Plugin,
  tool: AnyTool,
  exec: Execution,
): Promise<ReadonlyArray<string>> => {
  const { agent } = exec
  if (!agent) return []
  const { paths } = (callOf(exec).proposal ??= await previewOf(plugin, tool, exec, agent))
  // Hooks have heard of `file_path` already, under whatever spelling it has.
  const own = Effect.orElseSucceed(
    Files.use(({ resolve }) => resolve(String(Object(exec.arguments).file_path ?? ""))),
    () => undefined,
  )
  const named = await plugin.runFor(agent.session, own, { files: await plugin.filesFor(exec, agent) })
  return paths.filter((path) => path !== named?.path)
}

/** Why even `policy` would not let the call write one of its files. */
const denialUnder = async (plugin: Plugin, exec: Execution, agent: Agent, policy: SandboxPolicy, preview: Preview) => {
  const check = Files.use(({ resolve, checkWritable }) =>
    Effect.forEach(preview.diffs, ({ path }) => Effect.flatMap(resolve(path), checkWritable)),
  )
  const denial = Effect.match(check, { onFailure: (error): Refusal => error, onSuccess: () => undefined })
  return plugin.runFor(agent.session, denial, { files: await plugin.filesFor(exec, agent, policy) })
}

/** Calls `tool`, under a wider sandbox policy if the call asks for one and the user allows it. */
export const callWithApproval = async <Value>(
  plugin: Plugin,
  tool: AnyTool<Value>,
  exec: Execution,
  agent: Agent,
  args = exec.arguments,
): Promise<Outcome<Value>> => {
  const call = callOf(exec)
  // A program gets the finding in its value, where it may act on it.
  const takesLateFindings = exec.parent === undefined
  const run = async (fingerprint?: string, granted?: SandboxPolicy): Promise<Outcome<Value>> =>
    plugin.runFor(agent.session, tool.call(args), {
      caller: { ...(await callerOfCall(plugin, agent.session, exec)), fingerprint, takesLateFindings },
      files: await plugin.filesFor(exec, agent, granted),
    })

  const policy = requestedPolicy(plugin.ctx, exec)
  if (!policy) return run(call.proposal?.fingerprint)
  if ("code" in policy) return refused(policy)
  const preview = call.proposal ?? (await previewOf(plugin, tool, exec, agent, args))
  // There is nothing to ask about. Only the call itself can give the rows that go with a refusal.
  if (preview.diffs.length === 0) return run(NO_CHANGE)
  const denial = await denialUnder(plugin, exec, agent, policy, preview)
  if (denial) return refused(denial)
  Object.assign(call, { proposal: preview, asksUser: true })
  const refusal = await askToEscalate(plugin.ctx, exec, policy, describeFiles(preview))
  return refusal ? refused(refusal) : run(preview.fingerprint, policy)
}

/** `toolOf` gives the tool of a call that changes files through Belay. */
export const serveProposals = (plugin: Plugin, toolOf: (exec: Execution) => AnyTool | undefined): void => {
  const { ctx, settings } = plugin
  /** By session and call id. A call that is nested for one file is found as the call that it is part of. */
  const running = new Map<string, Execution>()
  const keyOf = (sessionId: string | undefined, callId: string): string =>
    JSON.stringify([sessionId, outerCallId(callId)])

  ctx.on(
    "tools/pre-execute",
    async (exec, next) => {
      const [tool, { agent }] = [toolOf(exec), exec]
      if (!tool || !agent) return next()
      const key = keyOf(agent.session.id, exec.callId)
      const isNested = exec.parent !== undefined || outerCallId(exec.callId) !== exec.callId
      const whole = (isNested && running.get(key)) || exec
      running.set(key, whole)
      const gate = (await next()) as { readonly kind: string; readonly reason?: string }
      if (gate.kind !== "ask") return gate
      // A hook wants the user asked.
      const proposal = (callOf(whole).proposal ??= await previewOf(plugin, tool, whole, agent))
      if (proposal.diffs.length === 0) return gate
      callOf(whole).asksUser = true
      return { ...gate, reason: [describeFiles(proposal), gate.reason].filter(Boolean).join(" ") }
    },
    { prepend: true },
  )
  ctx.on("tools/result", (exec) => {
    const key = keyOf(exec.agent?.session.id, exec.callId)
    if (running.get(key) === exec) running.delete(key)
  })

  const endpoints: Endpoints<CardsApi> = {
    features: endpoint(Schema.Struct({}), async () => ({
      fileTools: settings.hashline,
      changedFiles: settings.hashline && !listsAnchoredEdits(ctx),
    })),
    proposal: endpoint(Schema.Struct({ sessionId: Schema.String, callId: Schema.String }), async (request) => {
      const { proposal, asksUser } = findCall(running.get(keyOf(request.sessionId, request.callId))) ?? {}
      return proposal && asksUser ? toFileChanges(proposal.diffs, PROPOSAL_CHARS) : null
    }),
  }
  serveChannel(plugin, CARDS_CHANNEL, endpoints)
}
