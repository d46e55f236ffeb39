/** The start and the end of a turn: commands for Points, and the marks that `belay rewind` needs. Loads Belay only for those. */
import { inWorktreeOf } from "../../src/platform/node/git/worktrees.ts"
import { describeCause } from "../../src/ports/Refusal.ts"
import type { Agent, Belay } from "../promise/index.ts"
import { addingContext, type HookEvent, type Session } from "./event.ts"

/** Only in Claude Code does a command with a slash reach a hook as it was typed. */
const COMMAND = /^\s*(\/?belay:)point-(stash|continue)(?:\s+(.*?))?\s*$/s

const LISTED_POINTS = 10

const withAgent = async <A>(session: Session, use: (agent: Agent, belay: Belay) => Promise<A>): Promise<A> => {
  const { createBelay } = await import("../promise/index.ts")
  const belay = await createBelay({ root: inWorktreeOf(session.folder ?? session.project, session.project) })
  return use(belay.agent(session.agent), belay).finally(belay.close)
}

/** Tells the user, and keeps the prompt from the model. */
const replying = (reason: string): object => ({ decision: "block", reason })

const stash = async (session: Session, title: string | undefined, prefix: string): Promise<object> => {
  const events =
    (await session.events?.()) ?? (await import("../mcp/transcripts.ts")).transcriptOf(session)?.events() ?? []
  // Belay's reading of a transcript is no reason to lose the conversation, so a fault becomes a gap.
  const { id } = await withAgent(session, (agent) => agent.stash(events, { title, skipFaults: true }))
  return replying(`Saved as a Point. In a new session, type ${prefix}point-continue ${id}`)
}

const listPoints = async (session: Session, prefix: string): Promise<object> => {
  const points = await withAgent(session, (_, belay) => belay.points())
  const lines = points.slice(-LISTED_POINTS).map(({ id, title }) => `${prefix}point-continue ${id}  (${title})`)
  return replying(lines.join("\n") || `There is no Point yet. ${prefix}point-stash saves one.`)
}

export const beforePrompt = async (event: HookEvent, session: Session, { marksTurns = true } = {}): Promise<object> => {
  const [, prefix = "", command, text] = COMMAND.exec(event.prompt ?? "") ?? []
  try {
    if (command === "stash") return await stash(session, text, prefix)
    if (command === "continue" && !text) return await listPoints(session, prefix)
    if (!command && !marksTurns) return {}
    return await withAgent(session, async (agent) => {
      const continued = text && (await agent.continueFrom(text.split(/\s/, 1)[0]!))
      const turn = marksTurns ? await agent.beginTurn(event.prompt, { detached: true }) : undefined
      const request = "Do what the prompt asks after the Point's id. If nothing, say in one line where the work stands."
      return addingContext(event, continued && `${continued.digest.text}\n\n${request}`, turn?.notice)
    })
  } catch (cause) {
    if (!command) throw cause
    // A client makes its transcript with the first message, or never if it is told to keep none.
    const isEmpty = (cause as NodeJS.ErrnoException).code === "ENOENT"
    return replying(isEmpty ? "This session has no transcript to save." : describeCause(cause))
  }
}

export const afterTurn = (session: Session): Promise<object> =>
  withAgent(session, (agent) => agent.endTurn()).then(() => ({}))
