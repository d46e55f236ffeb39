/** `dsh-belay/opencode`: Belay's tools in place of opencode's own. */
import { type Arguments, fileNamedBy } from "../../src/text/callArguments.ts"
import { createBelay, type ToolDescription } from "../promise/index.ts"
import { checkDelivery, formatsOrChecks, runCall } from "./calls.ts"
import { COMMANDS } from "./commands.ts"
import type {
  Client,
  Config,
  HostEvent,
  Message,
  Model,
  ModelRequest,
  Part,
  Place,
  ToolCall,
  ToolContext,
  ToolResult,
} from "./host.ts"
import { isTool, textOf } from "./messages.ts"
import { belayName, getsApplyPatch, inOneFile, SECOND_NAMES, SECOND_NAMES_GUIDANCE, withFilePath } from "./names.ts"
import { Session } from "./Session.ts"

/** opencode's tools that write no file. A subagent's own tools are announced one by one. */
const HARMLESS = new Set(["glob", "question", "skill", "task", "todowrite", "webfetch", "websearch"])

const server = async ({ client, directory }: Place & { client: Client }, options: { replaceEdits?: boolean } = {}) => {
  const warn = (problem: unknown): void => {
    const message = `Belay: ${problem instanceof Error ? problem.message : String(problem)}`
    void Promise.allSettled([
      client.app.log({ body: { service: "belay", level: "warn", message } }),
      client.tui.showToast({ body: { variant: "warning", message } }),
    ])
  }
  /** A hook that throws would end opencode's turn. */
  const safely =
    <Args extends Array<unknown>>(hook: (...args: Args) => Promise<void>) =>
    (...args: Args): Promise<void> =>
      hook(...args).catch(warn)

  // opencode's permissions say which paths outside the project may be used.
  const belay = await createBelay({ root: directory, unconfined: true }).catch((problem) => {
    warn(problem)
    throw problem
  })
  belay.problems.forEach(warn)

  let config: Config = {}
  const offered = new Map<string, ToolDescription>()
  /** Those of them that opencode's own tools of the same name write for. */
  const writtenByHost = new Set<string>()
  const tool: Record<string, object> = {}
  const ownCommands = new Set<string>()
  const sessions = new Map<string, Promise<Session>>()
  let closing: Promise<unknown> = Promise.resolve()

  const open = (id: string): Promise<Session> => {
    if (sessions.has(id)) return sessions.get(id)!
    const session = closing.then(() => new Session(id, belay, client).load())
    sessions.set(id, session)
    session.catch(() => sessions.delete(id))
    return session
  }

  const close = (id: string): void => {
    closing = Promise.all([closing, sessions.get(id)?.then((session) => session.close())]).catch(warn)
    sessions.delete(id)
  }

  const offer = (name: string, description: ToolDescription): void => {
    offered.set(name, withFilePath(description))
    tool[name] = {
      description: offered.get(name)!.description,
      // `tool.definition` gives the schema. With none here, opencode leaves the checking to Belay, which mends more.
      args: {},
      execute: async (args: unknown, context: ToolContext) =>
        runCall({ session: await open(context.sessionID), config, context }, belayName(name), args),
    }
  }

  /** A model that gets `apply_patch` has no `edit` of opencode's to write for Belay. */
  const editsThroughBelay = (model: Model): boolean =>
    offered.has("edit") && !(writtenByHost.has("edit") && getsApplyPatch(model))

  const prepare = safely(async (call: ToolCall, args: Arguments) => {
    // Belay's own hints spell it `file_path`.
    if (offered.get(call.tool)?.inputSchema.properties.filePath) args.filePath ??= fileNamedBy(args)[0]
    if (!(call.tool in tool) && !HARMLESS.has(call.tool)) await (await open(call.sessionID)).toolStarted(call.callID)
  })

  return {
    tool,
    config: safely(async (given: Config) => {
      config = given
      const { replaceEdits } = options
      for (const description of [...belay.tools, ...belay.pointTools]) {
        const { name, readOnly } = description
        if (!readOnly && replaceEdits === false) continue
        if (name in SECOND_NAMES && !replaceEdits && formatsOrChecks(config)) {
          offered.set(name, withFilePath(inOneFile(description)))
          writtenByHost.add(name)
          continue
        }
        offer(name, description)
        if (name in SECOND_NAMES) offer(SECOND_NAMES[name]!, description)
      }
      for (const [name, { description }] of belay.pointTools.length > 0 ? Object.entries(COMMANDS) : []) {
        if (config.command?.[name]) continue
        config.command = { ...config.command, [name]: { description, template: name } }
        ownCommands.add(name)
      }
    }),

    "tool.definition": async ({ toolID }: { toolID: string }, definition: object) => {
      const { description, inputSchema: jsonSchema } = offered.get(toolID) ?? {}
      if (jsonSchema) Object.assign(definition, { description, jsonSchema })
    },

    "experimental.chat.system.transform": async (
      { model }: { model: Model },
      { system }: { system: Array<string> },
    ) => {
      if (!editsThroughBelay(model)) return
      const guidance = [belay.instructions, ...(getsApplyPatch(model) ? [SECOND_NAMES_GUIDANCE] : [])].join(" ")
      // Some providers take only one system message.
      system.push([...system.splice(-1), guidance].join("\n"))
    },

    "chat.params": safely(async ({ sessionID, agent, model, message }: ModelRequest) => {
      // The request for a title shares its message with the first real one, but may go to another kind of model.
      if (agent === "title") return
      const hide = (names: ReadonlyArray<string>): void => {
        message.tools = { ...message.tools, ...Object.fromEntries(names.map((name) => [name, false])) }
      }
      if (!editsThroughBelay(model)) hide(["undo_last_edit"])
      else hide(getsApplyPatch(model) ? ["apply_patch"] : Object.values(SECOND_NAMES))
      const usable = new Set((await (await open(sessionID)).agent().tools()).map(({ name }) => name))
      hide(belay.pointTools.map(({ name }) => name).filter((name) => !usable.has(name)))
    }),

    "chat.message": safely(
      async (
        { sessionID }: { sessionID: string },
        { message, parts }: { message: { id: string; model: { modelID: string } }; parts: Array<Part> },
      ) => {
        const session = await open(sessionID)
        session.model = message.model.modelID
        if (session.isSubagent) return
        const { notice } = await session.agent().beginTurn(textOf(parts), { wait: false, reportsTools: true })
        // Parts are kept in the order of their ids.
        const id = `${(parts.at(-1) as { id?: string } | undefined)?.id ?? `prt_${message.id}`}z`
        if (notice) parts.push({ type: "text", id, sessionID, messageID: message.id, text: notice, synthetic: true })
      },
    ),

    "experimental.session.compacting": safely(async ({ sessionID }: { sessionID: string }) =>
      (await open(sessionID)).beforeSummary(),
    ),

    "experimental.chat.messages.transform": safely(async (_: unknown, { messages }: { messages: Array<Message> }) => {
      if (messages[0]) await (await open(messages[0].info.sessionID)).beforeRequest(messages)
    }),

    // What this throws is the call's result.
    "tool.execute.before": async (call: ToolCall, { args }: { args: Arguments }) => {
      await prepare(call, args)
      if (!writtenByHost.has(call.tool)) return
      const session = await open(call.sessionID)
      await session.hostWrites.before(call, args, session.caller(directory))
    },

    "tool.execute.after": safely(async (call: ToolCall, result: ToolResult) => {
      const session = await open(call.sessionID)
      if (call.tool in tool) return checkDelivery(session, config, result)
      await session.hostWrites.after(call, result).finally(() => session.toolEnded(call.callID))
    }),

    "command.execute.before": async (
      { command, sessionID, arguments: argument }: { command: string; sessionID: string; arguments: string },
      { parts }: { parts: Array<Part> },
    ) => {
      if (!ownCommands.has(command)) return
      const text = await COMMANDS[command]!.run(await open(sessionID), argument.trim()).catch((problem) => {
        warn(problem)
        throw problem
      })
      parts.splice(0, parts.length, { type: "text", text }, ...parts.filter(({ type }) => type === "file"))
    },

    event: safely(async ({ event: { type, properties } }: { event: HostEvent }) => {
      const { sessionID, part } = properties
      if (type === "session.idle" && sessionID) close(sessionID)
      // A tool that fails does not reach `tool.execute.after`.
      if (part && isTool(part) && part.state.status === "error") {
        const session = await sessions.get(part.sessionID)
        session?.hostWrites.failed(part.callID)
        await session?.toolEnded(part.callID)
      }
    }),

    dispose: safely(async () => {
      for (const id of sessions.keys()) close(id)
      await closing
      await belay.close()
    }),
  }
}

export default { id: "belay", server }
