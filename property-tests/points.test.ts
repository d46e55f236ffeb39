import * as Effect from "effect/Effect"
import * as fc from "fast-check"
import { describe, expect, it } from "vitest"
import { Projection } from "../src/points/log/Projection.ts"
import { eventText } from "../src/points/digest/transcript.ts"
import { importPoints, prunePoints, toJsonLine, verifyPoints } from "../src/points/maintenance.ts"
import { STORES, tempPoints } from "../test/points/support.ts"
import { CORRUPTIONS, isVisible, numbered, turn } from "./pointsLogs.ts"
import { runs } from "./support.ts"

const project = (log, options?) =>
  Effect.runPromise(
    Effect.result(Projection.use((it) => it.project(log, options))).pipe(Effect.provide(Projection.layer)),
  )

const turns = fc.array(turn, { maxLength: 4 }).map((all) => all.flat())
const asGiven = (events) => events.map((event) => ({ ...event, call: undefined }))

it("projects a valid log to its visible events, each result paired with a call of its own", async () => {
  await fc.assert(
    fc.asyncProperty(turns.map(numbered), async (log) => {
      const { success, failure } = await project(log)
      expect(failure?._tag).toBe(log.some(isVisible) ? undefined : "EmptyPoint")
      if (failure) return
      expect(asGiven(success.events)).toEqual(log.filter(isVisible))
      const results = success.events.filter(({ type }) => type === "tool-result")
      for (const { call, callId } of results) expect(log[call.seq].content[call.block].id).toBe(callId)
      expect(new Set(results.map(({ call }) => `${call.seq}:${call.block}`)).size).toBe(results.length)
    }),
    runs(300),
  )
})

it("refuses each corruption with its own error and event, and passes it on request with one gap", async () => {
  await fc.assert(
    fc.asyncProperty(
      turns,
      fc.constantFrom(...CORRUPTIONS),
      turns,
      async (before, { tag, at, lost = -Infinity, events }, after) => {
        const log = numbered([...before, ...events, ...after]).filter(({ seq }) => seq !== before.length + lost)
        const seq = before.length + at
        expect((await project(log)).failure).toMatchObject({
          _tag: tag,
          seq,
          message: expect.stringContaining(`vent ${seq} `),
        })
        const passed = (await project(log, { skipFaults: true })).success
        expect(passed.gaps).toMatchObject([{ seq }])
        expect(asGiven(passed.events)).toEqual(log.filter(isVisible))
      },
    ),
    runs(400),
  )
})

const action = fc.record({
  kind: fc.constantFrom("talk", "talk", "stash", "stash", "race", "start", "continue", "fork"),
  who: fc.nat(),
  which: fc.nat(),
  events: turn,
})

/** Plays sessions that talk, stash, continue and fork. `before` is what a session inherited from outside its log. */
const play = async (points, actions) => {
  const sessions = [{ id: "s0", log: [], before: [] }]
  const history = new Map()
  const chainEvents = async (id) =>
    id ? (await Promise.all((await points.chain(id)).map((point) => points.events(point.id)))).flat() : []
  const stash = async ({ id, log, before }) => {
    const point = await points
      .session(id)
      .stash(log)
      .catch((error) => (error._tag === "EmptyPoint" ? undefined : Promise.reject(error)))
    const expected = [...before, ...log.filter(isVisible)]
    if (point) history.set(point.id, { point, expected })
    expect(asGiven(await chainEvents((await points.session(id).head())?.point.id))).toEqual(expected)
  }

  for (const { kind, who, which, events } of actions) {
    const session = sessions[who % sessions.length]
    const id = `s${sessions.length}`
    if (kind === "start") sessions.push({ id, log: [], before: [] })
    else if (kind === "continue" && history.size > 0) {
      const { point, expected } = [...history.values()][which % history.size]
      await points.session(id).continueFrom(point.id)
      sessions.push({ id, log: [], before: expected })
    } else if (kind === "fork") {
      const ends = session.log.filter(({ type }) => type === "turn-end")
      const length = (ends[which % ends.length]?.seq ?? -1) + 1
      await points.session(id).fork(session.id, session.log.slice(0, length))
      sessions.push({ id, log: session.log.slice(0, length), before: session.before })
    } else {
      session.log = [...session.log, ...numbered(events, session.log.length)]
      if (kind !== "talk") await Promise.all(kind === "race" ? [stash(session), stash(session)] : [stash(session)])
    }
  }
  for (const session of sessions) await stash(session)
  return { sessions, history, chainEvents }
}

