import * as Effect from "effect/Effect"
import * as ManagedRuntime from "effect/ManagedRuntime"
import { Outlines } from "../../src/layers/standalone.ts"

export const openOutlines = () => {
  const runtime = ManagedRuntime.make(Outlines.layer)
  const ask = (question) => (path, text) =>
    runtime.runPromise(Effect.flatMap(Outlines, (outlines) => outlines[question](path, text)))
  return {
    definitions: ask("definitions"),
    overview: ask("overview"),
    faults: ask("faults"),
    close: () => runtime.dispose(),
  }
}
