/** Where a session works, and what its file system can do beyond reading and writing text. */
import { eventsOf, lastSet } from "./log/log.ts"
import { FOLDER_CHANGE } from "./log/neutralLog.ts"
import type { Agent, Execution, FsTarget, HostContext, SessionLog } from "./types.ts"
import { type AnyFs, variantsOf } from "./variants.ts"

export type ExtraWrites = Pick<AnyFs, "writeBytes" | "deleteFile">

/** The base class of DSH's file systems has a `writeBytes` that only fails. */
const implementsMethod = (owner: object | null, method: string): boolean =>
  owner !== null &&
  (Object.hasOwn(owner, method)
    ? owner.constructor.name !== "FileSystem" && typeof Reflect.get(owner, method) === "function"
    : implementsMethod(Object.getPrototypeOf(owner), method))

export const extraWrites = (fs: AnyFs): ExtraWrites => ({
  ...(implementsMethod(fs, "writeBytes") && { writeBytes: (...args) => fs.writeBytes!(...args) }),
  ...(implementsMethod(fs, "deleteFile") && { deleteFile: (...args) => fs.deleteFile!(...args) }),
})

/**
 * Where the agent's relative paths start, if DSH keeps that apart from the session's folder, as for a worktree. DSH
 * goes back to the session's folder here if the other has been removed.
 */
export const workingFolder = (ctx: HostContext, agent: Agent): Promise<string> | undefined =>
  variantsOf(ctx).get("workingDirectory")?.ensure(agent)

/** The same, as last logged. */
export const lastWorkingFolder = (ctx: HostContext, session: SessionLog): string | undefined => {
  const [folders, running] = [variantsOf(ctx).get("workingDirectory"), ctx.get("sessions")?.get(session.id)]
  return folders && (running ? folders.get(running) : lastSet(eventsOf(session), FOLDER_CHANGE, "cwd"))
}

export const setWorkingFolder = async (ctx: HostContext, agent: Agent, folder: string): Promise<void> => {
  await variantsOf(ctx).get("workingDirectory")?.set(agent, folder)
}

/** From 0.2.1, DSH copies a file for the turn's list of changes when it hears that a call is about to write it. */
export const announceWrite = async (ctx: HostContext, exec: Execution, target: FsTarget): Promise<void> => {
  const dsh = variantsOf(ctx)
  if (dsh.get("workspaceChanges")) await dsh.waterfall("fs/write-intent", target, exec, () => undefined)
}

/** From 0.2, DSH finds a turn's changed files by comparing them. Before that, it goes by the arguments of calls. */
export const listsAnchoredEdits = (ctx: HostContext): boolean => variantsOf(ctx).get("workspaceChanges") !== undefined
