/** What releases after 0.2.0 change about files. */
import { existsSync, rmSync, writeFileSync } from "node:fs"
import { resolve } from "node:path"
import { blocks, lastData } from "./packages.ts"

/** `deleteFile`: fs/fs-local/src/index.ts and fs/fs-sandbox/src/index.ts. `writeBytes`: fs/fs/src/index.ts. */
export const laterFileSystem = async ({ load, release, cleanUp }) => {
  const { FileSystem, FsError } = await load("dsh-fs")
  const { default: Published } = await load("dsh-fs-sandbox")

  const requireVersion = async (fs, target, version) => {
    if ((await fs.stat(target))?.version !== version) throw new FsError("the file has changed", "FS_STALE_VERSION")
  }

  // Upstream's base class has the method, and it only rejects.
  FileSystem.prototype.writeBytes = () => Promise.reject(new FsError("bytes cannot be written", "FS_IO_ERROR"))
  cleanUp.push(() => delete FileSystem.prototype.writeBytes)

  class SandboxedFileSystem extends Published {
    async deleteFile(target, expected, _signal, policy) {
      await requireVersion(this, await this.checkedTarget(target, policy), expected.version)
      rmSync(target.targetKey)
    }
  }
  if (release.writesBytes) {
    SandboxedFileSystem.prototype.writeBytes = async function (target, bytes, intent, _signal, policy) {
      await requireVersion(this, await this.checkedTarget(target, policy), intent.version)
      writeFileSync(target.targetKey, bytes)
      return this.stat(target)
    }
  }
  return SandboxedFileSystem
}

/** A session's current folder, which the built-in tools follow: fs/tool-fs/src/session-cwd.ts. */
export const followWorkingFolder = ({ ctx }) => {
  const get = (session) => lastData(session, "working-directory/change")?.cwd ?? session.header.cwd
  const set = async ({ session }, cwd) => {
    if (!existsSync(cwd)) throw new Error(`${cwd} is not a directory`)
    session.append("working-directory/change", { cwd })
    return cwd
  }
  const ensure = async (agent) => (existsSync(get(agent.session)) ? get(agent.session) : set(agent, agent.folder))
  ctx.provide("workingDirectory", { get, set, ensure })

  const [write, grep] = [ctx.tools.get("write"), ctx.tools.get("grep")]
  const published = { write: write.execute, grep: grep.execute }
  write.execute = async (args, exec) =>
    published.write({ ...args, file_path: resolve(await ensure(exec.agent), args.file_path) }, exec)
  grep.execute = async (args, exec) =>
    published.grep(args, { ...exec, agent: { session: { header: { cwd: await ensure(exec.agent) } } } })
}

/** On by default: fs/tool-fs/src/apply-patch.ts. */
export const offerApplyPatch = ({ ctx }) =>
  ctx.tools.register({
    name: "apply_patch",
    description: "Changes several files.",
    parameters: { type: "object", properties: { input: { type: "string" } } },
    output: { schema: { type: "string" }, render: (_, value) => blocks(value) },
    execute: async () => "Patched.",
  })
