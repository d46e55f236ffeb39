/**
 * Belay's `grep` in place of DSH's, with DSH's value and card. A program gets DSH's own search, whose value has every
 * match. So do files on another machine, since only DSH can run ripgrep there.
 */
import * as Effect from "effect/Effect"
import { AsyncResource } from "node:async_hooks"
import { Files } from "../../../src/ports/Files.ts"
import { describeCause } from "../../../src/ports/Refusal.ts"
import { SearchFailed } from "../../../src/ports/Search.ts"
import { type Finder, grepTool, grepToolWith, type GrepValue } from "../../../src/tools/grep.ts"
import { fromHostMatches } from "../../../src/tools/search/hostMatches.ts"
import { searchFiles } from "../../../src/tools/search/search.ts"
import { textBlocks } from "../conversation.ts"
import type { Agent, Execution, HostTool } from "../host/index.ts"
import type { Plugin } from "../Plugin.ts"
import { callOf, callThatGave, keepReturned } from "./calls.ts"
import { callerOfCall } from "./delivery.ts"

interface HostValue {
  readonly matches: ReadonlyArray<{ readonly path: string; readonly lineNumber: number; readonly line: string }>
}

/** Another plugin's `grep` may take or give something else, and is left as it is. */
export const isHostGrep = ({ parameters, output }: HostTool): boolean =>
  [parameters, output.schema].map((schema) => Object.keys(Object(schema).properties ?? {})).join(" ") ===
  "pattern,path,include matches"

const searchByHost = (builtIn: HostTool, args: object, exec: Execution): Promise<unknown> => {
  const given = Object.entries(args).filter(([name, value]) => /^(pattern|path|include)$/.test(name) && value !== null)
  return builtIn.execute(Object.fromEntries(given), exec)
}

const whenAborted = (signal: AbortSignal): Effect.Effect<never, SearchFailed> =>
  Effect.callback((resume) => {
    const stop = (): void => resume(Effect.fail(new SearchFailed({ detail: "The search was aborted." })))
    if (signal.aborted) stop()
    signal.addEventListener("abort", stop)
    return Effect.sync(() => signal.removeEventListener("abort", stop))
  })

/** An abort stops only the search. Once rows count as shown, the call must finish, so that they can be withdrawn. */
const finderFor = (builtIn: HostTool, exec: Execution): Finder => {
  // A fiber may resume in another agent's asynchronous context, where DSH keeps who is acting.
  const search = AsyncResource.bind((args: object) => searchByHost(builtIn, args, exec) as Promise<HostValue>)
  return Effect.fnUntraced(function* (request, { pattern, path, include }) {
    if ((yield* Files).local) return yield* Effect.raceFirst(searchFiles(request), whenAborted(exec.signal))
    const { matches } = yield* Effect.tryPromise({
      try: () => search({ pattern, path: path || null, include: include || null }),
      catch: (cause) => new SearchFailed({ detail: describeCause(cause) }),
    })
    const hits = matches.map(({ path, lineNumber, line }) => ({ path, line: lineNumber, text: line }))
    return yield* fromHostMatches(hits, request)
  })
}

/** What the card says beyond the lines. */
const cardOf = ({ hits, files, more, total }: GrepValue): object =>
  files
    ? { shape: "paths", paths: files.map(({ path }) => path), truncated: more, total: total.files }
    : more
      ? { truncated: true, total: Math.max(total.matches, hits.length) }
      : {}

export const anchoredGrep = (plugin: Plugin, builtIn: HostTool): HostTool => {
  const cards = new WeakMap<object, object>()

  const search = async (exec: Execution, agent: Agent): Promise<HostValue> => {
    const tool = grepToolWith(finderFor(builtIn, exec))
    const outcome = await plugin.runFor(agent.session, tool.call(exec.arguments), {
      caller: await callerOfCall(plugin, agent.session, exec),
      files: await plugin.filesFor(exec, agent),
    })
    Object.assign(callOf(exec), { outcome, sent: outcome.text })
    if (outcome.isError) throw new Error(outcome.text)
    // Lines of context are in it too, so that a plugin which redacts the value meets all that the model would get.
    const value = {
      matches: outcome.value.hits.map(({ path, line, text }) => ({ path, lineNumber: line, line: text })),
    }
    cards.set(value, cardOf(outcome.value))
    keepReturned(exec, value, outcome.text)
    return value
  }

  return {
    ...builtIn,
    description: grepTool.description,
    parameters: grepTool.inputSchema,
    output: {
      ...builtIn.output,
      render: (args, value) => {
        const own = callThatGave(args, value)?.returned
        return own ? textBlocks(own.text) : builtIn.output.render(args, value)
      },
      presentationMeta: (args, value) => ({
        ...Object(builtIn.output.presentationMeta?.(args, value)),
        ...cards.get(Object(callThatGave(args, value)?.returned?.value)),
      }),
    },
    execute: (args, exec) =>
      exec.agent && exec.parent === undefined ? search(exec, exec.agent) : searchByHost(builtIn, Object(args), exec),
  }
}
