import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Option from "effect/Option"

/** The service that the caller has provided, if any, and otherwise the one that `usual` builds. */
export const unlessSupplied = <I, S, E, R>(
  service: Context.Key<I, S>,
  usual: Layer.Layer<NoInfer<I>, E, R>,
  ignored?: ReadonlySet<unknown>,
): Layer.Layer<I, E, R> =>
  Layer.unwrap(
    Effect.map(Effect.serviceOption(service), (supplied) =>
      Option.isSome(supplied) && !ignored?.has(supplied.value) ? Layer.succeed(service, supplied.value) : usual,
    ),
  )

/** The services that were built by this Belay and by any that is provided round it. */
const Built = Context.Reference("dsh-belay/layers/Built", { defaultValue: (): Set<unknown> | undefined => undefined })

/** Goes under each whole Belay, for `swappable` to note its services in. */
export const trackBuilt = Layer.effect(
  Built,
  Effect.map(Built, (outer) => new Set(outer)),
)

/**
 * `unlessSupplied` for a part of a whole Belay. What an enclosing Belay built does not count as supplied. Otherwise
 * `layerMemory()`, inside a program that already runs on `layer()`, would take over its stores and write to disk.
 */
export const swappable = <I, S, E, R>(
  service: Context.Key<I, S>,
  usual: Layer.Layer<NoInfer<I>, E, R>,
): Layer.Layer<I, E, R> =>
  Layer.unwrap(
    Effect.map(Built, (built) => {
      const noted = Layer.tap(usual, (context) => Effect.sync(() => built?.add(Context.get(context, service))))
      return unlessSupplied(service, noted, built)
    }),
  )
