/** Runs effects as promises, on one runtime that closes only once they have ended. */
import type * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as ManagedRuntime from "effect/ManagedRuntime"
import * as References from "effect/References"
import type { Refusal } from "../../src/ports/Refusal.ts"
import type { SettingsOptions } from "../../src/settings/Settings.ts"
import { layer, type Services } from "../../src/layers/index.ts"
import { untraced } from "../../src/layers/untraced.ts"
import { BelayError, isRefusal } from "./BelayError.ts"

export type Run = <A>(effect: Effect.Effect<A, Refusal, Services>, signal?: AbortSignal) => Promise<A>

export const makeRunner = (options: SettingsOptions): { run: Run; close: () => Promise<void> } => {
  // Stdout is the host's.
  const runtime = ManagedRuntime.make(
    Layer.provideMerge(layer(options), [Layer.succeed(References.LogToStderr, true), untraced]),
  )
  const running = new Set<Promise<unknown>>()
  let closing: Promise<void> | undefined

  const run: Run = async (effect, signal) => {
    if (closing) throw new BelayError({ code: "E_CLOSED", message: "This Belay is closed. Call createBelay again." })
    signal?.throwIfAborted()
    const result = runtime.runPromise(effect, { signal })
    running.add(result)
    try {
      return await result
    } catch (cause) {
      signal?.throwIfAborted()
      throw isRefusal(cause) ? new BelayError(cause, { cause }) : cause
    } finally {
      running.delete(result)
    }
  }

  return { run, close: () => (closing ??= Promise.allSettled(running).then(() => runtime.dispose())) }
}
