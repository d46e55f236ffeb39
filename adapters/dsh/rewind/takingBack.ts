/** Previews and applies a rewind for a session: under its sandbox, and only while nobody works whose changes would go. */
import * as Effect from "effect/Effect"
import { Rewind, type RewindService } from "../../../src/rewind/Rewind.ts"
import type { RewindPreview, RewindResult, RewindTarget } from "../../../src/rewind/types.ts"
import type { SessionLog } from "../host/index.ts"
import type { CallServices, Plugin } from "../Plugin.ts"
import { policyOf } from "../sandbox.ts"
import { type Obstacle, OBSTACLES } from "./protocol.ts"
import type { Recordings } from "./recordings.ts"

export interface TakingBack {
  /** Asks the service once the session's snapshots are up to date. */
  readonly ask: <A, E>(
    session: SessionLog,
    question: (rewind: RewindService) => Effect.Effect<A, E, CallServices>,
  ) => Promise<A>
  readonly preview: (session: SessionLog, target: RewindTarget) => Promise<RewindPreview>
  readonly apply: (session: SessionLog, target: RewindTarget, fingerprint: string) => Promise<RewindResult>
}

const refusal = (code: Obstacle): Error => Object.assign(new Error(OBSTACLES[code]), { code })

/** A Point's files may take back the work of other sessions of its conversation, and those must have stopped too. */
const previewOfStopped = Effect.fnUntraced(function* (rewind: RewindService, target: RewindTarget) {
  const preview = yield* rewind.preview(target)
  const running = (yield* rewind.turns({ allSessions: true })).filter(({ state }) => state === "running")
  return running.some(({ id }) => preview.turns.includes(id)) ? yield* Effect.fail(refusal("E_RUNNING")) : preview
})

export const makeTakingBack = ({ ctx }: Plugin, recordings: Recordings): TakingBack => {
  const ask: TakingBack["ask"] = async (session, question) => {
    await (
      await recordings.of(session)
    ).settled
    return recordings.runFor(session)(Rewind.use(question))
  }

  const requireAllowed = (session: SessionLog): void => {
    if (policyOf(ctx, session)?.mode === "read-only") throw refusal("E_READ_ONLY")
    if (recordings.isAtWork(session.id)) throw refusal("E_RUNNING")
  }

  /** A prompt that arrives meanwhile waits. A session that is only stored has no agent to hold. */
  const holdingAgent = <A>(session: SessionLog, job: () => Promise<A>): Promise<A> => {
    const agent = ctx.get("agents")?.get(session.id)
    try {
      return agent ? agent.runMaintenance(job) : job()
    } catch {
      throw refusal("E_RUNNING")
    }
  }

  return {
    ask,
    preview: async (session, target) => {
      requireAllowed(session)
      return ask(session, (rewind) => previewOfStopped(rewind, target))
    },
    apply: async (session, target, fingerprint) => {
      const recording = await recordings.of(session)
      const applying = Rewind.use((rewind) =>
        Effect.andThen(previewOfStopped(rewind, target), rewind.apply(target, { fingerprint })),
      )
      requireAllowed(session)
      return holdingAgent(session, () => recording.enqueue(() => recordings.runFor(session)(applying)))
    },
  }
}
