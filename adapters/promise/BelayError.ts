import type { Refusal } from "../../src/ports/Refusal.ts"

/** What the Promise API rejects with. The message names the cause and the next step. */
export class BelayError extends Error {
  override readonly name = "BelayError"
  readonly code: Refusal["code"]

  constructor({ code, message }: Refusal, options?: ErrorOptions) {
    super(message, options)
    this.code = code
  }
}

export const isRefusal = (error: unknown): error is Refusal =>
  String((error as Partial<Refusal> | undefined)?.code).startsWith("E_")
