/** The contents that one rewind works with: those in the store, and those that its merges make. */
import * as Effect from "effect/Effect"
import type { Entry, Step } from "../../ports/stores/SnapshotStore.ts"
import type { StoreError } from "../../ports/stores/StoreError.ts"
import { digestOf } from "../../text/Document.ts"
import { hasContent, isWithheld, joinSteps, sameContent } from "../entries.ts"
import type { History } from "../record/History.ts"
import type { ConflictReason } from "../types.ts"
import { mergeBytes } from "./merge.ts"

export class Contents {
  readonly merged = new Map<string, Buffer>()
  readonly #history: History

  constructor(history: History) {
    this.#history = history
  }

  of(entry: Entry | null): Effect.Effect<Buffer | undefined, StoreError> {
    if (!entry || !hasContent(entry)) return Effect.undefined
    const made = this.merged.get(entry.id)
    return made ? Effect.succeed(made) : this.#history.store.content(this.#history.root, entry.id)
  }
}

type Outcome = Entry | null | ConflictReason

const withoutStep = Effect.fnUntraced(function* (
  contents: Contents,
  now: Entry | null,
  { before, after }: Step,
): Effect.fn.Return<Outcome, StoreError> {
  if (now?.kind !== "file" || before?.kind !== "file" || after?.kind !== "file") {
    return sameContent(now, after) ? before : sameContent(now, before) ? now : "changed"
  }
  const mode = now.mode === after.mode ? before.mode : now.mode
  if (now.id === after.id) return { ...before, mode }
  if (now.id === before.id || before.id === after.id) return { ...now, mode }
  const [current, from, to] = [yield* contents.of(now), yield* contents.of(after), yield* contents.of(before)]
  if (!current || !from || !to) return "lost"
  const bytes = yield* mergeBytes(current, from, to)
  if (!bytes) return "changed"
  const id = digestOf(bytes)
  contents.merged.set(id, bytes)
  return { kind: "file", id, mode }
})

/** What a path that is `now` would be without these steps, or why that cannot be had. */
export const withoutSteps = Effect.fnUntraced(function* (
  contents: Contents,
  now: Entry | null,
  steps: ReadonlyArray<Step>,
): Effect.fn.Return<Outcome, StoreError> {
  const joined = joinSteps(steps)
  if (joined.length === 0) return now
  const withheld = [now, ...joined.flatMap(({ before, after }) => [before, after])].find(isWithheld)
  if (withheld) return withheld.kind as ConflictReason
  let result: Outcome = now
  for (const step of joined.toReversed()) {
    result = yield* withoutStep(contents, result, step)
    if (typeof result === "string") break
  }
  return result
})
