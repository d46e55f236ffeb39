/**
 * Gemini CLI names the session to a hook, but not to a server. A hook could add it to the arguments, but the model is then
 * told so after each call. So the hook leaves an empty file, named after the session and the call, which the server takes.
 */
import { hash, randomUUID } from "node:crypto"
import { mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { standaloneHome } from "../../src/platform/node/locations.ts"
import { agentOf } from "./names.ts"

/** An older note is that of a call that was declined, or has waited so long for approval that the last session stands in. */
const MAX_AGE_MS = 10 * 60_000

const SEPARATOR = "+"

const notesFolder = (): string => join(standaloneHome(), "calls")

/** The model's own arguments. Gemini CLI adds `wait_for_previous`. */
export const ownArguments = (given: Readonly<Record<string, unknown>> = {}) => {
  const { wait_for_previous: _, ...args } = given
  return args
}

const keyOf = (tool: string, args: Readonly<Record<string, unknown>> | undefined): string =>
  hash("sha256", JSON.stringify([tool, ownArguments(args)])).slice(0, 32)

export const leaveNote = (session: string, tool: string, args: Readonly<Record<string, unknown>> | undefined): void => {
  mkdirSync(notesFolder(), { recursive: true, mode: 0o700 })
  writeFileSync(
    join(notesFolder(), [keyOf(tool, args), encodeURIComponent(session), randomUUID()].join(SEPARATOR)),
    "",
    { mode: 0o600 },
  )
}

const freshNotes = (): Array<string> =>
  readdirSync(notesFolder()).filter((name) => {
    const path = join(notesFolder(), name)
    const isFresh = Date.now() - (statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0) < MAX_AGE_MS
    if (!isFresh) rmSync(path, { force: true })
    return isFresh
  })

/**
 * Gives the agent of each of one connection's calls. If no note or several fit a call, as when two sessions make the same
 * one at once, it is that of the call before.
 */
export const makeNoteReader = () => {
  let last: string | undefined
  return (tool: string, args: Readonly<Record<string, unknown>> | undefined): string | undefined => {
    try {
      const key = keyOf(tool, args)
      const notes = freshNotes().filter((name) => name.startsWith(key))
      const bySession = new Map(notes.map((name) => [name.split(SEPARATOR)[1], name]))
      if (bySession.size === 1) [last] = bySession.keys()
      const own = bySession.get(last)
      if (own) rmSync(join(notesFolder(), own), { force: true })
    } catch {
      // Without the hook there is no folder.
    }
    return last && agentOf(decodeURIComponent(last))
  }
}
