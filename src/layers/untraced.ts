import * as Layer from "effect/Layer"
import * as References from "effect/References"

/** For a runtime that Belay makes itself. No tracer can be attached to it, and spans cost a twentieth of a read. */
export const untraced: Layer.Layer<never> = Layer.succeed(References.TracerEnabled, false)
