/** A syntax check's verdict as the model is told it, with the row of the line at fault. */
import type { Delivery } from "../../ledger/Delivery.ts"
import type { View } from "../../ledger/View.ts"
import { type Excerpt, Excerpts } from "../excerpts.ts"
import type { Verdict } from "./syntaxCheck.ts"

/** A syntax error that a change added, or why the parser could not tell. */
export type SyntaxFinding =
  | { readonly message: string; readonly excerpts: ReadonlyArray<Excerpt> }
  | { readonly notChecked: string }

/** One that came after the result of its change. */
export interface LateFinding {
  readonly path: string
  readonly syntax: SyntaxFinding
}

export const syntaxFinding = (delivery: Delivery, view: View, verdict: Verdict): SyntaxFinding | undefined => {
  if (typeof verdict !== "object") return verdict && { notChecked: verdict }
  const end = Math.min(verdict.line, view.document.lineCount)
  return { message: verdict.message, excerpts: new Excerpts(delivery).around(view, [{ start: end - 1, end }], 0) }
}
