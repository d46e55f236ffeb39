import * as Schema from "effect/Schema"

const REASONS = {
  Newer: "was written by a newer Belay and is left as it is. Upgrade Belay.",
  Damaged: "is damaged.",
  BadQuery: "refused a query, and is left as it is. The fault is in the query.",
  Locked: "is locked by another process. Try again.",
  WrongNode: "cannot be used on this Node.",
  Unusable: "cannot be used. Check its permissions and the free space, or set BELAY_HOME to a writable folder.",
} as const

/** How every store fails. */
export class StoreError extends Schema.TaggedError<StoreError>()("StoreError", {
  reason: Schema.Literals(Object.keys(REASONS) as Array<keyof typeof REASONS>),
  file: Schema.String,
  detail: Schema.String,
}) {
  readonly code = "E_STORE"
  override get message(): string {
    return `The store ${this.file} ${REASONS[this.reason]} (${this.detail})`
  }
}
