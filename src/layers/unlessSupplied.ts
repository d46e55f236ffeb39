import type * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Option from "effect/Option"

/** The service that the caller has provided, if any, and otherwise the one that `usual` builds. */
export const unlessSupplied = <I, S, E, R>(
  service: Context.Key<I, S>,
  usual: Layer.Layer<NoInfer<I>, E, R>,
): Layer.Layer<I, E, R> =>
  Layer.unwrap(
    Effect.map(Effect.serviceOption(service), (supplied) =>
      Option.isSome(supplied) ? Layer.succeed(service, supplied.value) : usual,
    ),
  )
