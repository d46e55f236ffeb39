/**
 * Promise 10 as a model. Two agents and a user each own one line of every shared file, and a folder. So whatever the
 * order of their work, the model knows what a rewind must give: that agent's part as it was, and every other as it is.
 * The user may also trespass on an agent's line, and a rewind must then keep the user's text.
 */
import * as fc from "fast-check"
import assert from "node:assert/strict"
import * as fs from "node:fs"
import { join } from "node:path"
import { openProject, replace } from "../../test/rewind/support.ts"

const AGENTS = ["ann", "bob"]
const ACTORS = [...AGENTS, "user"]
const SHARED = { "lf.txt": "\n", "deep/crlf.txt": "\r\n" }

const agent = fc.constantFrom(...AGENTS)
const file = fc.constantFrom(...Object.keys(SHARED))
const name = fc.constantFrom("a", "b", "a/inner", "中 文")
const action = fc.constantFrom("write", "write", "binary", "remove", "rename", "chmod", "link")

const step = fc.oneof(
  { weight: 3, arbitrary: fc.record({ do: fc.constant("toggleTurn"), agent }) },
  { weight: 3, arbitrary: fc.record({ do: fc.constant("edit"), agent, file, bySubagent: fc.boolean() }) },
  { weight: 3, arbitrary: fc.record({ do: fc.constant("setLine"), actor: fc.constantFrom(...ACTORS), file }) },
  {
    weight: 4,
    arbitrary: fc.record({ do: fc.constant("shell"), actor: fc.constantFrom(...ACTORS), action, name, to: name }),
  },
  { weight: 1, arbitrary: fc.record({ do: fc.constant("trespass"), agent, file }) },
  { weight: 3, arbitrary: fc.record({ do: fc.constant("rewind"), agent, back: fc.nat(3), regret: fc.boolean() }) },
)

export const scripts = fc.record({
  reportsTools: fc.boolean(),
  apart: fc.boolean(),
  steps: fc.array(step, { minLength: 8, maxLength: 30, size: "max" }),
})

const clear = (path) => fs.rmSync(path, { recursive: true, force: true })

const runShell = (folder, { action, name, to }, text) => {
  const path = join(folder, name)
  const typeOf = (place) => fs.lstatSync(place, { throwIfNoEntry: false })
  const makeRoom = (relative) => {
    const parent = join(folder, relative, "..")
    if (!typeOf(parent)?.isDirectory()) clear(parent)
    fs.mkdirSync(parent, { recursive: true })
    clear(join(folder, relative))
  }
  const exists = typeOf(join(path, ".."))?.isDirectory() && typeOf(path)
  if (action === "remove") return exists && clear(path)
  if (action === "chmod") return exists && exists.isFile() && fs.chmodSync(path, exists.mode ^ 0o111)
  if (action === "rename") {
    if (!exists || name[0] === to[0]) return
    makeRoom(to)
    return fs.renameSync(path, join(folder, to))
  }
  makeRoom(name)
  if (action === "link") fs.symlinkSync(text, path)
  else fs.writeFileSync(path, action === "binary" ? Buffer.from(`\0\xff${text}`, "latin1") : text)
}

/** The tree in parts that each have one owner: `ann/…`, and `ann:lf.txt` for her line of a shared file. */
const partsOf = (tree) =>
  Object.fromEntries(
    Object.entries(tree).flatMap(([path, content]) => {
      if (!(path in SHARED)) return [[path, content]]
      const lines = content.split(SHARED[path])
      const isOwned = (_, at) => at % 2 === 1 && at < 2 * ACTORS.length
      return [
        [path, lines.filter((line, at) => !isOwned(line, at)).join()],
        ...lines.filter(isOwned).map((line, at) => [`${ACTORS[at]}:${path}`, line]),
      ]
    }),
  )

