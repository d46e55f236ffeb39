/** Whether an agent has seen a file as it is now. The ledger knows, where there is one. */
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import type { Owner } from "./Caller.ts"
import type { Files } from "./Files.ts"

export interface SightsService {
  /** Whether the file has changes that the agent was not shown. Undefined if that is not known. */
  readonly hasUnseenChanges: (owner: Owner, path: string) => Effect.Effect<boolean | undefined, never, Files>
}

export const Sights = Context.Reference<SightsService>("dsh-belay/ports/Sights", {
  defaultValue: () => ({ hasUnseenChanges: () => Effect.undefined }),
})
