/** `Files` over DSH's `ctx.fs`, for one call. Every write goes through the host, under that call's sandbox policy. */
import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import { isUtf8 } from "node:buffer"
import { describeCause } from "../../src/calls/Refusal.ts"
import { FileError, type FileRef, type FilesService } from "../../src/files/Files.ts"
import type { FsTarget, HostFs, SandboxPolicy } from "./host.ts"
import { describeDenial } from "./sandbox.ts"

export interface HostFilesOptions {
  readonly fs: HostFs
  readonly root: string
  /** Asked for only by a call that writes: DSH works it out from the whole session log. */
  readonly policy: () => SandboxPolicy | undefined
  readonly signal?: AbortSignal | undefined
}

const REASON_BY_CODE: Record<string, FileError["reason"]> = {
  FS_NOT_FOUND: "NotFound",
  FS_NOT_REGULAR_FILE: "NotFile",
  FS_NOT_DIRECTORY: "NotDirectory",
  FS_TOO_LARGE: "TooLarge",
  FS_STALE_VERSION: "Changed",
  FS_NOT_OBSERVED: "Changed",
}

const codeOf = (cause: unknown): string => String((cause as { code?: unknown } | undefined)?.code)

/** The sandbox resolves `displayPath` again, so it gets the real path rather than the one that is shown. */
export const targetOf = (file: FileRef): FsTarget => ({ targetKey: file.key, displayPath: file.key })

/** A subclass may keep its files elsewhere or fence reads, so only DSH's own two classes count. */
export const isLocal = (fs: HostFs): boolean => /^(Local|Sandboxed)FileSystem$/.test(fs.constructor.name)

const NO_SUCH_VERSION = "belay: never a version"

export const hostFiles = ({ fs, root, policy, signal }: HostFilesOptions): FilesService => {
  const failure = (path: string, cause: unknown): FileError => {
    if (codeOf(cause) === "FS_SANDBOX_DENIED") {
      return new FileError({ reason: "Denied", path, detail: describeDenial(policy()) })
    }
    const reason = REASON_BY_CODE[codeOf(cause)]
    return new FileError(reason ? { reason, path } : { reason: "Io", path, detail: describeCause(cause) })
  }
  const attempt = <A>(path: string, action: () => Promise<A>): Effect.Effect<A, FileError> =>
    Effect.tryPromise({ try: action, catch: (cause) => failure(path, cause) })

  let hasWritten = false

  return {
    local: isLocal(fs),
    utf8Only: true,
    resolve: (path) =>
      attempt(path, async () => {
        const target = await fs.resolve(path, { cwd: root })
        return { key: target.targetKey, path: target.displayPath }
      }),
    stat: (file) =>
      attempt(file.path, async () => {
        const info = await fs.stat(targetOf(file))
        return info && { type: info.type, size: info.size ?? 0, version: info.version }
      }),
    read: (file, maxBytes) => attempt(file.path, () => fs.readBytes(targetOf(file), undefined, maxBytes)),
    stream: (file) =>
      attempt(file.path, () => fs.streamText(targetOf(file), signal)).pipe(
        Effect.map((chunks) => Stream.fromAsyncIterable(chunks, (cause) => failure(file.path, cause))),
        Stream.unwrap,
        Stream.encodeText,
      ),
    list: (folder) =>
      attempt(folder.path, async () =>
        (await fs.listDir(targetOf(folder))).map(({ name, type, target }) => ({
          name,
          // DSH lists a link as what it points to, and only the key tells them apart.
          type: target.targetKey === target.displayPath ? type : "link",
        })),
      ),
    // DSH has no such question, but it checks the policy before the version: an edit that cannot apply gets the answer.
    checkWritable: (file) =>
      attempt(file.path, async () => {
        const nothing = { oldString: NO_SUCH_VERSION, newString: NO_SUCH_VERSION, replaceAll: false }
        await fs.editText(targetOf(file), nothing, { version: NO_SUCH_VERSION }, undefined, policy()).catch((cause) => {
          if (codeOf(cause) === "FS_SANDBOX_DENIED") throw cause
        })
      }),
    write: (file, bytes, expected) =>
      attempt(file.path, async () => {
        if (!isUtf8(bytes)) throw new Error("DSH writes only UTF-8.")
        // Once one file has changed, the rest of the call, or its rollback, must not be cut short.
        if (!hasWritten) signal?.throwIfAborted()
        // Unlike TextDecoder, this keeps a BOM.
        const text = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength).toString()
        const intent =
          expected === undefined
            ? ({ kind: "createIfAbsent" } as const)
            : ({ kind: "replaceIfVersion", version: expected } as const)
        const { version } = await fs.writeText(targetOf(file), text, intent, undefined, policy())
        hasWritten = true
        return version
      }).pipe(Effect.uninterruptible),
  }
}
