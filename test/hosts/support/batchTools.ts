/**
 * The tool registry of 0.2.0 under the rules of later releases. With `resolve`: core/tools/src/{index,executor}.ts at
 * 0.2.3-alpha.1. With `setRoot`: core/tools/src/{index,registry,pipeline}.ts after 0.2.3-alpha.2.
 */
import { blocks } from "./packages.ts"

const unknownTool = (name) => {
  const error = { message: `unknown tool "${name}"`, info: { name: "ToolNotFoundError", code: "UNKNOWN_TOOL" } }
  return { isError: true, error, content: blocks(`Error: ${error.message}`) }
}

export const batchTools = async (dsh) => {
  const { load, scopes, release } = dsh
  const { ToolRuntime } = await load("dsh-tools")
  const hasRoots = release.registry === "setRoot"
  const stepField = hasRoots ? "toolStep" : "toolSet"
  const registrations = []
  let isOwnLookup = false

  const withEveryTool = (lookUp) => {
    isOwnLookup = true
    try {
      return lookUp()
    } finally {
      isOwnLookup = false
    }
  }

  class BatchTools extends ToolRuntime {
    register(tool) {
      registrations.push({ name: tool.name, scope: scopes.scopeOf(this.ctx) })
      return super.register(tool)
    }

    /** A step has the tools that were there before it began, until one is registered again. */
    captureStep(agent) {
      const [names, since] = [new Set(this.view(agent).visible.keys()), registrations.length]
      const isNew = (name) => registrations.slice(since).some((each) => each.name === name && each.scope === agent)
      const step = { has: (name) => names.has(name) && !isNew(name) }
      return Object.assign(step, { asField: { [stepField]: step } })
    }

    async execute({ calls, agent, signal, [stepField]: step }) {
      const results = []
      for (const { id: callId, name, arguments: json } of calls) {
        const call = { callId, name, arguments: JSON.parse(json), agent, signal }
        results.push({ callId, result: agent.isInCodeMode ? unknownTool(name) : await this.executeOne(call, step) })
      }
      return { results }
    }

    /** How the executor of programs makes a call. No plugin can. */
    async executeOne(call, step) {
      return step?.has(call.name) ? super.execute({ ...call, step }) : unknownTool(call.name)
    }

    createExecution(call) {
      const created = withEveryTool(() => super.createExecution(call))
      Object.assign(created.exec, call.step.asField)
      return created
    }

    resolveExecution(...call) {
      return withEveryTool(() => super.resolveExecution(...call))
    }

    createSuccessResult(exec, tool, value) {
      // The card's data is now made for the calls of a program too.
      if (exec.parent) tool.output.presentationMeta?.(exec.arguments, value)
      return super.createSuccessResult(exec, tool, value)
    }

    get(name, agent) {
      // The row that sets the root may load after any plugin.
      if (hasRoots && dsh.isLoadingBelay) throw new Error("TOOL_REGISTRY_UNAVAILABLE")
      return hasRoots && agent?.isInCodeMode && !isOwnLookup ? undefined : super.get(name, agent)
    }

    checkGuards(exec) {
      const reason = this.guardReason(exec)
      return hasRoots && reason !== undefined ? { reason } : reason
    }
  }

  const onlyForDsh = () => {
    throw new Error("A plugin has no reason to call this.")
  }
  const members = hasRoots ? { setRoot: onlyForDsh, registered: ToolRuntime.prototype.get } : { resolve: onlyForDsh }
  Object.assign(BatchTools.prototype, members)
  return BatchTools
}
