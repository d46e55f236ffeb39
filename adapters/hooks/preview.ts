/** The diff of a call that the user is about to be asked about. The hook works it out from the ledger that the server saved. */
import * as Effect from "effect/Effect"
import { standaloneHome } from "../../src/platform/node/locations.ts"
import { Caller } from "../../src/ports/Caller.ts"
import { Files } from "../../src/ports/Files.ts"
import { Settings } from "../../src/settings/Settings.ts"
import { forkOrigin, hasLedger } from "../../src/tools/hosting/Transcript.ts"
import { fileTools } from "../../src/tools/index.ts"
import { diffLines } from "../cli/rewind/text.ts"
import { harmless } from "../cli/terminal.ts"
import { FAMILY } from "../mcp/conversation.ts"
import { transcriptOf } from "../mcp/transcripts.ts"
import { workspaceAt } from "../mcp/workspace.ts"
import { makeRunner } from "../promise/runner.ts"
import type { Session } from "./event.ts"

const MAX_LINES = 200
const MAX_LINE_CHARS = 500

export interface ShownDiff {
  readonly lines: ReadonlyArray<string>
  readonly fingerprint: string
}

const shownLine = (line: string): string =>
  harmless(
    line.length > MAX_LINE_CHARS ? `${line.slice(0, MAX_LINE_CHARS)}… (the line goes on)` : line.replace(/\r$/, ""),
  )

const preview = Effect.fnUntraced(function* (session: Session, name: string, args: unknown) {
  const { agent, client, project, folder = project } = session
  const { root, filesFor } = workspaceAt({ roots: [project], folder, client, readOnly: true, allow: [] })
  const transcript = (yield* hasLedger({ root, agent })) ? undefined : transcriptOf(session)
  const origin = transcript && (yield* forkOrigin(transcript, agent))
  const tool = fileTools((yield* Settings).values).find((candidate) => candidate.name === name)!
  const { diffs, fingerprint } = yield* tool
    .preview(args)
    .pipe(
      Effect.provideService(Caller, { agent, root, family: FAMILY, ...origin }),
      Effect.provideService(Files, filesFor(name)),
    )
  if (diffs.length === 0) return undefined
  const all = diffs.flatMap(diffLines)
  const lines = all.slice(0, MAX_LINES).map(shownLine)
  if (all.length > MAX_LINES) {
    const sum = (side: "added" | "removed") => diffs.reduce((count, diff) => count + diff[side], 0)
    lines.push(
      `… ${all.length - MAX_LINES} more lines. In all: +${sum("added")} -${sum("removed")}, files: ${diffs.length}`,
    )
  }
  return { lines, fingerprint }
})

/** Nothing if the call would change nothing or be refused, or if the preview fails: the server has the last word. */
export const diffOf = async (session: Session, tool: string, args: unknown): Promise<ShownDiff | undefined> => {
  const { run, close } = makeRunner({ home: standaloneHome() })
  return run(preview(session, tool, args))
    .catch(() => undefined)
    .finally(close)
}
