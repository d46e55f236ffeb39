/** Points in the real DSH. The tests share one home and run in order, with two restarts. */
import { readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { afterAll, beforeAll, expect, it } from "vitest"
import { narrowest } from "../../adapters/dsh/points/permissions.ts"
import { pointsFile } from "../../src/platform/sqlite/pointTables.ts"
import { call, createHost } from "../support/dshHost.ts"
import { until, type Web, type WebSession } from "../support/dshWeb.ts"
import { ask, continueFrom, pointToolsIn, runStash, stash } from "./dshSupport.ts"

const host = createHost()
const workspace = host.workspace({ "a.txt": "alpha\n", "b.txt": "beta\n" })
let web: Web
let main: WebSession
let first: string
let second: string
let continued: WebSession

beforeAll(async () => {
  web = await host.startWeb()
  main = await web.newSession(workspace)
})
afterAll(host.dispose)

const TITLE = "fix {{name}} <b>缓存</b>"
const LONG = "A long answer, so that there is something to compact. ".repeat(100)

const digestsIn = ({ turns }) =>
  turns.at(-1).messages.filter(({ content }) => content?.includes("Earlier work is stored"))
const logOf = async (session) => (await session.history()).map(({ event }) => event)
const lastSet = async (session, type) => (await logOf(session)).findLast((event) => event.type === type)?.data
const graphOf = async (session) => (await ask(web, "graph", { sessionId: session.id })).value
const transcriptOf = async (session, pointId) =>
  (await ask(web, "transcript", { sessionId: session.id, pointId, from: 1, offset: 0 })).value.entries
const said = async (session, pointId) =>
  (await transcriptOf(session, pointId)).filter(({ type }) => type === "user").map(({ text }) => text)
const held = () => {
  const [reached, released] = [Promise.withResolvers(), Promise.withResolvers<string>()]
  return { step: () => (reached.resolve(0), released.promise), reached: reached.promise, release: released.resolve }
}

it("has no Point tools until the first stash, and then no digest for history that the model still has", async () => {
  const before = await main.turn([call("read", { file_path: "a.txt" }), "It says alpha."], {
    text: "Read the first file",
  })
  expect(pointToolsIn(before)).toEqual([])
  first = await stash(main, TITLE)
  expect(await runStash(main)).toMatchObject({ kind: "error", text: expect.stringMatching(/^Nothing to stash/) })
  const after = await main.turn([call("point_read", { point_id: first }), "Fine."], { text: "Only in the second" })
  expect(pointToolsIn(after)).toEqual(["point_read", "point_search"])
  expect(digestsIn(after)).toEqual([])
  expect(after.results[0].text).toMatch(/#\d+ result of read\n[^]*alpha/)
  expect(after.results[0].text).not.toContain("│")
  second = await stash(main)
  expect((await graphOf(main)).nodes).toMatchObject([
    { title: TITLE },
    { title: "Only in the second", parents: [first] },
  ])
})

it("waits for a running turn, and gives its events to one of two simultaneous stashes", async () => {
  const session = await web.newSession(host.workspace())
  const gate = held()
  const turn = await session.start([gate.step])
  await gate.reached
  const stashes = Promise.all([runStash(session), runStash(session)])
  await until(
    async () => (await logOf(session)).filter(({ type }) => type === "command/run").length === 2,
    "both commands",
  )
  expect((await graphOf(session)).nodes).toEqual([])
  gate.release("The late answer")
  await turn.ended()
  expect((await stashes).map(({ text }) => String(text).slice(0, 7)).sort()).toEqual(["Nothing", "Stashed"])
  expect((await transcriptOf(session, (await graphOf(session)).head)).at(-1).text).toBe("The late answer")
})

it("gives up a waiting stash when its request is dropped", async () => {
  const session = await web.newSession(host.workspace())
  const gate = held()
  const turn = await session.start([gate.step])
  await gate.reached
  const request = new AbortController()
  const payload = { args: { agentId: session.id, line: "/point-stash", images: [] } }
  const body = JSON.stringify({ type: "client-request", rpcId: "dropped", method: "commands/execute", payload })
  const headers = { "content-type": "application/json" }
  fetch(`${web.url}/api/commands/execute`, { method: "POST", headers, body, signal: request.signal }).catch(() => {})
  await until(() => lastSet(session, "command/run"), "the command to start")
  request.abort()
  expect((await until(() => lastSet(session, "command/done"), "the command to end")).kind).toBe("error")
  gate.release("Done.")
  await turn.ended()
  expect((await runStash(session)).kind).toBe("success")
})

it("stashes after Stop, a retry, a refused request, and reused or empty call ids", async () => {
  const session = await web.newSession(host.workspace({ "a.txt": "alpha\n" }))
  const gate = held()
  await session.start([gate.step], { text: "stop" })
  await gate.reached
  await session.cancel()
  await until(async () => (await logOf(session)).some(({ type }) => type === "step/end"), "the stop")
  expect(await said(session, await stash(session))).toEqual(["stop"])
  await session.turn([{ status: 500, error: "busy" }, "Second try."], { text: "retry" })
  await session.turn([{ status: 400, error: "no" }], { text: "refused" })
  const twin = { ...call("read", { file_path: "a.txt" }), id: "same" }
  await session.turn([[twin, twin], twin], { text: "twins" })
  expect(await said(session, await stash(session))).toEqual(["retry", "refused", "twins"])
  await session.turn([{ ...twin, id: "" }])
  expect(await runStash(session, "--skip-faults Last")).toEqual({
    kind: "success",
    text: expect.stringMatching(/^Stashed Point \w+: Last\n.* tool call with no id/),
  })
})

it("continues in one listed session that holds a digest and no history, with no call to the model", async () => {
  writeFileSync(join(workspace, "a.txt"), "changed\n")
  const requests = web.model.requests.length
  const [one, two] = await Promise.all([continueFrom(web, main, first), continueFrom(web, main, first)])
  continued = one
  expect(two.id).toBe(one.id)
  expect(web.model.requests.slice(requests).filter(({ sessionId }) => sessionId === one.id)).toEqual([])
  expect((await web.rpc("session.list")).items.find(({ sessionId }) => sessionId === one.id)).toMatchObject({
    blank: false,
    cwd: workspace,
  })
  expect((await runStash(continued)).text).toMatch(/^Nothing to stash/)

  const script = [first, second, "0000000000000000"].map((point_id) => call("point_read", { point_id }))
  const turn = await continued.turn([...script, call("point_search", { query: "SAYS ALPHA" })], { text: "Carry on" })
  const [ancestor, sibling, unknown, found] = turn.results.map(({ text }) => text)
  expect(ancestor).toContain("Read the first file")
  expect(sibling).toMatch(/^\[E_NOT_IN_ANCESTRY\]/)
  expect(sibling).toBe(unknown)
  expect(found).toContain(`point_read {"point_id":"${first}"`)
  expect(turn.turns[0].messages.filter(({ role }) => role === "assistant" || role === "tool")).toEqual([])
  expect(digestsIn(turn)).toHaveLength(1)
  expect(digestsIn(turn)[0].content).toContain(`${first} ${TITLE}`)
  expect(digestsIn(turn)[0].content).toContain("Changed on disk since last read or edited:\n- a.txt (modified)")
  const notice = (await logOf(continued)).find(({ data }) => data.source?.plugin === "dsh-belay")
  expect(Object.keys(notice.data.source)).toEqual(["kind", "plugin", "form", "summary"])

  const child = await stash(continued)
  expect((await graphOf(continued)).nodes.at(-1)).toMatchObject({ id: child, parents: [first] })
  expect(JSON.stringify(await transcriptOf(continued, child))).not.toContain("Earlier work is stored")
})

it("starts another branch on request, and passes over one that was archived", async () => {
  const branch = await continueFrom(web, main, second)
  const another = await continueFrom(web, main, second, true)
  expect(another.id).not.toBe(branch.id)
  await web.rpc("workspace.archiveSession", { sessionId: branch.id })
  expect((await continueFrom(web, main, second)).id).toBe(another.id)
})

it("takes the narrower permissions of the Point and the asking session, on reuse too, and never widens", async () => {
  const session = await web.newSession(host.workspace())
  const modeOf = async (each) => (await lastSet(each, "sandbox/mode")).mode
  const stashUnder = async (preset) => (
    await session.command(`/permission ${preset}`),
    await session.turn(),
    stash(session)
  )
  const [narrow, wide] = [await stashUnder("read-only"), await stashUnder("danger-full-access")]
  expect(await modeOf(await continueFrom(web, session, narrow))).toBe("read-only")
  expect(await modeOf(await continueFrom(web, session, wide))).toBe("danger-full-access")
  await session.command("/permission workspace-write")
  const reused = await continueFrom(web, session, wide)
  expect(await lastSet(reused, "permission/preset")).toEqual({ preset: "workspace-write" })
  expect(await lastSet(reused, "approval/policy")).toEqual({ policy: "ask" })
  await session.command("/permission danger-full-access")
  expect(await modeOf(await continueFrom(web, session, wide))).toBe("workspace-write")

  const asking = { sandbox: "workspace-write", approval: "ask" }
  expect(narrowest({}, asking)).toEqual(asking)
  expect(narrowest({ sandbox: "unheard-of", approval: "never" }, asking)).toEqual({
    sandbox: "read-only",
    approval: "never",
  })
})

it("keeps the asking session's preset, and reaches the model under minimal and code", async () => {
  const blank = await web.newSession(workspace)
  await web.rpc("agentPreset.select", { sessionId: blank.id, agentPreset: "minimal" })
  const minimal = await (await continueFrom(web, blank, first)).turn()
  expect(pointToolsIn(minimal)).toEqual(["point_read", "point_search"])
  expect(minimal.turns[0].tools.map((tool) => tool.function.name)).not.toContain("read")
  expect(digestsIn(minimal)).toHaveLength(1)

  const code = await continueFrom(web, await web.newSession(workspace, "code"), first)
  const program = { description: "Read", code: `return await tools.point_read({ point_id: "${first}" })` }
  expect((await code.turn([call("run_code", program)])).results[0].text).toContain("Read the first file")
})

it("gives a fork the Points in the events that it copied, and its stashes only the rest", async () => {
  const endOfFirstTurn = (await logOf(main)).find(({ type }) => type === "turn/end").seq
  const fork = await main.fork(endOfFirstTurn)
  const turn = await fork.turn(
    [first, second].map((point_id) => call("point_read", { point_id })),
    { text: "In the fork" },
  )
  expect(turn.results.map(({ text }) => text.slice(0, 6))).toEqual(["Point ", "[E_NOT"])
  expect(await said(fork, await stash(fork))).toEqual(["In the fork"])

  const ofContinued = await (await (await continued.fork()).fork()).turn([call("point_read", { point_id: first })])
  expect(ofContinued.results[0].text).toContain("Read the first file")
  expect(digestsIn(ofContinued)).toHaveLength(1)
})

it("tells the digest again after /compact, of a session's own Points too, and stashes what was replaced", async () => {
  for (const session of [continued, main]) {
    await session.turn([LONG], { text: "Before" })
    await session.turn([], { text: "Also before" })
    expect((await session.command("/compact")).result.kind).toBe("success")
    const turn = await session.turn([call("point_read", { point_id: first })], { text: "After" })
    expect(digestsIn(turn)).toHaveLength(1)
    expect(turn.results[0].text).toContain("Read the first file")
    const point = await stash(session)
    expect(await said(session, point)).toEqual(["Before", "Also before", "After"])
    expect(JSON.stringify(await transcriptOf(session, point))).not.toContain("scripted compaction")
  }
})

it("refuses a malformed payload at every endpoint, and a Point of another workspace", async () => {
  const [sessionId, pointId] = [main.id, first]
  const valid = {
    graph: { sessionId },
    origin: { sessionId },
    filter: { sessionId, query: "alpha" },
    detail: { sessionId, pointId },
    transcript: { sessionId, pointId, from: 1, offset: 0 },
    continue: { sessionId, pointId },
  }
  const codeOf = async (endpoint, payload, channel = "/belay-points") =>
    (await web.rpc(endpoint, payload, channel)).refusal?.code
  for (const [endpoint, good] of Object.entries(valid)) {
    expect(await codeOf(endpoint, good)).toBeUndefined()
    const spoilt = Object.keys(good).flatMap((key) =>
      [undefined, null, "", -1, {}].map((value) => ({ ...good, [key]: value })),
    )
    for (const payload of [null, 7, "text", [], { ...good, cwd: workspace }, ...spoilt]) {
      expect(await codeOf(endpoint, payload), `${endpoint} ${JSON.stringify(payload)}`).toBe("E_BAD_REQUEST")
    }
    expect(await codeOf(endpoint, { ...good, sessionId: "../no-such-session" })).toBe("E_UNKNOWN_SESSION")
  }
  for (const endpoint of ["features", "stats", "clear"]) {
    for (const payload of [null, "text", [], { path: "a" }])
      expect(await codeOf(endpoint, payload, "/belay-settings")).toBe("E_BAD_REQUEST")
  }
  expect(await codeOf("constructor", {})).toBe("E_BAD_REQUEST")
  expect(await codeOf("continue", { sessionId: (await web.newSession(host.workspace())).id, pointId })).toBe(
    "E_UNKNOWN_POINT",
  )
  const headers = { "content-type": "application/json", "sec-fetch-site": "cross-site" }
  expect((await fetch(`${web.url}/belay-points/graph`, { method: "POST", headers, body: "{}" })).status).toBe(403)
})

it("survives a kill: a continuation not yet prompted gets its digest and tools, and a repaired turn stashes", async () => {
  const waiting = await continueFrom(web, main, second, true)
  const gate = held()
  await main.start([call("read", { file_path: "b.txt" }), gate.step], { text: "Killed" })
  await gate.reached
  await web.stop("SIGKILL")
  web = await host.startWeb()
  main = web.session(main.id, workspace)

  expect((await graphOf(waiting)).head).toBe(second)
  expect((await continueFrom(web, main, first)).id).toBe(continued.id)
  const turn = await web.session(waiting.id, workspace).turn([call("point_read", { point_id: second })])
  expect([pointToolsIn(turn).length, digestsIn(turn).length]).toEqual([2, 1])
  expect(turn.results[0].text).toContain("Only in the second")
  expect(await said(main, await stash(main))).toEqual(["Killed"])
})

it("carries on without Points where their database is damaged, and says why", async () => {
  const broken = host.workspace()
  const file = pointsFile(host.belayHome, broken)
  const garbage = "not a database".repeat(100)
  writeFileSync(file, garbage)
  const session = await web.newSession(broken)
  expect((await session.turn()).turns).toHaveLength(1)
  expect(await runStash(session)).toMatchObject({ kind: "error", text: expect.stringContaining(`${file} is damaged`) })
  expect((await ask(web, "graph", { sessionId: session.id })).refusal.code).toBe("E_STORE")
  expect(readFileSync(file, "utf8")).toBe(garbage)
})

it("loads in the headless profile, which has no web server", async () => {
  const { code, stderr, turns } = await host.run()
  expect([code, stderr.includes("belay:"), pointToolsIn({ turns })]).toEqual([0, false, []])
})

it("leaves sessions that open and run without the plugin", async () => {
  await web.stop()
  web = await host.startWeb({ patch: [{ id: "belay", disabled: true }] })
  for (const { id } of [main, continued]) {
    const turn = await web.session(id, workspace).turn()
    expect([turn.turns.length, pointToolsIn(turn)]).toEqual([1, []])
  }
})
