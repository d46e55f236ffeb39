/** The commands for Points. opencode sends every command to the model, so each gives the text to send. */
import { eventsOf } from "./messages.ts"
import type { Session } from "./Session.ts"

interface Command {
  readonly description: string
  readonly run: (session: Session, argument: string) => Promise<string>
}

export const COMMANDS: Readonly<Record<string, Command>> = {
  "point-stash": {
    description: "Save this conversation as a Point: /point-stash [title]",
    run: async (session, title) => {
      const events = eventsOf(await session.history())
      const point = await session.agent().stash(events, { title: title || undefined, skipFaults: true })
      return `This conversation is saved. Use no tool, and reply only: Saved. In a new session, type /point-continue ${point.id}`
    },
  },
  "point-continue": {
    description: "Start this new session from a Point: /point-continue ID [prompt]",
    run: async (session, argument) => {
      const [id = ""] = argument.split(/\s/, 1)
      const { digest } = await session.agent().continueFrom(id)
      return `${digest.text}\n\n${argument.slice(id.length).trim() || "Say in one line where the work stands, and wait."}`
    },
  },
}
