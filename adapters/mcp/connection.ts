/** One connection's tools, as MCP lists and calls them. */
import * as McpSchema from "effect/ai/McpSchema"
import type { McpServer } from "effect/ai/McpServer"
import * as Cause from "effect/Cause"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Option from "effect/Option"
import * as Queue from "effect/Queue"
import * as Struct from "effect/Struct"
import { LRUCache } from "lru-cache"
import { randomUUID } from "node:crypto"
import { layer } from "../../src/layers/index.ts"
import { standaloneHome } from "../../src/platform/node/locations.ts"
import { Caller, type CallerInfo } from "../../src/ports/Caller.ts"
import { Files } from "../../src/ports/Files.ts"
import { describeCause } from "../../src/ports/Refusal.ts"
import { Settings } from "../../src/settings/Settings.ts"
import { argumentsIn, fileNamedBy } from "../../src/text/callArguments.ts"
import { nestedRules } from "../../src/tools/hosting/nestedRules.ts"
import { askingForReceipt, RECEIPT_BYTES, Receipts } from "../../src/tools/hosting/Receipts.ts"
import { type BelayTool, fileTools } from "../../src/tools/index.ts"
import { type Outcome, refused } from "../../src/tools/Tool.ts"
import { HOOK_ARGUMENT } from "../claude-code/names.ts"
import { TOOL_META, traitsOf } from "./clients.ts"
import { fromCodex, fromHook } from "./conversation.ts"
import type { ConnectionOptions } from "./options.ts"
import { clientRoots } from "./roots.ts"
import { workspaceAt } from "./workspace.ts"

const MAX_CONVERSATIONS = 500

const READ_ONLY_MODE = {
  code: "E_READ_ONLY",
  message: "This conversation is in a read-only or plan mode. Say what you would change instead.",
} as const

const describe = ({ name, description, inputSchema, readOnly }: BelayTool): McpSchema.Tool =>
  new McpSchema.Tool({
    name,
    description,
    inputSchema: inputSchema as McpSchema.ToolJson,
    annotations: { readOnlyHint: readOnly, destructiveHint: !readOnly, idempotentHint: readOnly, openWorldHint: false },
    _meta: TOOL_META,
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

export const connect = Effect.fnUntraced(function* (server: McpServer["Service"], options: ConnectionOptions) {
  const services = yield* Layer.build(layer({ home: standaloneHome() }))
  const settings = Context.get(services, Settings)
  for (const problem of settings.problems) yield* Effect.logWarning(problem)
  const tools = fileTools(settings.values).filter(({ readOnly }) => readOnly || !options.readOnly)
  // Calls that name no conversation share one agent. A client may reconnect in the middle of a conversation that still
  // holds the anchors of its last connection, hence the family.
  const shared = { agent: `mcp-${randomUUID()}`, family: "mcp", lifetime: "resident" } as const
  const receipts = new Receipts()
  const rulesGiven = new LRUCache<string, Set<string>>({ max: MAX_CONVERSATIONS })
  // The shared agent keeps one ledger, and so its anchors, when the client's roots change.
  let firstRoot: string | undefined

  const call = Effect.fnUntraced(
    function* (tool: BelayTool, sent: unknown) {
      const { clientInfo, requestMetadata } = yield* McpSchema.McpRequestContext
      const client = clientInfo?.name
      const { maxResultBytes, rulesFiles, ownArguments = [] } = traitsOf(client)
      const given = argumentsIn(sent, tool.name)
      const args = given ? Struct.omit(given, [HOOK_ARGUMENT, ...ownArguments]) : sent
      const conversation = options.isHooked ? fromHook(given?.[HOOK_ARGUMENT]) : fromCodex(requestMetadata)
      const readOnly = options.readOnly || (conversation.readOnly === true && !options.allow.includes("any-mode"))
      if (readOnly && !tool.readOnly) return toResult(refused(READ_ONLY_MODE))

      const roots = options.roots ?? (yield* clientRoots)
      if (roots instanceof McpSchema.InputRequired) return roots
      // A client's own roots already are where it works.
      const folder = conversation.folder ?? (options.roots ? process.cwd() : roots[0])
      const { root, filesFor } = yield* Effect.try({
        try: () => workspaceAt({ roots, folder, client, readOnly, allow: options.allow }),
        catch: (cause) =>
          ({ code: "E_IO", message: `The workspace could not be checked: ${describeCause(cause)}` }) as const,
      })
      firstRoot ??= root
      const context = Context.add(services, Files, filesFor(tool.name))

      const agent = conversation.agent ?? options.agent
      const stretch = `${agent} ${conversation.window}`
      const hasRules = rulesGiven.get(stretch) ?? new Set<string>()
      const [path] = tool.name === "read" && rulesFiles.length > 0 ? fileNamedBy(args) : []
      const rules = path ? yield* Effect.provideContext(nestedRules(path, rulesFiles, hasRules), context) : undefined
      const caller: CallerInfo = {
        // A fork has the rows of another conversation of the family, and must not be given their anchors for other lines.
        ...(agent === undefined ? shared : { agent, family: conversation.agent && shared.family }),
        root: conversation.agent ? root : firstRoot,
        worksFor: conversation.worksFor,
        model: conversation.model ?? client,
        maxResultBytes: maxResultBytes - RECEIPT_BYTES - Buffer.byteLength(rules?.text ?? ""),
        textOnly: true,
        progress: yield* progressReporter(server),
      }
      const calling = agent === undefined && !options.readOnly ? receipts.call(tool, args) : tool.call(args)
      const outcome = yield* Effect.provideContext(calling, Context.add(context, Caller, caller))
      if (!rules || outcome.isError) return toResult(outcome)
      rulesGiven.set(stretch, new Set([...hasRules, ...rules.keys]))
      return toResult({ ...outcome, text: outcome.text + rules.text })
    },
    Effect.catch((refusal) => Effect.succeed(toResult(refused(refusal)))),
    Effect.scoped,
  )

  return {
    list: Effect.map(Effect.serviceOption(McpSchema.McpRequestContext), (request) => {
      const { namesConversation } = traitsOf(Option.getOrUndefined(request)?.clientInfo?.name)
      const isNamed = namesConversation || options.isHooked || options.agent !== undefined
      return (isNamed ? tools : tools.map(askingForReceipt)).map(describe)
    }),
    call: (name: string, args: unknown) => {
      const tool = tools.find((candidate) => candidate.name === name)
      return tool ? call(tool, args) : Effect.fail(new Cause.NoSuchElementError())
    },
  }
})
