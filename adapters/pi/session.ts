/** The Belay and the agent of a pi session. pi loads its extensions anew for each session. */
import { open } from "node:fs/promises"
import { type Agent, type Belay, createBelay } from "../promise/index.ts"
import type { Context, Pi, Sdk } from "./host.ts"
import { textsOf } from "./messages.ts"

/** A subagent is another pi process, which keeps no session. It learns whom it works for from this variable. */
export const WORKS_FOR = "PI_BELAY_WORKS_FOR"
const startedBy = process.env[WORKS_FOR]

export const employerOf = ({ sessionManager }: Context): string | undefined =>
  sessionManager.getSessionFile() === undefined ? startedBy : undefined

export interface Session {
  readonly pi: Pi
  readonly sdk: Sdk
  readonly belay: (ctx: Context) => Promise<Belay>
  readonly agent: (ctx: Context) => Promise<Agent>
  /** Says which tool results the newest request holds. A re-read leaves out the rows that are in them. */
  readonly sent: (results: ReadonlyArray<string>) => void
  readonly close: () => Promise<void>
}

/** pi's own tools reach any path, and its skills and long shell outputs lie outside the project. */
export const openBelay = (root: string): Promise<Belay> => createBelay({ root, unconfined: true })

/** The id is in the file's first line. A fork whose parent is gone inherits nothing. */
const sessionIdIn = async (path: string | undefined): Promise<string | undefined> => {
  if (path === undefined) return undefined
  try {
    await using file = await open(path)
    for await (const line of file.readLines()) return (JSON.parse(line) as { id?: string }).id
  } catch {}
  return undefined
}

export const makeSession = (pi: Pi, sdk: Sdk): Session => {
  let opened: Promise<Belay> | undefined
  let parent: Promise<string | undefined> | undefined
  let held: ReadonlyArray<string> = []
  const belay = ({ cwd }: Context) => (opened ??= openBelay(cwd))
  const agent = async (ctx: Context) => {
    const { sessionManager, model } = ctx
    parent ??= sessionIdIn(sessionManager.getHeader()?.parentSession)
    return (await belay(ctx)).agent(sessionManager.getSessionId(), {
      parent: await parent,
      worksFor: employerOf(ctx),
      model: model?.id,
      context: () => held,
      transcript: () => textsOf(sdk, sessionManager.getEntries()),
    })
  }
  return { pi, sdk, belay, agent, sent: (results) => void (held = results), close: async () => (await opened)?.close() }
}
