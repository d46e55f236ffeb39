/** One connection's tools, as MCP lists and calls them. */
import * as McpSchema from "effect/ai/McpSchema"
import type { McpServer } from "effect/ai/McpServer"
import * as Cause from "effect/Cause"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Queue from "effect/Queue"
import { randomUUID } from "node:crypto"
import { Caller, type CallerInfo } from "../../src/ports/Caller.ts"
import { Files } from "../../src/ports/Files.ts"
import * as NodeFiles from "../../src/platform/node/files/NodeFiles.ts"
import { standaloneHome } from "../../src/platform/node/locations.ts"
import { Settings } from "../../src/settings/Settings.ts"
import { type BelayTool, fileTools } from "../../src/tools/index.ts"
import { layer } from "../../src/layers/index.ts"
import { type Outcome, refused } from "../../src/tools/Tool.ts"
import { clientRoots, type Roots } from "./roots.ts"

export interface ConnectionOptions {
  /** Without them, the client is asked. */
  readonly roots: Roots | undefined
  /** Without it, the connection is a new agent. */
  readonly agent: string | undefined
}

const describe = ({ name, description, inputSchema, readOnly }: BelayTool): McpSchema.Tool =>
  new McpSchema.Tool({
    name,
    description,
    inputSchema: inputSchema as McpSchema.ToolJson,
    annotations: { readOnlyHint: readOnly, destructiveHint: !readOnly, idempotentHint: readOnly, openWorldHint: false },
  })

/** Text alone: a client that is given `structuredContent` may show the model that instead, at a higher cost. */
const toResult = ({ text, isError }: Outcome): McpSchema.CallToolResult =>
  new McpSchema.CallToolResult({ content: [{ type: "text", text }], isError })

/** Sends the newest progress for as long as the scope is open, if the request asked for it. */
const progressReporter = Effect.fnUntraced(function* (server: McpServer["Service"]) {
  const { requestMetadata } = yield* McpSchema.McpRequestContext
  const progressToken = requestMetadata?.progressToken
  if (typeof progressToken !== "string" && typeof progressToken !== "number") return undefined
  const notify = server.notifications["notifications/progress"]
  const updates = yield* Queue.sliding<{ progress: number; message: string }>(1)
  yield* Queue.take(updates).pipe(
    Effect.flatMap((update) => notify({ progressToken, ...update })),
    Effect.forever,
    Effect.forkScoped,
  )
  return (progress: number, message: string): void => void Queue.offerUnsafe(updates, { progress, message })
})

export const connect = Effect.fnUntraced(function* (
  server: McpServer["Service"],
  { roots: givenRoots, agent }: ConnectionOptions,
) {
  const services = yield* Layer.build(layer({ home: standaloneHome() }))
  const settings = Context.get(services, Settings)
  for (const problem of settings.problems) yield* Effect.logWarning(problem)
  const tools = fileTools(settings.values)
  // A client may reconnect in the middle of a conversation that still holds the anchors of its last connection.
  const identity =
    agent === undefined ? { agent: `mcp-${randomUUID()}`, family: "mcp", lifetime: "resident" as const } : { agent }
  // The agent keeps one ledger, and so its anchors, when the client's roots change.
  let firstRoot: string | undefined

  const call = Effect.fnUntraced(
    function* (tool: BelayTool, args: unknown) {
      const roots = givenRoots ?? (yield* clientRoots)
      if (roots instanceof McpSchema.InputRequired) return roots
      firstRoot ??= roots[0]
      // MCP does not name the model.
      const model = (yield* McpSchema.McpRequestContext).clientInfo?.name
      const caller: CallerInfo = {
        ...identity,
        root: firstRoot,
        model,
        maxResultBytes: 36_000,
        progress: yield* progressReporter(server),
      }
      const context = services.pipe(Context.add(Caller, caller), Context.add(Files, NodeFiles.make({ roots })))
      return toResult(yield* Effect.provideContext(tool.call(args), context))
    },
    Effect.catch((refusal) => Effect.succeed(toResult(refused(refusal)))),
    Effect.scoped,
  )

  return {
    tools: tools.map(describe),
    call: (name: string, args: unknown) => {
      const tool = tools.find((candidate) => candidate.name === name)
      return tool ? call(tool, args) : Effect.fail(new Cause.NoSuchElementError())
    },
  }
})
