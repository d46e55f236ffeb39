/** The copies from which DSH lists a turn's changed files: deliverables/workspace-changes/src/{index,capture}.ts. */
import { existsSync, readFileSync } from "node:fs"
import { resolve } from "node:path"

const looksLikeChange = ({ name, arguments: args }) =>
  ({ write: [args.content], edit: [args.old_string, args.new_string] })[name]?.every((text) => typeof text === "string")

export const provideChangedFiles = (dsh) => {
  const { ctx, release } = dsh
  /** By absolute path, what each file held before its first change. */
  dsh.copies = new Map()
  const copy = (path) => {
    if (!dsh.copies.has(path)) dsh.copies.set(path, existsSync(path) ? readFileSync(path, "utf8") : null)
  }
  const admitted = new WeakSet()

  ctx.provide("workspaceChanges", {})
  ctx.on("tools/pre-execute", (exec, next) => {
    // 0.2.0 goes by the arguments. Later releases ignore them, and wait for the call to announce its write.
    if (release.registry) admitted.add(exec)
    else if (looksLikeChange(exec)) copy(resolve(exec.agent.folder, exec.arguments.file_path))
    return next()
  })
  ctx.on("fs/write-intent", async (target, actor, next) => {
    const intent = await next()
    if (admitted.has(actor)) copy(target.targetKey)
    return intent
  })
}
