/** What a call would do, worked out in full. Making a plan changes nothing: `commit.ts` carries one out. */
import * as Effect from "effect/Effect"
import { hash } from "node:crypto"
import { Caller } from "../../ports/Caller.ts"
import { type FileRef, Files } from "../../ports/Files.ts"
import type { Document } from "../../text/Document.ts"
import { isUtf8Text, NotEncodable } from "../../text/encodings.ts"
import type { AgentLedger } from "../ledger/AgentLedger.ts"
import { MAX_EDIT_BYTES } from "../ledger/Ledger.ts"
import type { View } from "../ledger/View.ts"
import { type Change, fromContent, fromHunks } from "./changes.ts"
import { type Edit, type EditCode, type EditRefused, refuse } from "./edits.ts"
import { withFileEdits } from "./forms/wholeFiles.ts"
import { toFileHunks } from "./hunks.ts"
import { type KeptContent, keptNameIn, worthKeeping } from "./keptContent.ts"
import { EditProblem, Target } from "./Target.ts"

export interface WritePlan {
  readonly _tag: "Write"
  readonly kind: "edit" | "write" | "undo"
  /** The file that the call named. */
  readonly path: string
  readonly changes: ReadonlyArray<Change>
  readonly remarks: ReadonlyArray<string>
  /** The entry of the undo log that this takes back. */
  readonly undoes?: string
  /** Whether the host must first be told that the agent has seen the versions that are replaced. */
  readonly tellsHost?: boolean
}

export type Plan =
  | WritePlan
  /** The files are already as the undo would leave them. */
  | { readonly _tag: "AlreadyUndone"; readonly undoes: string; readonly refusal: EditRefused }
  /** An `edit` that changes nothing is counted in `repeats`, and refused if it keeps coming. A `write` is not. */
  | {
      readonly _tag: "NoOp"
      readonly path: string
      readonly remarks: ReadonlyArray<string>
      readonly repeats?: AgentLedger["noOp"]
      readonly refusal?: EditRefused
      readonly keptEndings?: boolean
    }
  /** `problems` are by the edit's place among the call's `total`. */
  | {
      readonly _tag: "Refuse"
      readonly problems: ReadonlyMap<number, EditProblem>
      readonly total: number
      /** Set for a `write` that can be made once the agent has seen more of the file. */
      readonly retry?: { readonly kept: KeptContent | undefined }
    }

const NO_OPS_ALLOWED = 2

/** Refuses a file whose bytes the host could not write, or could not write back for an undo. */
const checkHostKeeps = Effect.fnUntraced(function* (path: string, { encoding, raw }: Document) {
  if (encoding !== undefined && (yield* Files).utf8Only && !isUtf8Text(raw)) {
    const why = "this host writes only UTF-8. Convert the file first, or change it with a shell command"
    return yield* new NotEncodable({ path, encoding, why })
  }
})

/** The plan to write these changes, if each result can be stored. */
export const toWrite = Effect.fnUntraced(function* (plan: Omit<WritePlan, "_tag">) {
  for (const { file, before, after } of plan.changes) {
    if (after.raw.length > MAX_EDIT_BYTES) {
      return yield* refuse("E_TOO_LARGE", `${file.path} would be over 64 MiB. Nothing was written.`)
    }
    yield* checkHostKeeps(file.path, before)
    yield* checkHostKeeps(file.path, after)
  }
  // Lines that pass from file to file are then never in neither, even for a moment.
  const turn = ({ expected, removes }: Change): number => (expected === undefined ? 0 : removes ? 2 : 1)
  return { _tag: "Write", ...plan, changes: plan.changes.toSorted((a, b) => turn(a) - turn(b)) } satisfies Plan
})

