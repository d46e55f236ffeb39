import type { Roots } from "./roots.ts"

/** Each lifts one guard. */
export const ALLOWANCES = ["secrets", "client-config", "any-mode"] as const

export type Allowance = (typeof ALLOWANCES)[number]

export interface ConnectionOptions {
  /** Without them, the client is asked. */
  readonly roots: Roots | undefined
  /** The user's word that every call comes from one conversation, and its name. */
  readonly agent: string | undefined
  readonly allow: ReadonlyArray<Allowance>
  /** Whether to offer only the tools that change nothing. */
  readonly readOnly: boolean
  /** Whether a hook adds the conversation to the arguments. Without one, only the model could have put it there. */
  readonly isHooked: boolean
}
