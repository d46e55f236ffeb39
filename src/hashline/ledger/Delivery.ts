/**
 * How one call's rows get from a service to whoever asked. A line is given its anchor when its row is made, but counts
 * as shown only once the row is recorded. Both happen while the call holds its agent's lock, on the version of the file
 * that the rows came from. So no other call of the agent comes between them, and a change on disk meanwhile is one that
 * the next call finds.
 */
import * as Effect from "effect/Effect"
import { Caller } from "../../ports/Caller.ts"
import type { Lines, RowBlock } from "../anchors/rows.ts"
import type { AgentLedger } from "./AgentLedger.ts"
import { anchorIn, type View } from "./View.ts"

/** What stands in the text of a result. */
export interface Shown {
  readonly rows: ReadonlyArray<RowBlock>
  /** The lines beside the rows. They are remembered, to be recognised if they come back as a file's text. */
  readonly notices: ReadonlyArray<string>
}

/** Gets a service's result before the call ends, and passes to `record` what of it the model is shown. */
export type Deliver<Data> = (data: Data, record: (shown: Shown) => void) => void

/** With no `deliver`, no model sees the result: the call is the host's own. */
export const forRecipient = <A, E, R>(deliver: object | undefined, call: Effect.Effect<A, E, R>) =>
  deliver ? call : Effect.updateService(call, Caller, (caller) => ({ ...caller, byHost: true, context: undefined }))

export class Delivery {
  readonly #ledger: AgentLedger
  /** By file. `taken` has one more than each new anchor, so that a line in two blocks has the same one in both. */
  readonly #files = new Map<string, { readonly view: View; taken?: Int32Array }>()
  readonly #blocks: Array<RowBlock> = []

  constructor(ledger: AgentLedger) {
    this.#ledger = ledger
  }

  /** These lines of `view` with their anchors. The view stays as it is. */
  rowsOf(view: View, { start, count, text, page }: Lines): RowBlock {
    const { key, cells } = view
    const file = this.#files.get(key) ?? { view }
    const anchors = new Int32Array(count)
    let lastNew = -1
    for (let index = 0; index < count; index++) {
      anchors[index] = anchorIn(cells[start + index]!)
      if (anchors[index]! < 0) lastNew = index
    }
    for (let index = 0, from = 0; index <= lastNew; index++) {
      const to = index + 1 < count ? text.indexOf("\n", from) : text.length
      if (anchors[index]! < 0) {
        const taken = (file.taken ??= new Int32Array(cells.length))
        anchors[index] = (taken[start + index] ||= this.#ledger.pool.take(text, from, to) + 1) - 1
      }
      from = to + 1
    }
    const block = { key, start, count, text, page, anchors }
    this.#files.set(key, file)
    this.#blocks.push(block)
    return block
  }

  /** Hands `data` over, and gives it back. A caller with no `deliver` has every row in it. */
  send<Data>(data: Data, deliver: Deliver<Data> | undefined): Data {
    const record = ({ rows, notices }: Shown): void => {
      for (const block of rows) this.#ledger.record(this.#files.get(block.key)!.view, block)
      for (const notice of notices) this.#ledger.tell(notice)
    }
    if (deliver) deliver(data, record)
    else record({ rows: this.#blocks, notices: [] })
    return data
  }
}
