/** What a plan would do, for a host to check or show before the call is made. */
import { hash } from "node:crypto"
import type { Refusal } from "../../ports/Refusal.ts"
import { diffsOf, type FileDiff, type Versions } from "./diffs.ts"
import { EditRefused } from "./edits.ts"
import { explainRefusal, type Plan } from "./plan.ts"

export interface Preview {
  /** Each file or folder that the call would look at or change, once. */
  readonly paths: ReadonlyArray<string>
  /** One for each file that would change. */
  readonly diffs: ReadonlyArray<FileDiff>
  /** A call that is given this writes exactly these diffs, or nothing. */
  readonly fingerprint: string
  /** Why the call would be refused. It has no rows, as the model is shown nothing. */
  readonly refusal?: Refusal
}

export const versionsIn = (plan: Plan): Array<Versions & { readonly key: string }> => {
  return (plan._tag === "Write" ? plan.changes : []).map(({ file, before, after, ranges, expected, removes }) => {
    return {
      key: file.key,
      path: file.path,
      status: expected === undefined ? "created" : removes ? "deleted" : "modified",
      before,
      after,
      ranges,
    }
  })
}

/** Stands for the files that change, and their bytes before and after. */
export const fingerprintOf = (files: ReturnType<typeof versionsIn>): string => {
  const states = files.map(({ key, status, before, after }) => [key, status, before.digest, after.digest])
  return hash("sha256", JSON.stringify(states), "base64url")
}

/** The preview of a call that writes nothing. */
export const withoutChanges = (paths: ReadonlyArray<string>, refusal?: Refusal): Preview => ({
  paths,
  diffs: [],
  fingerprint: fingerprintOf([]),
  ...(refusal && { refusal }),
})

export const previewOf = (plan: Plan, paths: ReadonlyArray<string>): Preview => {
  if ("refusal" in plan) return withoutChanges(paths, plan.refusal)
  if (plan._tag === "Refuse") return withoutChanges(paths, new EditRefused(explainRefusal(plan)))
  const files = versionsIn(plan)
  return { paths, diffs: diffsOf(files), fingerprint: fingerprintOf(files) }
}
