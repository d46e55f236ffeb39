import type { PreStep } from "./types.ts"

/**
 * Whether the model will get what is added to this step. An empty first step ends the turn with no request, and a step
 * that was stopped makes none either.
 */
export const makesRequest = (
  decision: PreStep,
  step: number,
  signal: AbortSignal,
): decision is Extract<PreStep, { kind: "enter" }> =>
  decision.kind === "enter" && !(step === 1 && decision.messages.length === 0) && !signal.aborted
