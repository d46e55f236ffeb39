/** Has a thread write a large Point. SQLite's calls are synchronous, and the commit alone would hold up the host. */
import * as Effect from "effect/Effect"
import { Worker } from "node:worker_threads"
import { describeCause } from "../../../ports/Refusal.ts"
import type { NewPoint } from "../../../ports/stores/PointStore.ts"
import { StoreError } from "../../../ports/stores/StoreError.ts"
import { piecesAt } from "../../../text/largeJson.ts"
import type { Pace } from "../../../walk/pace.ts"
import type { FromWriter, ToWriter } from "./writerProtocol.ts"

/** The build puts `pointWriter.mjs` beside every bundle. */
const PROGRAM = new URL(import.meta.url.endsWith(".ts") ? "./writer.ts" : "./pointWriter.mjs", import.meta.url)

const MESSAGE_CHARS = 256 * 1024

/** Gives the thread's next message, or why it will send none. */
const listenTo = (worker: Worker): Effect.Effect<FromWriter | Error> => {
  const ended = new Promise<Error>((resolve) => {
    worker.on("error", resolve).on("exit", () => resolve(new Error("its writer ended early")))
  })
  return Effect.promise(() => Promise.race([new Promise<FromWriter>((heard) => worker.once("message", heard)), ended]))
}

/** Says whether the Point was added. `undefined`, with nothing written, where no thread can be started. */
export const appendInThread = Effect.fnUntraced(function* (
  order: Extract<ToWriter, { file: string }>,
  { events, bodies }: NewPoint,
  pace: Pace,
) {
  yield* pace
  const starting = Effect.try(() => new Worker(PROGRAM, { execArgv: ["--no-warnings"] }))
  const worker = yield* Effect.acquireRelease(
    Effect.orElseSucceed(starting, () => undefined),
    (started) => Effect.promise(async () => started?.terminate()),
  )
  const nextMessage = worker && listenTo(worker)
  if (!nextMessage || (yield* nextMessage) !== "ready") return undefined

  const send = (message: ToWriter): void => worker.postMessage(message)
  let [batch, chars] = [[] as Array<{ type?: string; body: string }>, 0]
  for (const [place, { type }] of events.entries()) {
    for (const [index, body] of piecesAt(bodies, place).entries()) {
      batch.push(index === 0 ? { type, body } : { body })
      if ((chars += body.length) < MESSAGE_CHARS) continue
      send(batch)
      ;[batch, chars] = [[], 0]
      yield* pace
    }
  }
  send(batch)
  // Once the thread is told to write, only its answer says whether the Point is there.
  const answer = yield* Effect.uninterruptible(Effect.suspend(() => (send(order), nextMessage)))
  if (typeof answer === "string" || answer instanceof Error) {
    return yield* new StoreError({ reason: "Unusable", file: order.file, detail: describeCause(answer) })
  }
  return "added" in answer ? answer.added : yield* new StoreError(answer)
}, Effect.scoped)
