/** Gets anchored edits into the list of a turn's changed files, where DSH makes it from the arguments of calls. */
import { isReviewed } from "./permissions.ts"
import { fixesToolsForStep } from "./toolRegistry.ts"
import type { Execution, HostContext } from "./types.ts"
import { variantsOf } from "./variants.ts"

/**
 * DSH 0.2.0 keeps a copy of a file only before a call that looks like its own edit, so an anchored one looks so for
 * that stage. A second call for the purpose would run each hook, and ask each question, twice.
 */
export const showEditsAsChanges = (ctx: HostContext): void => {
  if (fixesToolsForStep(ctx)) return
  const isOverlooked = ({ name, arguments: args, agent }: Execution): boolean =>
    name === "edit" &&
    typeof Object(args).file_path === "string" &&
    !("old_string" in Object(args)) &&
    variantsOf(ctx).get("workspaceChanges") !== undefined &&
    // The reviewer denies a call whose arguments are not those in the log.
    !(agent && isReviewed(agent.session))

  ctx.on(
    "tools/pre-execute",
    (exec, next) => {
      if (!isOverlooked(exec)) return next()
      const args = exec.arguments as object
      Reflect.set(exec, "arguments", Object.freeze({ old_string: "", new_string: "", ...args }))
      return Promise.resolve()
        .then(next)
        .finally(() => Reflect.set(exec, "arguments", args))
    },
    { prepend: true },
  )
}
