/** The life of a turn. Nothing here fails its caller: a turn that cannot be recorded says why, and the host goes on. */
import * as Cause from "effect/Cause"
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import { randomBytes } from "node:crypto"
import { setTimeout as sleep } from "node:timers/promises"
import { Caller } from "../../ports/Caller.ts"
import { describeCause } from "../../ports/Refusal.ts"
import type { StoredTurn } from "../../ports/stores/SnapshotStore.ts"
import { maskConversation } from "../../text/secrets/secrets.ts"
import type { TurnOptions } from "../types.ts"
import { HEARTBEAT_MS, type Recorder, type TurnUpdate } from "./Recorder.ts"

const LABEL_CHARS = 2000

export const newTurnId = (): string => randomBytes(6).toString("hex")

export interface BegunTurn {
  readonly id: string
  /** Waits for the turn's first snapshot. Gives the reason if there is none. */
  readonly ready: Effect.Effect<string | undefined>
}

/** Gives the message of whatever goes wrong, a defect included. */
const problemOf = <E, R>(effect: Effect.Effect<unknown, E, R>): Effect.Effect<string | undefined, never, R> =>
  Effect.catchCause(Effect.as(effect, undefined), (cause) =>
    Cause.hasInterruptsOnly(cause) ? Effect.interrupt : Effect.succeed(describeCause(Cause.squash(cause))),
  )

export const makeTurns = Effect.fnUntraced(function* (recorder: Recorder) {
  const { store, disk, settings, withSnapshot, turnOfCaller, unsavedEnds, tidy } = recorder
  const scope = yield* Effect.scope
  /** The turns that this process began and has not ended. */
  const running = new Map<
    string,
    { root: string; ready: BegunTurn["ready"]; heartbeat?: Fiber.Fiber<void> | undefined }
  >()

  const saveTurn = Effect.fnUntraced(function* (root: string, turn: StoredTurn, aliveAt?: number) {
    const now = aliveAt ?? (yield* Clock.currentTimeMillis)
    yield* store.save(root, { turns: new Map([[turn.id, turn]]), aliveAt: new Map([[turn.id, now]]) })
  })

  /** From now on the turn claims no change, though its last snapshot is still to be taken. */
  const letGo = Effect.fnUntraced(
    function* (root: string, id: string) {
      const turn = (yield* store.turns(root, "unfinished")).find((open) => open.id === id)
      if (turn) yield* saveTurn(root, { ...turn, process: null })
    },
    (effect) => Effect.ignoreCause(effect),
  )

  yield* Effect.addFinalizer(() =>
    Effect.forEach(running, ([id, { root, heartbeat }]) => (heartbeat ? letGo(root, id) : Effect.void), {
      discard: true,
    }),
  )

  /** Its timer keeps no process alive. It stops once the turn has ended, in whichever process. */
  const beat = Effect.fnUntraced(function* (root: string, id: string) {
    for (;;) {
      yield* Effect.promise((signal) => sleep(HEARTBEAT_MS / 2, undefined, { ref: false, signal }))
      const open = yield* Effect.orElseSucceed(store.turns(root, "unfinished"), () => undefined)
      if (open?.every((turn) => turn.id !== id)) return
      yield* Effect.ignoreCause(store.save(root, { aliveAt: new Map([[id, yield* Clock.currentTimeMillis]]) }))
    }
  })

  const forget = Effect.fnUntraced(function* (id: string) {
    const { heartbeat } = running.get(id) ?? {}
    running.delete(id)
    if (heartbeat) yield* Fiber.interrupt(heartbeat)
  })

  const begin = Effect.fnUntraced(function* (label: string, { reportsTools, detached }: TurnOptions) {
    const { root, agent, worksFor } = yield* Caller
    const id = newTurnId()
    let result: BegunTurn = { id, ready: Effect.undefined }
    const problem = yield* problemOf(
      Effect.gen(function* () {
        if (!settings.rewind) yield* recorder.workspace
        const unfinished = yield* store.turns(root, "unfinished")
        if (worksFor !== undefined) {
          const joined = (yield* turnOfCaller(unfinished))?.id ?? id
          result = { id: joined, ready: running.get(joined)?.ready ?? Effect.undefined }
          return
        }
        const now = yield* Clock.currentTimeMillis
        // A turn that the host never ended is closed by this one's snapshot.
        for (const old of unfinished.filter((turn) => turn.agent === agent && turn.state !== "applying")) {
          const isOurs = running.get(old.id)?.heartbeat !== undefined
          yield* running.get(old.id)?.ready ?? Effect.void
          yield* forget(old.id)
          if (isOurs) unsavedEnds.set(old.id, Infinity)
          else if (old.process === undefined) yield* saveTurn(root, { ...old, process: null }, old.aliveAt)
        }
        const turn: StoredTurn = {
          id,
          agent,
          label: maskConversation(label.slice(0, 2 * LABEL_CHARS)).slice(0, LABEL_CHARS),
          startedAt: now,
          since: yield* store.lastSeq(root),
          state: "starting",
          process: detached ? undefined : disk.process,
          reportsTools,
        }
        yield* saveTurn(root, turn)
        const giveUp = Effect.fnUntraced(function* (reason: string) {
          yield* forget(id)
          yield* Effect.ignoreCause(saveTurn(root, { ...turn, state: "ended", problem: reason }))
        })
        const heartbeat = detached ? undefined : yield* Effect.forkIn(beat(root, id), scope)
        const first = yield* problemOf(withSnapshot({ id, update: () => ({ state: "open" }) }, () => Effect.void)).pipe(
          Effect.tap((reason) => (reason === undefined ? Effect.void : giveUp(reason))),
          Effect.forkIn(scope),
        )
        result = { id, ready: Fiber.join(first) }
        running.set(id, { root, ready: result.ready, heartbeat })
      }),
    )
    return problem === undefined ? result : { id, ready: Effect.succeed(problem) }
  }, Effect.uninterruptible)

  /** The caller's open turn, once its first snapshot is taken. */
  const readyTurn = Effect.gen(function* () {
    const turn = settings.rewind ? yield* turnOfCaller() : undefined
    return turn && (yield* running.get(turn.id)?.ready ?? Effect.undefined) === undefined ? turn : undefined
  })

  const end = Effect.gen(function* () {
    const { root, agent } = yield* Caller
    const turn = yield* readyTurn
    if (turn?.agent !== agent) return
    const endedAt = yield* Clock.currentTimeMillis
    yield* withSnapshot({ id: turn.id, update: () => ({ state: "ended" }) }, tidy).pipe(
      Effect.onError(() =>
        Effect.andThen(
          Effect.sync(() => unsavedEnds.set(turn.id, endedAt)),
          letGo(root, turn.id),
        ),
      ),
      Effect.ensuring(forget(turn.id)),
    )
  }).pipe(problemOf)

  const countTool = (by: number) =>
    Effect.gen(function* () {
      const turn = yield* readyTurn
      const update: TurnUpdate = ({ runningTools = 0, state }) => ({
        runningTools: Math.max(0, runningTools + by),
        state: state === "starting" ? "open" : state,
      })
      if (turn) yield* withSnapshot({ id: turn.id, update }, () => Effect.void)
    }).pipe(problemOf, Effect.asVoid)

  return { begin, end, beforeTool: countTool(1), afterTool: countTool(-1) }
})
