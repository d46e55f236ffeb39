import * as fc from "fast-check"
import { expect, it } from "vitest"
import { anchorsOf } from "../test/support/belay.ts"
import { Session } from "./model/Session.ts"
import { lineText, rewrite, script, step } from "./model/steps.ts"
import { newTally, play } from "./model/World.ts"
import { runs } from "./support.ts"

it("promises 1 to 5 hold after every step of two agents, an outsider, restarts, forks and lost stores", async () => {
  const tally = newTally()
  await fc.assert(
    fc.asyncProperty(script(1, 160), (session) => play(session, tally)),
    { ...runs(80), plugins: [fc.unbiased()] },
  )
  // A Belay that refused everything, or never left anything out, would keep every promise.
  if (tally.steps < 4000) return
  expect(tally.validRefused / tally.valid).toBeLessThan(0.1)
  for (const times of Object.values(tally)) expect(times).toBeGreaterThan(0)
})

const edit = step.filter(({ kind }) => kind === "edit")
const anyChange = step.filter(({ kind }) => ["edit", "quote", "write", "undo", "outside"].includes(kind))

/** Random sessions seldom reach these openings, so each is played on its own. The first agent's host reports. */
const holdsAfter = (opening: fc.Arbitrary<Array<object>>, agent: number, numRuns: number) =>
  fc.assert(
    fc.asyncProperty(script(0, 0), opening, fc.array(edit, { minLength: 3 }), ({ setting }, steps, edits) => {
      const rest = edits.map((each) => ({ ...each, agent, path: "a.ts" }))
      return play({ setting: { ...setting, hosts: ["reporting", "named"] }, steps: [...steps, ...rest] })
    }),
    { ...runs(numRuns), plugins: [fc.unbiased()] },
  )

const READ = { kind: "read", agent: 0, path: "a.ts" }
const changes = fc
  .array(anyChange, { minLength: 1, maxLength: 4 })
  .map((steps) => steps.map((each) => ({ ...each, path: "a.ts", ...("agent" in each && { agent: 0 }) })))

it("a fork edits only what it was shown, whatever its parent has done since", () =>
  holdsAfter(
    changes.map((steps) => [READ, { kind: "fork", agent: 0 }, ...steps]),
    1,
    100,
  ))

it("rows that the host cut from a result show nothing of what changed", () =>
  holdsAfter(
    fc.tuple(changes, fc.nat(9)).map(([steps, from]) => [READ, ...steps, { ...READ, spilled: [from, 50] }]),
    0,
    100,
  ))

const afterOutside = (...kinds: Array<string>) =>
  rewrite
    .filter(({ kind }) => kinds.includes(kind))
    .map((change) => [READ, { kind: "outside", path: "a.ts", rewrite: change }])

it("an anchor does not pass to its line's old text in a new block or a new file", () =>
  holdsAfter(
    afterOutside("handOver", "remake").map((steps) => [...steps, READ]),
    0,
    100,
  ))

it("text does not land at a depth that its line no longer has", () => holdsAfter(afterOutside("format"), 0, 60))

it("an agent that has read only some pages changes nothing between them", () => {
  const page = fc.record({ offset: fc.nat(44), limit: fc.nat(4) }).map((window) => ({ ...READ, ...window }))
  return holdsAfter(fc.array(page, { minLength: 2, maxLength: 6 }), 0, 60)
})

const caller = { agent: "main" }
const blocks = (label: string) =>
  fc
    .array(fc.array(lineText, { maxLength: 4 }), { minLength: 2, maxLength: 5 })
    .map((bodies) => bodies.flatMap((body, at) => [`${label}${at}(x) {`, ...body, `} // ${label}${at}`]))
const joined = (lines: Array<string>, end = "\n") => lines.map((line) => line + end).join("")

/** Reads `lines`, lets `after` take their place, and replaces the one that was at `line`. */
const editAfter = async (
  session: Session,
  path: string,
  lines: Array<string>,
  after: string,
  line: number,
  text = "edited",
) => {
  session.put(path, joined(lines))
  const anchor = anchorsOf(await session.call(caller, "read", { file_path: path }))[line]
  session.put(path, after)
  return session.call(caller, "edit", { file_path: path, edits: [[anchor, anchor, text]] })
}

const inSession = async (use: (session: Session, newPath: (extension: string) => string) => Promise<void>) => {
  const session = new Session()
  let files = 0
  await use(session, (extension) => `${files++}.${extension}`).finally(() => session.close())
}

