/** One connection's tools, as MCP lists and calls them. */
import { type CallToolResult, inputRequired, ProtocolError, ProtocolErrorCode } from "@modelcontextprotocol/server"
import * as Effect from "effect/Effect"
import * as Struct from "effect/Struct"
import { LRUCache } from "lru-cache"
import { randomUUID } from "node:crypto"
import { standaloneHome } from "../../src/platform/node/locations.ts"
import { Caller, type CallerInfo } from "../../src/ports/Caller.ts"
import { Files } from "../../src/ports/Files.ts"
import { describeCause } from "../../src/ports/Refusal.ts"
import { Settings } from "../../src/settings/Settings.ts"
import { argumentsIn, fileNamedBy } from "../../src/text/callArguments.ts"
import { nestedRules } from "../../src/tools/hosting/nestedRules.ts"
import { RECEIPT_BYTES, Receipts } from "../../src/tools/hosting/Receipts.ts"
import type { TurnState } from "../../src/tools/hosting/Transcript.ts"
import { type BelayTool, fileTools } from "../../src/tools/index.ts"
import { type Outcome, refused } from "../../src/tools/Tool.ts"
import { DIFF_ARGUMENT, HOOK_ARGUMENT } from "../claude-code/names.ts"
import { makeNoteReader } from "../gemini/notes.ts"
import { POINT_TOOLS } from "../promise/agent.ts"
import { makeRunner } from "../promise/runner.ts"
import { traitsOf } from "./clients.ts"
import { type Conversation, FAMILY, fromCodex, fromHook } from "./conversation.ts"
import { listTools } from "./listing.ts"
import type { ConnectionOptions } from "./options.ts"
import type { McpRequest } from "./request.ts"
import { clientRoots } from "./roots.ts"
import { makeTranscripts } from "./transcripts.ts"
import { workspaceAt } from "./workspace.ts"

const MAX_CONVERSATIONS = 500

const READ_ONLY_MODE = {
  code: "E_READ_ONLY",
  message: "This conversation is in a read-only or plan mode. Say what you would change instead.",
} as const

/** Text alone: a client that is given `structuredContent` may show the model that instead, at a higher cost. */
const toResult = ({ text, isError }: Outcome): CallToolResult => ({ content: [{ type: "text", text }], isError })

export type Connection = Awaited<ReturnType<typeof connect>>

export const connect = async (options: ConnectionOptions) => {
  const { run, close } = makeRunner({ home: standaloneHome() })
  const settings = await run(Effect.service(Settings))
  for (const problem of settings.problems) await run(Effect.logWarning(problem))
  const tools = fileTools(settings.values).filter(({ readOnly }) => readOnly || !options.readOnly)
  const pointTools = settings.values.points ? POINT_TOOLS : []
  // Calls that name no conversation share one agent. A client may reconnect in the middle of a conversation that still
  // holds the anchors of its last connection, hence the family.
  const shared = { agent: `mcp-${randomUUID()}`, family: FAMILY, lifetime: "resident" } as const
  const receipts = new Receipts()
  const transcriptFor = makeTranscripts()
  const notedAgent = makeNoteReader()
  const rulesGiven = new LRUCache<string, Set<string>>({ max: MAX_CONVERSATIONS })
  // The shared agent keeps one ledger, and so its anchors, when the client's roots change.
  let firstRoot: string | undefined

  const call = Effect.fnUntraced(
    function* (tool: BelayTool, sent: unknown, request: McpRequest) {
      const { client, meta, progress } = request
      const { maxResultBytes, resultLimit, rulesFiles, leavesNotes, ownArguments = [] } = traitsOf(client)
      const given = argumentsIn(sent, tool.name)
      const args = given ? Struct.omit(given, [HOOK_ARGUMENT, DIFF_ARGUMENT, ...ownArguments]) : sent
      const said = options.isHooked ? fromHook(given?.[HOOK_ARGUMENT], meta) : fromCodex(meta)
      const transcript = transcriptFor(said)
      const conversation: Conversation & TurnState = transcript ? yield* transcript.complete(said) : said
      const readOnly = options.readOnly || (conversation.readOnly === true && !options.allow.includes("any-mode"))
      if (readOnly && !tool.readOnly) return toResult(refused(READ_ONLY_MODE))

      const roots = options.roots ?? (yield* clientRoots(request))
      if (!roots) return inputRequired({ inputRequests: { roots: inputRequired.listRoots() } })
      // A client's own roots already are where it works.
      const folder = conversation.folder ?? (options.roots ? process.cwd() : roots[0])
      const { root, filesFor } = yield* Effect.try({
        try: () => workspaceAt({ roots, folder, client, readOnly, allow: options.allow }, conversation.pathRules?.()),
        catch: (cause) =>
          ({ code: "E_IO", message: `The workspace could not be checked: ${describeCause(cause)}` }) as const,
      })
      firstRoot ??= root
      const withFiles = Effect.provideService(Files, filesFor(tool.name))

      const canMix = conversation.agent === undefined && options.agent === undefined
      const named = canMix && leavesNotes ? notedAgent(tool.name, Object(sent)) : conversation.agent
      const agent = named ?? options.agent
      const stretch = `${agent} ${conversation.window}`
      const hasRules = rulesGiven.get(stretch) ?? new Set<string>()
      const [path] = tool.name === "read" && rulesFiles.length > 0 ? fileNamedBy(args) : []
      const rules = path ? yield* withFiles(nestedRules(path, rulesFiles, hasRules)) : undefined
      const room = Math.min(maxResultBytes, resultLimit?.(root) ?? Infinity)
      const caller: CallerInfo = {
        ...(agent === undefined ? shared : { agent, family: named && FAMILY }),
        ...(named && transcript && (yield* transcript.callerInfo(conversation, { agent: named, root }, tool.name))),
        root: named ? root : firstRoot,
        fingerprint: conversation.fingerprint,
        worksFor: conversation.worksFor,
        model: conversation.model ?? client,
        maxResultBytes: room - RECEIPT_BYTES - Buffer.byteLength(rules?.text ?? ""),
        textOnly: true,
        progress,
      }
      const calling = canMix && !options.readOnly ? receipts.call(tool, args) : tool.call(args)
      const outcome = yield* withFiles(Effect.provideService(calling, Caller, caller))
      if (!rules || outcome.isError) return toResult(outcome)
      rulesGiven.set(stretch, new Set([...hasRules, ...rules.keys]))
      return toResult({ ...outcome, text: outcome.text + rules.text })
    },
    Effect.catch((refusal) => Effect.succeed(toResult(refused(refusal)))),
  )

  return {
    list: ({ client }: McpRequest) => run(listTools(tools, pointTools, client, options)),
    call: (name: unknown, args: unknown, request: McpRequest) => {
      const tool = [...tools, ...pointTools].find((candidate) => candidate.name === name)
      if (!tool) throw new ProtocolError(ProtocolErrorCode.InvalidParams, `There is no tool ${JSON.stringify(name)}.`)
      return run(call(tool, args, request), request.signal)
    },
    close,
  }
}
