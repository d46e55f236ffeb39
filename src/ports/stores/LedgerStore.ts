/** Keeps ledgers between processes. It may forget one whole, whose anchors are then refused, but never gives a damaged one. */
import * as Context from "effect/Context"
import type * as Effect from "effect/Effect"
import type { Owner } from "../Caller.ts"
import type { StoreError } from "./StoreError.ts"

/** What an agent knows of one version of a file. The last three fields are those of a view's `Marks`. */
export interface StoredView {
  readonly key: string
  readonly digest: string
  readonly encoding: string | undefined
  readonly cells: Int32Array
  readonly gone: Map<number, number>
  shownIndentation: Map<number, number>
}

interface LedgerHead {
  readonly salt: number
  /** Changes with each save, so that another process can tell that its copy is behind. */
  readonly revision: string
  readonly withdrawn: Iterable<number>
}

export interface StoredLedger extends LedgerHead {
  /** Every anchor that the agent was given, in batches. */
  readonly anchors: ReadonlyArray<Iterable<number>>
  /** The keys of the files of which it has a view. */
  readonly files: ReadonlyArray<string>
}

export interface LedgerChange extends LedgerHead {
  /** Every anchor that the agent was ever given. A store that has lost the agent meanwhile saves these instead. */
  readonly allAnchors?: (() => ReadonlyArray<number>) | undefined
  /** Whether everything that was stored for the agent goes first. */
  readonly isNew?: boolean
  readonly family: string | undefined
  readonly time: number
  /** Added to those that are stored. */
  readonly anchors: ReadonlyArray<number>
  /** With a `span`, the view differs from the stored one only in those cells. */
  readonly views: ReadonlyArray<{
    readonly view: StoredView
    readonly span?: { readonly start: number; readonly end: number } | undefined
  }>
}

export interface Baseline {
  readonly digest: string
  readonly raw: Buffer
}

type Stored<A> = Effect.Effect<A, StoreError>

export interface LedgerStoreService {
  readonly load: (owner: Owner) => Stored<StoredLedger | undefined>
  /** The ledger and all of its views as they were at one moment, for a fork to inherit. */
  readonly loadWithViews: (owner: Owner) => Stored<(StoredLedger & { views: Array<StoredView> }) | undefined>
  readonly revision: (owner: Owner) => Stored<string | undefined>
  readonly view: (owner: Owner, key: string) => Stored<StoredView | undefined>
  /**
   * The anchors of a family's agents, the last to be saved first. It stops before an agent if it already has more than
   * `limit` gives for the time of that agent's last save.
   */
  readonly familyAnchors: (
    root: string,
    family: string,
    limit: (time: number) => number,
  ) => Stored<ReadonlyArray<Iterable<number>>>
  /** All or nothing. */
  readonly save: (owner: Owner, change: LedgerChange) => Stored<void>
  /** Adds to a stored ledger, and leaves its revision as it is. */
  readonly addAnchors: (owner: Owner, anchors: ReadonlyArray<number>) => Stored<void>
  /** The bytes that a view was made from. Only the latest `baseline_max_bytes` of them are kept. */
  readonly baseline: (root: string, digest: string) => Stored<Buffer | undefined>
  readonly saveBaselines: (root: string, baselines: ReadonlyArray<Baseline>) => Stored<void>
  readonly checkWritable: (root: string) => Stored<void>
}

export class LedgerStore extends Context.Service<LedgerStore, LedgerStoreService>()("dsh-belay/ports/LedgerStore") {}