it("new lines elsewhere, other line endings and a formatter do not block an edit", () =>
  inSession((session, newPath) =>
    fc.assert(
      fc.asyncProperty(
        blocks("f"),
        fc.nat(),
        fc.array(fc.nat(), { maxLength: 3 }),
        fc.constantFrom("", "\t", "      "),
        fc.constantFrom("\n", "\r\n"),
        async (lines, pick, places, indent, end) => {
          const [path, line] = [newPath("ts"), pick % lines.length]
          const headings = lines.flatMap((text, at) => (text.endsWith("(x) {") ? at : []))
          const added = new Set(places.map((place) => headings[place % headings.length]))
          const changed = (texts: Array<string>) =>
            texts.flatMap((text, at) => [
              ...(added.has(at) ? [`added${at}()`] : []),
              text === "edited" ? indent + text : `${indent}${text.trim().replace(") {", "){")} `,
            ])
          const result = await editAfter(session, path, lines, joined(changed(lines), end), line, `${indent}edited`)
          expect(session.content(path), result.text).toBe(joined(changed(lines.with(line, "edited")), end))
        },
      ),
      runs(150),
    ),
  ))

it("whitespace that means something is a change, which refuses the edit", () =>
  inSession((session, newPath) =>
    fc.assert(
      fc.asyncProperty(
        blocks("f"),
        fc.nat(),
        fc.constantFrom(
          ...["py", "yaml", "md", "mk", "unknown"].map((extension) => [extension, "    only()", "only()"]),
          ...["ts", "py", "go", "rs", "java", "sh"].map((extension) => [extension, 'only("a  b")', 'only("a b")']),
          ["ts", "return only", "returnonly"],
          ["c", "only - -1", "only --1"],
        ),
        async (others, pick, [extension, old, now]) => {
          const [path, line] = [newPath(extension), pick % others.length]
          const after = joined(others.toSpliced(line, 0, now))
          const result = await editAfter(session, path, others.toSpliced(line, 0, old), after, line)
          expect(result.text).toMatch(/^\[E_RANGE_STALE\]/)
          expect(session.content(path)).toBe(after)
        },
      ),
      runs(100),
    ),
  ))

it("among thousands of like lines, no anchor is given again after a restart, a new connection or a lost store", async () => {
  const event = fc.constantFrom("restart", "lose", "reconnect", "fork")
  await fc.assert(
    fc.asyncProperty(fc.array(event, { minLength: 1, maxLength: 3 }), (events) =>
      inSession(async (session, newPath) => {
        const results: Array<string> = []
        // Only a transcript outlives the store, and only a family outlives a connection.
        const host = events.includes("reconnect") ? { family: "all" } : {}
        const reports = (events.includes("lose") || events.includes("fork")) && { transcript: () => results }
        let agent = { agent: "first", ...host, ...reports }
        for (const [index, happening] of ["start", ...events].entries()) {
          await session.restart(() => happening === "lose" && session.deleteStore())
          if (happening === "fork") agent = { ...agent, agent: `fork ${index}`, parent: agent.agent }
          if (happening === "reconnect") agent = { ...agent, agent: `connection ${index}`, parent: undefined }
          const file_path = newPath("txt")
          session.put(file_path, "}\n".repeat(1000))
          results.push((await session.call(agent, "read", { file_path })).text)
        }
        expect(new Set(results.flatMap((text) => anchorsOf({ text }))).size).toBe(1000 * results.length)
      }),
    ),
    runs(20),
  )
})

it("a fork that has lost its ledger does not take its parent's later anchors for its own", () =>
  inSession(async (session) => {
    const [ofParent, ofFork]: Array<Array<string>> = [[], []]
    const parent = { agent: "parent", transcript: () => ofParent }
    const fork = { agent: "fork", parent: "parent", transcript: () => ofFork }
    const read = async (agent, file_path: string, lines = 1000) => {
      session.put(file_path, "}\n".repeat(lines))
      return (await session.call(agent, "read", { file_path })).text
    }
    ofParent.push(await read(parent, "shared.txt", 5))
    ofFork.push(ofParent[0])
    ofFork.push(await read(fork, "of-fork.txt"))
    await session.restart(() => session.deleteStore())
    ofParent.push(await read(parent, "of-parent.txt"))
    ofFork.push(await read(fork, "of-parent.txt"))
    expect(new Set(ofFork.flatMap((text) => anchorsOf({ text }))).size).toBe(2005)
  }))
