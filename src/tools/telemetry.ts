/** What a tool call shows to a program's tracer, metrics and logger. Arguments and results stay out: they hold users' text. */
import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import * as Metric from "effect/Metric"
import * as References from "effect/References"
import { describeCause, type Refusal } from "../ports/Refusal.ts"

const calls = Metric.counter("belay_tool_calls", { description: "Tool calls, by tool", incremental: true })
const refusals = Metric.counter("belay_refusals", { description: "Refused calls, by tool and code", incremental: true })

/** Logs a bug as an error, and gives the refusal that the model gets for it. */
export const reportDefect = (tool: string, defect: unknown): Effect.Effect<never, Refusal> => {
  const message = `${tool} failed inside Belay: ${describeCause(defect)}.`
  return Effect.logError(message, Cause.die(defect)).pipe(
    // Effect's default is stdout, which belongs to the host.
    Effect.provideService(References.LogToStderr, true),
    Effect.andThen(Effect.fail({ code: "E_INTERNAL", message: `${message} Try again.` } as const)),
  )
}

/** Gives a call of `tool` its span, counts it, and turns a defect into a refusal. */
export const instrumented = (tool: string) => {
  const countCall = Metric.update(Metric.withAttributes(calls, { tool }), 1)
  const countRefusal = ({ code }: Refusal): Effect.Effect<void> =>
    Effect.andThen(
      Effect.annotateCurrentSpan("code", code),
      Metric.update(Metric.withAttributes(refusals, { tool, code }), 1),
    )
  return <A, R>(call: Effect.Effect<A, Refusal, R>): Effect.Effect<A, Refusal, R> =>
    Effect.andThen(countCall, call).pipe(
      Effect.catchDefect((defect) => reportDefect(tool, defect)),
      Effect.tapError(countRefusal),
      Effect.withSpan(`Tool.${tool}`, {}, { captureStackTrace: false }),
    )
}