describe.each(STORES)("over the $name store", ({ layer }) => {
  const overWorkspaces = (times, check, ...more) =>
    fc.assert(
      fc.asyncProperty(fc.array(action, { maxLength: 16, size: "max" }), ...more, async (actions, ...given) => {
        await using points = tempPoints(layer)
        await check(points, await play(points, actions), ...given)
      }),
      runs(times),
    )

  it("holds each visible event once and in order, through races, forks and continuations, and changes no Point", () =>
    overWorkspaces(60, async (points, { history, chainEvents }) => {
      expect(await points.list()).toEqual([...history.values()].map(({ point }) => point))
      for (const [id, { expected }] of history) expect(asGiven(await chainEvents(id))).toEqual(expected)
      expect((await points.run(verifyPoints(points.root))).problems).toEqual([])
    }))

  it("lets a session read and search the Points of its ancestry and no others", () =>
    overWorkspaces(30, async (points, { sessions, history }) => {
      for (const { id } of sessions) {
        const session = points.session(id)
        const ancestry = new Set()
        for (let at = (await session.head())?.point.id; at; at = history.get(at).point.parents[0]) ancestry.add(at)
        const unknown = await session.read({ point_id: "0000000000000000" })
        for (const point of history.keys()) {
          const outcome = await session.read({ point_id: point })
          if (ancestry.has(point)) expect(outcome.value.id).toBe(point)
          else expect(outcome).toEqual(unknown)
          const query = Array.from(eventText((await points.events(point))[0]))
            .slice(0, 4)
            .join("")
          if (query.trim() === "") continue
          const { hits, more } = (await session.search({ query })).value
          expect(hits.filter((hit) => !ancestry.has(hit.point))).toEqual([])
          if (!more) expect(hits.some((hit) => hit.point === point)).toBe(ancestry.has(point))
        }
      }
    }))

  it("imports an export whole, and nothing of one in which a character has changed", () =>
    overWorkspaces(
      25,
      async (points, _, place) => {
        const all = await points.list()
        const lines = await Promise.all(all.map((point) => points.run(toJsonLine(points.root, point))))
        const text = lines.join("\n")
        await using copy = tempPoints(layer)
        if (text) {
          const at = place % text.length
          const altered = `${text.slice(0, at)}${text[at] === "7" ? "8" : "7"}${text.slice(at + 1)}`
          await expect(copy.run(importPoints(copy.root, altered.split("\n")))).rejects.toMatchObject({
            _tag: "BadImport",
          })
          expect(await copy.list()).toEqual([])
        }
        await copy.run(importPoints(copy.root, lines))
        expect(await copy.list()).toEqual(all)
        for (const { id } of all) expect(await copy.events(id)).toEqual(await points.events(id))
      },
      fc.nat(),
    ))

  it("prunes exactly the Points that no existing session reaches", () =>
    overWorkspaces(
      25,
      async (points, { sessions }, alive) => {
        const exists = ({ id }) => alive[Number(id.slice(1))] ?? false
        const reached = new Set()
        for (const { id } of sessions.filter(exists)) {
          const head = (await points.session(id).head())?.point.id
          for (const point of head ? await points.chain(head) : []) reached.add(point.id)
        }
        await points.run(prunePoints(points.root, { exists }))
        expect(new Set((await points.list()).map(({ id }) => id))).toEqual(reached)
        expect((await points.run(verifyPoints(points.root))).problems).toEqual([])
      },
      fc.array(fc.boolean()),
    ))
})
