/**
 * Puts Belay's `read` and `edit` in front of DSH's, agent by agent. What is registered on an agent escapes its tool
 * restrictions, so a name is shadowed only while the agent would have it anyway.
 */
import * as Effect from "effect/Effect"
import { describeCause } from "../../../src/ports/Refusal.ts"
import { Ledger } from "../../../src/hashline/ledger/Ledger.ts"
import { tokensIn } from "../../../src/stats/counts.ts"
import type { Outcome } from "../../../src/tools/Tool.ts"
import { type Agent, type Dispose, findTool, type HostTool, incompatibility } from "../host/index.ts"
import { inheritedCountOf, keepToolsCurrent } from "../host/index.ts"
import type { Plugin } from "../Plugin.ts"
import { tokensOfTools } from "../stats.ts"
import { findCall } from "./calls.ts"

export interface Shadow {
  /** The built-in. An agent without it gets none of `tools`. */
  readonly name: string
  readonly tools: (builtIn: HostTool) => ReadonlyArray<HostTool>
  /** Replaces the built-in's advice in the system prompt. */
  readonly advice?: { readonly name: string; readonly order: number; readonly text: string }
  /** Other built-ins that the agent is then not offered. */
  readonly hides?: ReadonlyArray<string>
}

const MAX_STORE_FAILURES = 2

interface AgentState {
  readonly disposers: Array<Dispose>
  /** The built-ins that are shadowed now. */
  names: Array<string>
  /** What the shadows add to each request, in estimated tokens. */
  addedTokens: number
  /** Whether something has happened since that `names` may depend on. */
  isStale: boolean
  /** How many changes in a row the store has stopped. */
  storeFailures: number
  storeCheck?: Promise<void>
  storeProblem?: string | undefined
}

export interface ShadowOptions {
  readonly shadows: ReadonlyArray<Shadow>
  /** Belay's tools for every agent. One with no `read`, as in the minimal preset, does not get them. */
  readonly shared: ReadonlyArray<string>
}

/** Gives a way to ask how many tokens the shadows add to each of an agent's requests. */
export const applyShadows = (plugin: Plugin, { shadows, shared }: ShadowOptions): ((agent: Agent) => number) => {
  const { ctx } = plugin
  const states = new Map<Agent, AgentState>()
  let isOwnChange = false

  const leaveBuiltIns = (reason: string): void => plugin.standDowns.report("anchors", reason)

  const lift = (state: AgentState): void => {
    state.names = []
    state.addedTokens = 0
    for (const dispose of state.disposers.splice(0)) dispose()
  }

  const place = (agent: Agent, state: AgentState): void => {
    const has = (name: string): boolean => findTool(ctx, name, agent) !== undefined
    const hide = (deny: ReadonlyArray<string>): void => {
      if (deny.length > 0) state.disposers.push(agent.ctx.tools.restrict({ deny }))
    }
    if (!has("read")) hide(shared)
    if (shadows.length === 0 || !(has("read") || has("edit"))) return
    const obstacle = state.storeProblem ?? incompatibility(ctx, agent)
    if (obstacle) return leaveBuiltIns(obstacle)
    for (const { name, tools, advice, hides = [] } of shadows) {
      const builtIn = findTool(ctx, name, agent)
      if (!builtIn) continue
      const own = tools(builtIn)
      for (const tool of own) state.disposers.push(agent.ctx.tools.register(tool))
      if (own.length > 0) state.addedTokens += tokensOfTools(own) - tokensOfTools([builtIn])
      state.addedTokens += tokensIn(advice?.text ?? "")
      if (advice) state.disposers.push(agent.ctx.systemPrompt.section(advice))
      hide(hides.filter(has))
      state.names.push(name)
    }
  }

  /** While a shadow is up it hides whether the built-in is still there, so each review starts by lifting them all. */
  const review = (agent: Agent): void => {
    const state = states.get(agent) ?? { disposers: [], names: [], addedTokens: 0, isStale: false, storeFailures: 0 }
    states.set(agent, state)
    state.isStale = false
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
    // A fork takes over its parent's anchors at once, so that it has them to pass on if it is forked in its turn.
    const inherit = Effect.ignore(Ledger.use((ledger) => ledger.use([], () => Effect.void)))
    const isFork = inheritedCountOf(agent.session) > 0
    const check = Effect.andThen(
      Ledger.use((ledger) => ledger.check),
      isFork ? inherit : Effect.void,
    )
    // A lock passes, and taking the anchors away from a conversation that is full of them would not help.
    const lasting = Effect.catchIf(
      check,
      (error) => error.reason === "Locked",
      () => Effect.void,
    )
    state.storeProblem = await plugin.runFor(agent.session, lasting).then(() => undefined, describeCause)
    if (state.storeProblem) state.isStale = true
  }

  /** A store can pass its check and still take no undo record, as on a full disk. The agent must be able to edit. */
  const countStoreFailure = (agent: Agent, outcome: Outcome | undefined): void => {
    const state = states.get(agent)
    if (!state || !outcome) return
    if (!outcome.isError) state.storeFailures = 0
    else if (outcome.value.code === "E_STORE" && ++state.storeFailures >= MAX_STORE_FAILURES) {
      state.storeProblem = outcome.value.message
      state.isStale = true
    }
  }

  const checkStoreOnce = async (agent: Agent): Promise<void> => {
    const state = states.get(agent)
    if (state?.names.length) await (state.storeCheck ??= checkStore(agent, state))
  }

  keepToolsCurrent(ctx, {
    prepare: (agent) => checkStoreOnce(agent).then(() => false),
    update: (agent) => {
      const state = states.get(agent)
      if (!state?.isStale) return false
      const before = state.names.join()
      review(agent)
      return state.names.join() !== before
    },
  })

  ctx.on("agent/created", ({ agent }) => {
    review(agent)
    // A fork may be forked before it has taken a step.
    return inheritedCountOf(agent.session) > 0 ? checkStoreOnce(agent) : undefined
  })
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
    if (!isOwnChange) for (const state of states.values()) state.isStale = true
  })
  ctx.on("tools/result", (exec) => {
    if (exec.agent && /^(edit|write)$/.test(exec.name)) countStoreFailure(exec.agent, findCall(exec)?.outcome)
  })
  // What was registered on an agent would outlive the plugin.
  ctx.effect(() => () => {
    states.forEach(lift)
    states.clear()
  })
  ctx.get("agents")?.list().forEach(review)
  return (agent) => states.get(agent)?.addedTokens ?? 0
}