const playIn = async (project, { reportsTools, apart, steps }): Promise<number> => {
  const belays = { ann: project.belay, bob: apart ? await project.open() : project.belay }
  const [turns, open] = [{ ann: [], bob: [] }, new Set()]
  const trespassedAt = new Map()
  const parts = () => partsOf(project.tree())
  let [clock, restoredFiles] = [0, 0]

  const toggleTurn = async (who) => {
    if (open.delete(who)) return assert.deepEqual(await belays[who].agent(who).endTurn(), {})
    const { id, problem } = await belays[who].agent(who).beginTurn("work", { reportsTools, wait: !reportsTools })
    assert.equal(problem, undefined)
    open.add(who)
    turns[who].push({ id, at: clock, parts: parts() })
  }

  /** Where hosts announce no tools, a change can be told apart only if nobody else's turn is open. */
  const act = async (actor, change) => {
    if (!reportsTools) for (const other of AGENTS) if (other !== actor && open.has(other)) await toggleTurn(other)
    if (actor !== "user" && !open.has(actor)) await toggleTurn(actor)
    await (reportsTools && actor !== "user" ? belays[actor].agent(actor).runTool(change) : change())
  }

  const setLine = (owner, path, author) =>
    project.put(path, project.text(path).replace(parts()[`${owner}:${path}`], `${author} ${clock};`))

  const rewind = async ({ agent: who, back, regret }) => {
    if (open.has(who)) await toggleTurn(who)
    const target = turns[who].at(-1 - (back % turns[who].length))
    if (!target) return
    const [session, tree, before] = [belays[who].agent(who), project.tree(), parts()]
    const preview = await session.rewind(target.id, { dryRun: true })
    assert.deepEqual(project.tree(), tree)
    const done = await session.rewind(target.id, { fingerprint: preview.fingerprint })
    turns[who].push({ id: done.id, at: clock, parts: before })
    restoredFiles += done.restored.length

    const [after, now] = [parts(), project.tree()]
    for (const key of new Set([before, after, target.parts].flatMap(Object.keys))) {
      if (!key.startsWith(`${who}/`) && !key.startsWith(`${who}:`))
        assert.equal(after[key], before[key], `${key} is somebody else's`)
      else if (!(trespassedAt.get(key) >= target.at))
        assert.equal(after[key], target.parts[key], `${key} is not restored`)
      else if (before[key] === `trespass ${trespassedAt.get(key)};`)
        assert.equal(after[key], before[key], `${key} lost the user's text`)
    }
    const asFile = (content) => (content === "folder" ? undefined : content)
    const written = [...new Set([tree, now].flatMap(Object.keys))].filter(
      (path) => asFile(tree[path]) !== asFile(now[path]),
    )
    assert.deepEqual(new Set(written.map((path) => Buffer.from(path, "latin1").toString())), new Set(preview.restored))

    if (!regret) return
    turns[who].push({ id: (await session.rewind(done.id)).id, at: clock, parts: after })
    assert.deepEqual(project.tree(), tree)
  }

  for (const next of steps) {
    clock++
    if (next.do === "toggleTurn") await toggleTurn(next.agent)
    else if (next.do === "rewind") await rewind(next)
    else if (next.do === "setLine") await act(next.actor, () => setLine(next.actor, next.file, next.actor))
    else if (next.do === "shell")
      await act(next.actor, () => runShell(join(project.root, next.actor), next, `text-${clock}`))
    else if (next.do === "trespass") {
      await act("user", () => setLine(next.agent, next.file, "trespass"))
      trespassedAt.set(`${next.agent}:${next.file}`, clock)
    } else {
      if (!open.has(next.agent)) await toggleTurn(next.agent)
      const belay = belays[next.agent]
      const author = next.bySubagent
        ? belay.agent(`${next.agent}'s helper`, { worksFor: next.agent })
        : belay.agent(next.agent)
      await replace(author, next.file, parts()[`${next.agent}:${next.file}`], `${next.agent} ${clock};`)
    }
  }
  return restoredFiles
}

/** Plays a script, and throws where promise 10 is broken. Gives the number of files that rewinds restored. */
export const play = async (script): Promise<number> => {
  const text = (ending) => ACTORS.map((actor) => `# ${actor}${ending}${actor} 0;${ending}`).join("")
  const project = await openProject(
    {
      ...Object.fromEntries(Object.entries(SHARED).map(([path, ending]) => [path, text(ending)])),
      ...Object.fromEntries(ACTORS.map((actor) => [`${actor}/kept`, ""])),
    },
    { syntax_check: false },
  )
  return playIn(project, script).finally(project[Symbol.asyncDispose])
}
