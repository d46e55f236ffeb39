/** What the tests of the mixed hosts are written in. */
import { expect } from "vitest"
import { anchorOf } from "../../support/belay.ts"
import { line, numbered } from "../../dsh/steps.ts"
import { blocks } from "./packages.ts"

export const TEXT = numbered(60)
export const FILES = { "a.txt": TEXT, "b.txt": TEXT, "c.txt": TEXT }

export const succeeds = async (call) => {
  const result = await call
  expect(result.isError, result.text).toBe(false)
  return result
}

export const read = (agent, file_path = "a.txt") => succeeds(agent.use("read", { file_path }))

export const isShort = ({ text }) => text.includes("unchanged") && !text.includes(line(30))

/** An edit of one line of what a read has shown. */
export const change = (shown, number = 1) => {
  const anchor = anchorOf(shown, line(number))
  return [anchor, anchor, "changed"]
}

export const CHANGED = TEXT.replace(line(1), "changed")

/** Reads each file, and gives the arguments of one edit that changes the first line of all of them. */
export const editOf = async (agent, ...paths) => {
  const edits = []
  for (const path of paths) edits.push(["file", path], change(await read(agent, path)))
  return { file_path: paths[0], edits: edits.slice(1) }
}

export const stash = async (agent, title = "Work") => {
  const { kind, text } = await agent.command(`/point-stash ${title}`)
  expect(kind, text).toBe("success")
  return /Point (\w+)/.exec(text)[1]
}

export const graphOf = (dsh, agent) => dsh.ask("belay-points/graph", { sessionId: agent.id })

export const digestOf = async (dsh, agent, pointId) =>
  (await dsh.ask("belay-points/detail", { sessionId: agent.id, pointId })).digest.text

export const transcriptOf = async (dsh, agent, pointId) =>
  JSON.stringify(await dsh.ask("belay-points/transcript", { sessionId: agent.id, pointId, from: 1, offset: 0 }))

export const continueFrom = async (dsh, agent, pointId, newBranch = false) => {
  const { sessionId } = await dsh.ask("belay-points/continue", { sessionId: agent.id, pointId, newBranch })
  return dsh.ctx.agents.get(sessionId)
}

export const digestsToldTo = ({ session }) =>
  session.deriveMessages().filter(({ source }) => source.summary === "Digest of earlier Points")

/** The arguments with which an event takes the place of others on the surface. */
export const inPlaceOf = (seqs) => ({
  surfaceOp: { op: "replace", startSeq: seqs[0], endSeq: seqs.at(-1) },
  sourceEventSeqs: seqs,
})

/** A tool's result with other text, in the shape that its version of DSH gives it. */
export const reworded = (message, text) => ({
  ...message,
  content: message.role === "tool" ? blocks(text) : [{ ...message.content[0], content: blocks(text) }],
})
