/** What the host and the thread that writes a large Point say to each other. */
import type { StoreError } from "../../../ports/stores/StoreError.ts"
import type { Appending, EventRow } from "./pointRows.ts"

/** Events in order, and then the word to write. An entry with no `type` is more of the body before it. */
export type ToWriter =
  | ReadonlyArray<Partial<EventRow> & Pick<EventRow, "body">>
  | (Omit<Appending, "events"> & { readonly file: string })

export type FromWriter = "ready" | { readonly added: boolean } | Pick<StoreError, "reason" | "file" | "detail">
