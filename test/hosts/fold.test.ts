import { describe, expect, test } from "vitest"
import { line, numbered, rowCount } from "../dsh/steps.ts"
import { afterFirstLine, handleIn } from "../fold/harness.ts"
import { boot, HOSTS } from "./support/mixedHost.ts"
import { plainText } from "./support/packages.ts"
import { change, read, stash, succeeds, transcriptOf } from "./support/steps.ts"

/** Prices a message as llm/token-meter/src/estimate.ts does, near enough. */
const provideMeter = ({ ctx }) =>
  ctx.provide("tokenMeter", { estimateMessage: ({ content }) => Math.ceil(plainText(content).length / 4) })

const firstResultOf = ({ session }) =>
  plainText(session.deriveMessages().find(({ source }) => source.kind === "tool").content)

describe.each(HOSTS)("on DSH %s", (host) => {
  test("an old read is folded, is kept in a Point, and comes back in a fork and after a restart", async () => {
    await using dsh = await boot(host, { before: provideMeter })
    const agent = await dsh.newAgent({ "a.txt": numbered(400), "empty.txt": "" })
    const shown = await read(agent)
    await agent.turn(async () => {
      for (let step = 0; step < 45; step++) await agent.call("read", { file_path: "empty.txt" })
    })
    const stub = firstResultOf(agent)
    expect(stub).toMatch(/^\[Folded read of a\.txt/)
    const log = agent.session.snapshotEvents()
    const replacement = log.find(({ surfaceOp }) => surfaceOp?.op === "replace")
    expect(log[replacement.seq - 1]).toMatchObject({
      type: "compaction/prune",
      data: { shadowedSeqs: [shown.event.seq] },
    })

    const transcript = await transcriptOf(dsh, agent, await stash(agent))
    expect([transcript.includes(line(2)), transcript.includes("[Folded")]).toEqual([true, false])

    const fork = await dsh.fork(agent)
    expect(afterFirstLine((await read(fork, handleIn(stub))).text)).toBe(shown.text)

    await agent.stop()
    const resumed = await dsh.resume(agent.id)
    expect(firstResultOf(resumed)).toBe(stub)
    await succeeds(resumed.use("edit", { file_path: "a.txt", edits: [change(shown)] }))
    expect(rowCount((await succeeds(resumed.use("read", { file_path: "a.txt", offset: 101 }))).text)).toBe(300)
    expect((await read(resumed, handleIn(stub))).text).toMatch(/^\[.*Changed or gone since: \w+\. /)
    expect(dsh.warnings()).toEqual([])
  })
})
