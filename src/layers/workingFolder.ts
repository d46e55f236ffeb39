/** A working folder apart from the workspace, such as a worktree, has a history of its own. Edits there are noted in it. */
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { Caller } from "../ports/Caller.ts"
import { ChangeTracker } from "../ports/ChangeTracker.ts"

const inWorkingFolder = <A, E, R>(effect: Effect.Effect<A, E, R>) =>
  Effect.updateService(effect, Caller, (caller) => ({ ...caller, root: caller.workingFolder ?? caller.root }))

export const trackingWorkingFolder: Layer.Layer<ChangeTracker, never, ChangeTracker> = Layer.effect(
  ChangeTracker,
  Effect.map(ChangeTracker, (tracker) =>
    ChangeTracker.of({
      ...tracker,
      recover: inWorkingFolder(tracker.recover),
      writing: (writes, write) =>
        Effect.flatMap(Caller, (caller) =>
          inWorkingFolder(tracker.writing(writes, Effect.provideService(write, Caller, caller))),
        ),
    }),
  ),
)
