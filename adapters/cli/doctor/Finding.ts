/** One line of `belay doctor`. A problem's message says what to do about it. */
export interface Finding {
  readonly status: "ok" | "note" | "problem"
  readonly check: "node" | "locks" | "home" | "settings" | "store" | "dsh" | "client"
  readonly message: string
}
