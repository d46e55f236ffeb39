/**
 * Puts Belay's `read` and `edit` in front of DSH's, agent by agent. What is registered on an agent escapes its tool
 * restrictions, so a name is shadowed only while the agent would have it anyway.
 */
import * as Effect from "effect/Effect"
import { describeCause } from "../../src/calls/Refusal.ts"
import { Ledger } from "../../src/hashline/Ledger.ts"
import type { Outcome } from "../../src/tools/Tool.ts"
import { incompatibility } from "./compatibility.ts"
import type { Shadow } from "./fileTools.ts"
import type { Agent, Dispose } from "./host.ts"
import { outcomeOf } from "./hostTool.ts"
import type { Plugin } from "./Plugin.ts"
import { warn } from "./warn.ts"

const MAX_STORE_FAILURES = 2

interface AgentState {
  readonly disposers: Array<Dispose>
  /** The built-ins that are shadowed now. */
  names: Array<string>
  /** The count of tool changes when `names` was worked out. */
  toolsAt: number
  /** How many edits in a row the store has stopped. */
  storeFailures: number
  storeCheck?: Promise<void>
  storeProblem?: string | undefined
}

export interface Shadows {
  /** Whether the agent works with anchors. */
  readonly covers: (agent: Agent | undefined) => agent is Agent
}

export interface ShadowOptions {
  readonly shadows: ReadonlyArray<Shadow>
  /** Belay's tools for every agent. One with no `read`, as in the minimal preset, does not get them. */
  readonly shared: ReadonlyArray<string>
}

export const applyShadows = (plugin: Plugin, { shadows, shared }: ShadowOptions): Shadows => {
  const { ctx } = plugin
  const states = new Map<Agent, AgentState>()
  const warned = new Set<string>()
  let toolChanges = 0
  let isOwnChange = false

  const leaveBuiltIns = (reason: string): void => {
    if (!warned.has(reason)) warn(`DSH's own read and edit stay in place. ${reason}`)
    warned.add(reason)
  }

  const lift = (state: AgentState): void => {
    state.names = []
    for (const dispose of state.disposers.splice(0)) dispose()
  }

  const place = (agent: Agent, state: AgentState): void => {
    const has = (name: string): boolean => ctx.tools.get(name, agent) !== undefined
    if (!has("read") && shared.length > 0) state.disposers.push(agent.ctx.tools.restrict({ deny: shared }))
    const wanted = shadows.filter(({ name }) => has(name))
    if (wanted.length === 0) return
    const obstacle = state.storeProblem ?? incompatibility(ctx, agent)
    if (obstacle) return leaveBuiltIns(obstacle)
    for (const { name, tools, section } of wanted) {
      for (const tool of tools) state.disposers.push(agent.ctx.tools.register(tool))
      state.disposers.push(agent.ctx.systemPrompt.section(section))
      state.names.push(name)
    }
  }

  /** While a shadow is up it hides whether the built-in is still there, so each review starts by lifting them all. */
  const review = (agent: Agent): void => {
    const state = states.get(agent) ?? { disposers: [], names: [], toolsAt: 0, storeFailures: 0 }
    states.set(agent, state)
    state.toolsAt = toolChanges
    isOwnChange = true
    try {
      lift(state)
      place(agent, state)
    } catch (cause) {
      lift(state)
      leaveBuiltIns(`Another plugin may have replaced them: ${describeCause(cause)}`)
    } finally {
      isOwnChange = false
    }
  }

  const checkStore = async (agent: Agent, state: AgentState): Promise<void> => {
    const check = Effect.flatMap(Ledger, (ledger) => ledger.check)
    // A lock passes, and taking the anchors away from a conversation that is full of them would not help.
    const lasting = Effect.catchIf(
      check,
      (error) => error.reason === "Locked",
      () => Effect.void,
    )
    state.storeProblem = await plugin.runFor(agent.session, lasting).then(() => undefined, describeCause)
    if (state.storeProblem && states.has(agent)) review(agent)
  }

  /** A store can pass its check and still take no undo record, as on a full disk. The agent must be able to edit. */
  const countStoreFailure = (agent: Agent, outcome: Outcome | undefined): void => {
    const state = states.get(agent)
    if (!state || !outcome) return
    if (!outcome.isError) state.storeFailures = 0
    else if (outcome.value.code === "E_STORE" && ++state.storeFailures >= MAX_STORE_FAILURES) {
      state.storeProblem = outcome.value.message
      review(agent)
    }
  }

  /** Brings an agent up to date just before it is prompted or calls a tool. Says whether its tools changed. */
  const refresh = async (agent: Agent | undefined): Promise<boolean> => {
    const state = agent && states.get(agent)
    if (!state) return false
    const before = state.names.join()
    if (state.toolsAt !== toolChanges) review(agent)
    if (state.names.length > 0) await (state.storeCheck ??= checkStore(agent, state))
    return state.names.join() !== before
  }

  ctx.on("agent/created", ({ agent }) => review(agent))
  ctx.on("agent/disposed", ({ agent }) => {
    if (!states.delete(agent)) return
    const release = Effect.flatMap(Ledger, (ledger) => ledger.release(agent.session.id))
    // It fails only when the runtime has gone, and its memory with it.
    plugin.runFor(agent.session, release).catch(() => {})
  })
  // A blank session can change its preset, and `tools/change` does not fire for that.
  ctx.on("agent-preset/selected", (sessionId) => {
    for (const agent of states.keys()) if (agent.session.id === sessionId) review(agent)
  })
  ctx.on("tools/change", () => {
    if (!isOwnChange) toolChanges += 1
  })
  ctx.on(
    "system-prompt/assemble",
    async (_, context, next) => ((await refresh(context.agent)) ? ctx.systemPrompt.assemble(context) : next()),
    { prepend: true },
  )
  ctx.on("tools/execute", async (exec, next) => {
    await refresh(exec.agent)
    const result = await next()
    if (exec.name === "edit" && exec.agent) countStoreFailure(exec.agent, outcomeOf(exec))
    return result
  })
  // What was registered on an agent would outlive the plugin.
  ctx.effect(() => () => {
    states.forEach(lift)
    states.clear()
  })
  ctx.get("agents")?.list().forEach(review)

  return { covers: (agent): agent is Agent => agent !== undefined && Boolean(states.get(agent)?.names.length) }
}