export const planEdit = Effect.fnUntraced(function* (
  ledger: AgentLedger,
  edits: readonly [Edit, ...Array<Edit>],
  targetOf: (path: string) => Target,
) {
  const { path } = targetOf(edits[0].path).file
  const { hunks, problems, remarks, replaced, aimedAt } = toFileHunks(edits, targetOf)
  if (problems.size > 0) return { _tag: "Refuse", problems, total: edits.length } satisfies Plan
  const all = yield* Effect.forEach(hunks, ([target, inOrder]) =>
    Effect.map(fromHunks(target.file, target.stored, inOrder), (change): Change => ({
      ...change,
      isQuiet: !aimedAt.has(target),
      replaced: replaced.get(target),
    })),
  )
  const edited = all.filter(({ before, after }) => !before.raw.equals(after.raw))
  const changes = yield* withFileEdits(edited, edits, targetOf)
  if (changes.length > 0) return yield* toWrite({ kind: "edit", path, changes, remarks: [...remarks] })
  if (targetOf(edits[0].path).stored.version === undefined) {
    return yield* refuse(
      "E_BAD_PATH",
      `${path} does not exist, and these edits put nothing in it. Create it with write.`,
    )
  }
  const request = hash("sha256", JSON.stringify(edits))
  const times = ledger.noOp.request === request ? ledger.noOp.times + 1 : 1
  const loop = `This edit was sent ${times} times and changes nothing: ${path} already has that text. Move on, or send other text.`
  const refusal = times > NO_OPS_ALLOWED && { refusal: refuse("E_NOOP_LOOP", loop) }
  return { _tag: "NoOp", path, remarks: [...remarks], repeats: { request, times }, ...refusal } satisfies Plan
})

/** `view` has no version if the file is missing. `hostGuards` is as in `Editor.write`. */
export const planWrite = Effect.fnUntraced(function* (
  ledger: AgentLedger,
  file: FileRef,
  view: View,
  sent: string,
  hostGuards: boolean,
) {
  const { path } = file
  const name = keptNameIn(sent)
  const content = name === undefined ? sent : ledger.keptContent.get(name)
  if (content === undefined) {
    return yield* refuse(
      "E_RESULT_IN_TEXT",
      `Nothing is kept as ${name}. Send the content itself. Nothing was written.`,
    )
  }
  const exists = view.version !== undefined
  yield* checkHostKeeps(path, view.document)
  const target = new Target(file, view, ledger)
  let remarks: Array<string> | undefined
  try {
    remarks = target.checkText(content, { start: 0, end: view.document.lineCount })
    if (!hostGuards || !target.view.unread) target.checkSeenWhole()
  } catch (thrown) {
    if (!(thrown instanceof EditProblem)) throw thrown
    // Any other caller's next call may come to another process, which would not have the content.
    const canKeep = (yield* Caller).lifetime === "resident" && !ledger.byHost
    const retry = remarks && { retry: { kept: canKeep ? worthKeeping(content) : undefined } }
    return { _tag: "Refuse", problems: new Map([[0, thrown]]), total: 1, ...retry } satisfies Plan
  }
  const change = yield* fromContent(file, view, content)
  if (exists && !hostGuards && change.after.raw.equals(change.before.raw)) {
    const keptEndings = !change.after.bytes.equals(Buffer.from(content))
    return { _tag: "NoOp", path, remarks: [], keptEndings } satisfies Plan
  }
  return yield* toWrite({
    kind: "write",
    path,
    changes: [ledger.byHost ? { ...change, view: ledger.host.afterWrite(view, change.after) } : change],
    remarks,
    // A refusal's rows may have shown the agent the last outside change, and the host's guard has yet to hear of it.
    tellsHost: hostGuards && exists && !target.view.unread,
  })
})

const MAX_LISTED_PROBLEMS = 10

/** The code and the explanation with which a call of `total` edits is refused. */
export const explainRefusal = ({
  problems,
  total,
}: Extract<Plan, { _tag: "Refuse" }>): { code: EditCode; explanation: string } => {
  const all = [...problems].sort(([a], [b]) => a - b)
  if (total === 1) return { code: all[0]![1].code, explanation: `${all[0]![1].message} Nothing was written.` }
  const lines = [
    `Nothing was written: ${all.length} of ${total} edits cannot be made. Fix them and send all ${total} again.`,
    ...all.slice(0, MAX_LISTED_PROBLEMS).map(([place, { code, message }]) => `Edit ${place + 1}: [${code}] ${message}`),
    ...(all.length > MAX_LISTED_PROBLEMS ? [`And ${all.length - MAX_LISTED_PROBLEMS} more.`] : []),
  ]
  return { code: "E_BATCH_ABORT", explanation: lines.join("\n") }
}
