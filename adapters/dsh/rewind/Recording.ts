/**
 * The turns of one session in one folder. A turn lasts until the session and all its subagents have stopped, or until
 * the next prompt. Snapshots are taken one after another, behind the agent's back: a caller waits only if it chooses to.
 */
import * as Effect from "effect/Effect"
import { Rewind } from "../../../src/rewind/Rewind.ts"
import type { CallServices } from "../Plugin.ts"

export type RunInFolder = <A, E>(effect: Effect.Effect<A, E, CallServices>) => Promise<A>

export class Recording {
  /** The sessions that are in the middle of a turn. */
  readonly #working = new Set<string>()
  /** The running tools that may write. */
  readonly #writers = new Set<object>()
  readonly #run: RunInFolder
  readonly #report: (problem: unknown) => void
  #last: Promise<unknown> = Promise.resolve()
  #isClosed = false

  /** `report` is told why a snapshot could not be taken, or `undefined` when one could. */
  constructor(run: RunInFolder, report: (problem: unknown) => void) {
    this.#run = run
    this.#report = report
  }

  get isAtWork(): boolean {
    return this.#working.size > 0
  }

  /** Resolves once all that was asked for so far is done. It never rejects. */
  get settled(): Promise<unknown> {
    return this.#last
  }

  /** Runs `job` after all earlier ones, and before any later one. */
  enqueue<A>(job: () => Promise<A>): Promise<A> {
    const done = this.#last.then(job)
    this.#last = done.catch(() => {})
    return done
  }

  /** Takes no more snapshots, though a tool may still be running. Resolves once those under way are done. */
  close(): Promise<unknown> {
    this.#isClosed = true
    return this.#last
  }

  #record<A>(step: Effect.Effect<A, never, CallServices>, then?: (value: A) => unknown): void {
    if (!this.#isClosed) this.enqueue(() => this.#run(step).then(then)).catch(this.#report)
  }

  #end(): void {
    this.#record(
      Rewind.use(({ endTurn }) => endTurn),
      (problem) => problem && this.#report(problem),
    )
  }

  #announce(moment: "beforeTool" | "afterTool"): void {
    this.#record(Rewind.use((rewind) => rewind[moment]))
  }

  /** A prompt always starts a turn. Any other session that sets to work joins the open one. */
  start(session: string, label: string, isPrompt: boolean): void {
    const wasAtWork = this.isAtWork
    this.#working.add(session)
    if (wasAtWork && !isPrompt) return
    // Its first snapshot ends a turn that is still open.
    this.#record(
      Rewind.use(({ beginTurn }) => beginTurn(label, { reportsTools: true })),
      ({ ready }) => void this.#run(ready).then(this.#report, () => {}),
    )
    // A background subagent's command runs on into the new turn.
    if (this.#writers.size > 0) this.#announce("beforeTool")
  }

  stop(session: string): void {
    if (this.#working.delete(session) && !this.isAtWork) this.#end()
  }

  /** Tools that overlap share one snapshot before them and one after. */
  toolStarts(call: object): void {
    if (this.#writers.size === 0) this.#announce("beforeTool")
    this.#writers.add(call)
  }

  toolStops(call: object): void {
    if (this.#writers.delete(call) && this.#writers.size === 0) this.#announce("afterTool")
  }
}
