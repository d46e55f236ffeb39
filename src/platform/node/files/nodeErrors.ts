/** Turns what `node:fs` throws into a `FileError`. */
import * as Effect from "effect/Effect"
import { describeCause } from "../../../ports/Refusal.ts"
import { FileError } from "../../../ports/Files.ts"

const REASON_BY_CODE: Record<string, FileError["reason"]> = {
  ENOENT: "NotFound",
  ENOTDIR: "NotFound",
  EISDIR: "NotFile",
  ELOOP: "BadPath",
  ENAMETOOLONG: "BadPath",
  EACCES: "Denied",
  EPERM: "Denied",
  EROFS: "ReadOnly",
}

export const errorCode = (cause: unknown): string => (cause as NodeJS.ErrnoException | undefined)?.code ?? ""

export const isMissing = (cause: unknown): boolean => REASON_BY_CODE[errorCode(cause)] === "NotFound"

export const ignoringFailure = (run: () => void): void => {
  try {
    run()
  } catch {
    // Cleaning up is never a reason to fail the call in hand. What is left gets another try later.
  }
}

export const toFileError = (path: string, cause: unknown): FileError => {
  if (cause instanceof FileError) return cause
  if (process.platform === "win32" && errorCode(cause) === "EBUSY") {
    return new FileError({
      reason: "Busy",
      path,
      detail: "A program has it open. If that lasts, ask the user to close it.",
    })
  }
  const reason = REASON_BY_CODE[errorCode(cause)] ?? "Io"
  if (reason === "NotFound" || reason === "NotFile") return new FileError({ reason, path })
  // Node ends its message with the system call and a path, which may be that of a temporary file.
  return new FileError({ reason, path, detail: describeCause(cause).replace(/, \w+( '.*)?$/s, "") })
}

export const attempt = <A>(path: string, run: () => A): Effect.Effect<A, FileError> =>
  Effect.try({ try: run, catch: (cause) => toFileError(path, cause) })

export const attemptAsync = <A>(path: string, run: () => Promise<A>): Effect.Effect<A, FileError> =>
  Effect.tryPromise({ try: run, catch: (cause) => toFileError(path, cause) })
