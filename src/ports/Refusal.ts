/**
 * What every error that a caller can meet has in common. The model reads `[code] message`, so the message names the
 * cause and the next step.
 */
export interface Refusal {
  readonly code: `E_${string}`
  readonly message: string
}

export const describeCause = (cause: unknown): string => (cause instanceof Error ? cause.message : String(cause))
