/** The thread that writes one large Point, with a connection of its own, and then ends. */
import * as Effect from "effect/Effect"
import { parentPort } from "node:worker_threads"
import { appendPoint, makePointsPool } from "./pointRows.ts"
import type { FromWriter, ToWriter } from "./writerProtocol.ts"

const host = parentPort!
const events: Array<{ type: string; body: string }> = []

const reply = (message: FromWriter): void => host.postMessage(message)

host.on("message", async (message: ToWriter) => {
  if (!("file" in message)) {
    for (const { type, body } of message) {
      if (type === undefined) events.at(-1)!.body += body
      else events.push({ type, body })
    }
    return
  }
  const outcome = makePointsPool(() => message.file).pipe(
    Effect.flatMap(({ write }) => write("", (sql) => appendPoint(sql, { ...message, events }))),
    Effect.scoped,
    Effect.match({
      onSuccess: (added) => ({ added }),
      onFailure: ({ reason, file, detail }) => ({ reason, file, detail }),
    }),
  )
  reply(await Effect.runPromise(outcome))
  host.close()
})

reply("ready")
