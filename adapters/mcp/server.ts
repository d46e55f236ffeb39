/** Belay as an MCP server on stdio. One process is one connection. */
import * as NodeStdio from "@effect/platform-node/NodeStdio"
import * as McpProtocol from "effect/ai/McpProtocol"
import * as McpServer from "effect/ai/McpServer"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as References from "effect/References"
import * as Scope from "effect/Scope"
import manifest from "../../package.json" with { type: "json" }
import { untraced } from "../../src/layers/untraced.ts"
import { GUIDANCE } from "../../src/tools/render/guidance.ts"
import type { ConnectionOptions } from "./options.ts"

/** Room for the largest file that can be edited, escaped as JSON. */
const MAX_MESSAGE_BYTES = 256 * 1024 * 1024

/** The tools load on the first request for them, so that `initialize` is answered without waiting for that. */
const registerTools = Effect.fnUntraced(function* (options: ConnectionOptions) {
  const server = yield* McpServer.McpServer
  const connection = yield* Effect.promise(() => import("./connection.ts")).pipe(
    Effect.flatMap(({ connect }) => connect(server, options)),
    Scope.provide(yield* Effect.scope),
    Effect.orDie,
    // A request that is cancelled meanwhile must not leave its interruption as the cached result.
    Effect.cached,
    Effect.map(Effect.uninterruptible),
  )
  yield* McpServer.registerToolSource({
    list: Effect.flatMap(connection, ({ list }) => list),
    call: (name, args) => Effect.flatMap(connection, ({ call }) => call(name, args)),
  })
})

/** Ends when stdin does. */
export const serve = (options: ConnectionOptions): Effect.Effect<void, unknown> =>
  McpServer.runStdio({
    name: "belay",
    version: manifest.version,
    // It tells the model to edit with tools that a read-only server lacks.
    ...(!options.readOnly && { instructions: GUIDANCE }),
    protocols: [
      McpProtocol.v2026_07_28,
      McpProtocol.v2025_11_25,
      McpProtocol.v2025_06_18,
      McpProtocol.v2025_03_26,
      McpProtocol.v2024_11_05,
    ],
    registrations: Layer.effectDiscard(registerTools(options)),
    maxBufferSize: MAX_MESSAGE_BYTES,
  }).pipe(
    Effect.provide(Layer.merge(McpServer.McpServer.layer, NodeStdio.layer)),
    Effect.provideService(References.LogToStderr, true),
    Effect.provide(untraced),
    Effect.withTracerEnabled(false),
  )
