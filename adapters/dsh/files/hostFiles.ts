/** `Files` over DSH's `ctx.fs`, for one call. Every write goes through the host, under that call's sandbox policy. */
import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import { isUtf8 } from "node:buffer"
import { asBuffer } from "../../../src/text/Document.ts"
import { FileError, type FileRef, type FilesService } from "../../../src/ports/Files.ts"
import { pathWithin } from "../../../src/text/pathWithin.ts"
import { errorCode, toFileError } from "../../../src/platform/node/files/nodeErrors.ts"
import type { ExtraWrites, FsTarget, HostFs, SandboxPolicy, WriteIntent } from "../host/index.ts"
import { keepingAttributes } from "./keepingAttributes.ts"
import { localReads, type Reads } from "./localReads.ts"
import { describeDenial } from "../sandbox.ts"
import { whileHeld } from "../../../src/platform/node/windows/heldFiles.ts"
import { requireUsableName } from "../../../src/platform/node/windows/usableName.ts"

export interface HostFilesOptions {
  readonly fs: HostFs
  readonly extras: ExtraWrites
  /** Whether `fs` is DSH's own local file system. */
  readonly local: boolean
  readonly root: string
  /** Asked for only by a call that writes: DSH works it out from the whole session log. */
  readonly policy: () => SandboxPolicy | undefined
  /** Ends a stream, and stops a call that has written nothing yet. */
  readonly signal: AbortSignal | undefined
  readonly beforeWrite?: (target: FsTarget) => Promise<void>
}

const REASON_BY_CODE: Record<string, FileError["reason"]> = {
  FS_NOT_FOUND: "NotFound",
  FS_NOT_REGULAR_FILE: "NotFile",
  FS_NOT_DIRECTORY: "NotDirectory",
  FS_TOO_LARGE: "TooLarge",
  FS_STALE_VERSION: "Changed",
  FS_NOT_OBSERVED: "Changed",
}

const SANDBOX_DENIED = "FS_SANDBOX_DENIED"
/** Windows's number for a file that another program holds, which DSH passes on as `EIO`. */
const SHARING_VIOLATION = 32
const NO_SUCH_VERSION = "belay: never a version"

/** The sandbox resolves `displayPath` again, so it gets the real path rather than the one that is shown. */
export const targetOf = (file: Pick<FileRef, "key">): FsTarget => ({ targetKey: file.key, displayPath: file.key })

export const intentFor = (expected: string | undefined): WriteIntent =>
  expected === undefined ? { kind: "createIfAbsent" } : { kind: "replaceIfVersion", version: expected }

const fromHostError = (path: string, cause: unknown): FileError => {
  const reason = REASON_BY_CODE[errorCode(cause)]
  return reason ? new FileError({ reason, path }) : toFileError(path, cause)
}

const attempt = <A>(path: string, action: () => Promise<A>): Effect.Effect<A, FileError> =>
  Effect.tryPromise({ try: action, catch: (cause) => fromHostError(path, cause) })

const hostReads = (fs: HostFs, root: string): Reads => ({
  resolve: (path) =>
    attempt(path, async () => {
      const { targetKey, displayPath } = await fs.resolve(path, { cwd: root })
      return { key: targetKey, path: pathWithin(root, displayPath) ?? displayPath }
    }),
  stat: (file) =>
    attempt(file.path, async () => {
      const info = await fs.stat(targetOf(file))
      return info && { type: info.type, size: info.size ?? 0, version: info.version }
    }),
  read: (file, maxBytes) => attempt(file.path, () => fs.readBytes(targetOf(file), undefined, maxBytes)),
  stream: (file) =>
    attempt(file.path, () => fs.streamText(targetOf(file))).pipe(
      Effect.map((chunks) => Stream.fromAsyncIterable(chunks, (cause) => fromHostError(file.path, cause))),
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
})

export const hostFiles = (options: HostFilesOptions): FilesService => {
  const { fs, extras, local, root, policy, signal, beforeWrite } = options
  const { writeBytes, deleteFile } = extras
  const reads = local ? localReads(root) : hostReads(fs, root)
  let hasWritten = false

  const denied = (file: FileRef): FileError =>
    new FileError({ reason: "Denied", path: file.path, detail: describeDenial(policy()) })

  const unlessAborted = (file: FileRef): Effect.Effect<void, FileError> =>
    signal?.aborted
      ? Effect.fail(new FileError({ reason: "Io", path: file.path, detail: "The call was aborted." }))
      : Effect.void

  const isPlainlyAllowed = (file: FileRef): boolean => {
    const { mode = "danger-full-access", workspaceRoot = "" } = policy() ?? {}
    if (mode === "danger-full-access") return true
    return local && mode === "workspace-write" && pathWithin(workspaceRoot, file.key) !== undefined
  }

  /** DSH has no such question, but it checks the policy before the version: an edit that cannot apply gets the answer. */
  const askSandbox = async (file: FileRef): Promise<void> => {
    const nothing = { oldString: NO_SUCH_VERSION, newString: NO_SUCH_VERSION, replaceAll: false }
    await fs.editText(targetOf(file), nothing, { version: NO_SUCH_VERSION }, undefined, policy()).catch((cause) => {
      if (errorCode(cause) === SANDBOX_DENIED) throw denied(file)
    })
  }

  const checkWritable: FilesService["checkWritable"] = (file) =>
    Effect.try({ try: () => local && requireUsableName(file), catch: (cause) => toFileError(file.path, cause) }).pipe(
      Effect.andThen(() => (isPlainlyAllowed(file) ? Effect.void : attempt(file.path, () => askSandbox(file)))),
    )

  const change = <A>(file: FileRef, action: (target: FsTarget) => Promise<A>): Effect.Effect<A, FileError> => {
    const run = async (): Promise<A> => {
      if (local) requireUsableName(file)
      await beforeWrite?.(targetOf(file))
      const result = await whileHeld("replace", () =>
        action(targetOf(file)).catch((cause) => {
          if (cause?.win32Code === SHARING_VIOLATION) throw Object.assign(cause, { code: "EBUSY" })
          throw errorCode(cause) === SANDBOX_DENIED ? denied(file) : cause
        }),
      )
      hasWritten = true
      return result
    }
    // Once one file has changed, the rest of the call, or its rollback, must not be cut short.
    return Effect.suspend(() => (hasWritten ? Effect.void : unlessAborted(file))).pipe(
      Effect.andThen(attempt(file.path, run)),
      Effect.uninterruptible,
    )
  }

  const replace = async (file: FileRef, bytes: Uint8Array, expected: string | undefined): Promise<string> => {
    const [target, conditions] = [targetOf(file), [intentFor(expected), undefined, policy()] as const]
    if (isUtf8(bytes)) return (await fs.writeText(target, asBuffer(bytes).toString(), ...conditions)).version
    if (!writeBytes) throw new Error("DSH writes only UTF-8.")
    // A sandbox that is older than this method would let it through.
    if (!isPlainlyAllowed(file)) await askSandbox(file)
    return (await writeBytes(target, bytes, ...conditions)).version
  }

  const write: FilesService["write"] = (file, bytes, expected, mode) =>
    change(file, () => keepingAttributes(local, file, () => replace(file, bytes, expected), mode))

  return {
    ...reads,
    local,
    utf8Only: !writeBytes,
    stream: (file) => Stream.tap(reads.stream(file), () => unlessAborted(file)),
    checkWritable,
    write,
    ...(deleteFile && {
      remove: (file, version) =>
        Effect.asVoid(change(file, (target) => deleteFile(target, { version }, undefined, policy()))),
    }),
  }
}
