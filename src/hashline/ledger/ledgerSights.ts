/** `Sights` from the stored ledgers, so that it also answers for an agent that has ended. */
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type { Owner } from "../../ports/Caller.ts"
import { Files } from "../../ports/Files.ts"
import { LedgerStore } from "../../ports/stores/LedgerStore.ts"
import { Sights } from "../../ports/Sights.ts"
import { digestOf } from "../../text/Document.ts"
import { Ledger, MAX_EDIT_BYTES } from "./Ledger.ts"
import { unseenChanges } from "./View.ts"

const make = Effect.gen(function* () {
  const ledger = yield* Ledger
  const store = yield* LedgerStore

  const hasUnseenChanges = Effect.fn("Sights.hasUnseenChanges")(
    function* (owner: Owner, path: string) {
      const files = yield* Files
      const file = yield* files.resolve(path)
      yield* ledger.flush
      const view = yield* store.view(owner, file.key)
      if (!view) return undefined
      return unseenChanges(view).length > 0 || view.digest !== digestOf(yield* files.read(file, MAX_EDIT_BYTES))
    },
    Effect.orElseSucceed(() => undefined),
  )

  return { hasUnseenChanges }
})

export const ledgerSights: Layer.Layer<never, never, Ledger | LedgerStore> = Layer.effect(Sights, make)
