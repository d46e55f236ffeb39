/** Plays a script against Belay and the model at once, and checks promises 1 to 5 after every step. */
import assert from "node:assert/strict"
import { judgeEdit, judgeEvery, judgeQuote, quoted, type Verdict, worded } from "./edits.ts"
import { type Change, Mind } from "./Mind.ts"
import { spill, takeIn } from "./results.ts"
import { asSaved, asShown, asWritten, created, reverted, rewritten, undone } from "./rewrites.ts"
import { Session } from "./Session.ts"
import { PATHS } from "./steps.ts"
import { contentOf, EMPTY, newLine, type Text } from "./text.ts"

const CRAMPED = { cache_max_entries: 3, cache_max_bytes: 900, cache_max_entry_bytes: 600 }
const LOGGED_STEPS = 12

export const newTally = () => ({
  steps: 0,
  made: 0,
  forbidden: 0,
  valid: 0,
  validRefused: 0,
  undone: 0,
  renamed: 0,
  linesLeftOut: 0,
  cacheHits: 0,
})

interface Agent {
  name: string
  readonly host: "reporting" | "named" | "connections"
  readonly parent?: Agent
  /** The part of a fork's transcript that it was born with, where its host says. */
  readonly beforeFork?: () => Array<string>
  mind: Mind
  called?: boolean
  /** Whether it has made a call since Belay last started. */
  inMemory?: boolean
  /** Whether the store has lost anchors that it was given. */
  orphaned?: boolean
}

class World {
  readonly files = new Map<string, Text>()
  readonly earlier = new Map<string, Text>()
  readonly log: Array<string> = []
  readonly agents: Array<Agent>
  readonly session: Session
  readonly tally: ReturnType<typeof newTally>

  constructor(setting, session: Session, tally: ReturnType<typeof newTally>) {
    this.session = session
    this.tally = tally
    this.agents = setting.hosts.map((host, at) => ({ name: `agent ${at}`, host, mind: new Mind() }))
    PATHS.forEach((path, at) => this.changeOutside(path, created(setting.files[at])))
  }

  callerOf({ name, host, parent, beforeFork, mind }: Agent) {
    const reports = host === "reporting" && { transcript: () => mind.transcript, context: () => mind.context }
    return {
      agent: name,
      parent: parent?.name,
      beforeFork,
      family: host === "connections" ? host : undefined,
      ...reports,
    }
  }

  /** A fork that has made no call yet will start from what its parent knows by then. */
  heirsOf(agent: Agent): Array<Agent> {
    return this.agents.filter(({ parent, called }) => parent === agent && !called)
  }

  set(path: string, file: Text | undefined, by?: Agent): void {
    if (this.files.has(path)) this.earlier.set(path, this.files.get(path)!)
    if (file) this.files.set(path, file)
    else this.files.delete(path)
    for (const agent of this.agents) if (agent !== by || !file) agent.mind.calmSince.delete(path)
    if (!by || !file) return
    by.mind.pictures.set(path, file.lines)
    for (const heir of this.heirsOf(by)) heir.mind.catchUp(path, file.lines, false)
  }

  changeOutside(path: string, file: Text | undefined): void {
    this.log.push(`outside, ${path} becomes ${JSON.stringify(contentOf(file))}`)
    this.set(path, file)
    this.session.put(path, contentOf(file))
  }

  async call(agent: Agent, tool, args: object, byHost = false) {
    this.session.opened.clear()
    const result = await this.session.call({ ...this.callerOf(agent), byHost }, tool, args)
    this.log.push(`${agent.name}: ${tool} ${JSON.stringify(args)}\n${result.text}`)
    assert.doesNotMatch(result.text, /^\[E_(INTERNAL|STORE|BAD_ARGUMENTS)\]/)
    agent.mind.clock++
    if (this.session.opened.size > 0) Object.assign(agent, { called: true, inMemory: true })
    // A named agent's next call puts the anchors that are still in memory into the new store.
    if (this.session.opened.size > 0 && agent.host === "named") agent.orphaned = false
    for (const path of this.session.opened) {
      for (const { mind } of [agent, ...this.heirsOf(agent)]) mind.catchUp(path, this.files.get(path)!.lines)
    }
    if (agent.called) agent.mind.asForked.clear()
    return result
  }

  hear({ mind }: Agent, result: string, start?: number) {
    const counts = takeIn(mind, this.files, result, start)
    mind.transcript.push(result)
    mind.context = [...mind.context, result]
    return counts
  }

  commit(agent: Agent, { files = new Map(), whole, unseen }: Verdict): void {
    const changes = [...files].map(([path, after]): Change => ({ path, before: this.files.get(path), after, whole }))
    if (changes.length > 0) agent.mind.undoable.push(changes)
    for (const { path, before, after } of changes) {
      const old = new Set(before?.lines.map(({ id }) => id))
      for (const { id } of after?.lines ?? [])
        if (!old.has(id) && !unseen?.has(id)) agent.mind.written.set(id, agent.mind.clock)
      if (whole) agent.mind.wrote(path, after!.lines)
      this.set(path, after, agent)
    }
  }

  settle(agent: Agent, verdict: Verdict, result): void {
    const refused = result.isError && result.value.code !== "E_NOOP_LOOP"
    if (verdict.forbidden) assert(refused, `Promise 1: the call was accepted, but ${verdict.forbidden}`)
    if (verdict.required) assert(!refused, "The call was refused, though nothing stood in its way")
    this.tally.forbidden += Number(verdict.forbidden !== undefined)
    this.tally.valid += Number(verdict.valid === true)
    this.tally.validRefused += Number(verdict.valid === true && refused)
    this.tally.made += Number(!result.isError && result.value.changed)
    if (!result.isError) this.commit(agent, verdict)
    this.hear(agent, result.text)
  }

  async read(agent: Agent, { path, offset, limit, spilled }) {
    const total = this.files.get(path)?.lines.length
    const start = offset === undefined || !total ? 0 : offset % total
    const window = offset === undefined ? {} : { offset: start + 1, limit: limit + 1 }
    const { text, isError } = await this.call(agent, "read", { file_path: path, ...window })
    assert.equal(isError, total === undefined)
    const received = spilled && agent.host === "reporting" ? spill(text, spilled[0], spilled[1]) : text
    if (received !== text) {
      this.log.push(`the host passes on\n${received}`)
      await this.session.withdraw(this.callerOf(agent), text, received)
      agent.mind.calmSince.delete(path)
    }
    const { covered, leftOut } = this.hear(agent, received, start)
    assert.equal(covered, Math.min(window.limit ?? Infinity, (total ?? 0) - start), "The read skipped lines")
    assert(agent.host === "reporting" || leftOut === 0, "Promise 5: text was left out though the host proves nothing")
    this.tally.linesLeftOut += leftOut
    const { calmSince, clock } = agent.mind
    if (covered === total && received === text && !calmSince.has(path)) calmSince.set(path, clock)
  }

  /** The host's own code reads under the agent's name, and the agent hears nothing of it. */
  async hostRead(agent: Agent, { path }) {
    await this.call(agent, "read", { file_path: path }, true)
  }

  async edit(agent: Agent, step) {
    const entries = worded(agent.mind, step)
    const edits = entries.flatMap(([path, entry], at) =>
      path === (entries[at - 1]?.[0] ?? step.path) ? [entry] : [["file", path], entry],
    )
    const result = await this.call(agent, "edit", { file_path: step.path, edits })
    const verdicts = judgeEdit(agent.mind, this.files, entries)
    // Readings that give the same bytes differ in where the report says that the change was made.
    const places = Array.from(result.text.matchAll(/^@@ line (\d+)/gm), ([, line]) => Number(line) - 1)
    const fitting = verdicts.filter(({ files }) =>
      PATHS.every((path) => files && this.matches(path, files.get(path) ?? this.files.get(path))),
    )
    const closest = fitting.find(({ places: own }) => places.every((place) => own!.includes(place)))
    this.settle(agent, closest ?? fitting[0] ?? verdicts[0]!, result)
  }

  async quote(agent: Agent, step) {
    const quote = quoted(agent.mind, step)
    const result = await this.call(agent, "edit", { file_path: step.path, ...quote })
    this.settle(agent, judgeQuote(agent.mind, this.files, step.path, quote), result)
  }

  async every(agent: Agent, { paths, find }) {
    const edits = paths.flatMap((path) => [
      ["file", path],
      ["every", find, "Q"],
    ])
    const result = await this.call(agent, "edit", { file_path: paths[0], edits })
    this.settle(agent, judgeEvery(agent.mind, this.files, paths, find), result)
  }

  async deleteFile(agent: Agent, { path }) {
    const result = await this.call(agent, "edit", { file_path: path, edits: [["delete_file"]] })
    const files = new Map([[path, undefined]])
    this.settle(agent, this.files.has(path) ? { files, required: true } : { forbidden: `${path} is missing` }, result)
  }

  /** The lines keep who they are. If somebody puts the old file back, its lines are others. */
  carry(agent: Agent, from: string, into: string, file: Text): void {
    for (const { mind } of [agent, ...this.heirsOf(agent)]) mind.renamed(from, into, file.lines)
    this.set(from, undefined, agent)
    this.earlier.set(from, { ...file, lines: file.lines.map(({ text, end }) => newLine(text, end)) })
    this.set(into, file, agent)
  }

  async renameFile(agent: Agent, { path, into: wanted }) {
    const into = PATHS.find((name) => !this.files.has(name)) ?? wanted
    const file = this.files.get(path)
    const result = await this.call(agent, "edit", { file_path: path, edits: [["rename_file", into]] })
    assert.equal(!result.isError, file !== undefined && !this.files.has(into), "A rename needs a file, and a free name")
    if (!result.isError) {
      agent.mind.undoable.push([
        { path, before: file, after: undefined, renamedTo: into },
        { path: into, before: undefined, after: file },
      ])
      this.carry(agent, path, into, file!)
      this.tally.renamed++
    }
    this.hear(agent, result.text)
  }

  async write(agent: Agent, { path, rewrites }) {
    const before = this.files.get(path)
    const sent = rewrites.reduce((file, rewrite) => rewritten(path, file, rewrite), asShown(before ?? EMPTY))
    const result = await this.call(agent, "write", { file_path: path, content: contentOf(sent) })
    const wanted = asSaved(before ?? EMPTY, sent, this.session.content(path) ?? "")
    const changes = contentOf(wanted) !== contentOf(before)
    const allowed = agent.mind.knowsAll(path, before?.lines ?? [])
    const required = !before || agent.mind.calmSince.has(path)
    if (changes && !result.isError) {
      agent.mind.calmSince.delete(path)
      agent.mind.seams.delete(path)
    }
    const files = new Map(changes ? [[path, asWritten(path, before ?? EMPTY, wanted)]] : [])
    this.settle(
      agent,
      allowed ? { files, required, whole: true } : { forbidden: `${path} has something unseen in it` },
      result,
    )
  }

  async undo(agent: Agent, { path }) {
    const { undoable, calmSince } = agent.mind
    const entry = undoable.findLast((changes) => changes.some((change) => change.path === path))
    const result = await this.call(agent, "undo", { file_path: path })
    const isAt = (side: "before" | "after") => (change: Change) =>
      contentOf(change[side]) === contentOf(this.files.get(change.path))
    const pending = entry?.filter((change) => !isAt("before")(change)) ?? []
    const possible = pending.length > 0 && pending.every(isAt("after"))
    assert.equal(!result.isError, possible, `Promise 2: undo was ${possible ? "refused" : "accepted"}`)
    if (entry && (possible || pending.length === 0)) undoable.splice(undoable.indexOf(entry), 1)
    for (const { path, before, after, whole, renamedTo } of result.isError ? [] : pending) {
      if (whole) calmSince.delete(path)
      if (renamedTo) this.carry(agent, renamedTo, path, before!)
      else this.set(path, before && after ? undone(before, after, this.files.get(path)!) : before, agent)
    }
    this.tally.undone += Number(!result.isError)
    this.hear(agent, result.text)
  }

  compact({ mind }: Agent, { how, result }) {
    const at = result % mind.context.length
    const pruned = how === "prune" ? [mind.context[at]?.slice(0, 40 + (result % 200)) ?? ""] : []
    mind.context = how === "all" ? [] : mind.context.toSpliced(at, 1, ...pruned)
  }

  async cache(agent: Agent, { action }) {
    const { value: stats } = await this.call(agent, "cache", { action })
    assert(stats.entries <= stats.maxEntries && stats.cachedBytes <= stats.maxBytes, "Promise 4: over budget")
    this.tally.cacheHits += stats.hits
  }

  fork(agent: Agent) {
    if (agent.host !== "reporting" || !agent.called) return
    const inherited = [...agent.mind.transcript]
    const beforeFork = inherited.length % 3 > 0 ? () => inherited : undefined
    const fork = {
      name: `fork ${this.log.length}`,
      host: agent.host,
      parent: agent,
      beforeFork,
      mind: agent.mind.fork(),
    }
    this.agents[1 - this.agents.indexOf(agent)] = fork
    this.log.push(`${fork.name} starts from ${agent.name}`)
  }

  /** With no store, no memory and no transcript, nothing is left that knows the old anchors: a new conversation starts. */
  endOrphans(): void {
    for (const agent of this.agents) {
      if (!agent.orphaned || agent.inMemory || agent.host === "reporting") continue
      Object.assign(agent, { mind: new Mind(), orphaned: false })
    }
  }

  async restart(meanwhile?: () => void) {
    this.log.push("restart")
    await this.session.restart(meanwhile)
    for (const agent of this.agents) {
      agent.inMemory = false
      // Anchors that were only in memory since the store was lost go now. Undo is never only in memory.
      if (agent.orphaned) agent.mind.loseAnchors()
      if (agent.host !== "connections") continue
      agent.name += "'"
      agent.mind.loseLedger()
    }
    this.endOrphans()
  }

  async lose({ how }) {
    this.log.push(`the store is lost: ${how}`)
    for (const agent of this.agents) {
      agent.orphaned = true
      agent.mind.loseLedger()
    }
    if (how === "running") this.session.deleteStore()
    else await this.restart(() => (how === "deleted" ? this.session.deleteStore() : this.session.garbleStore()))
    this.endOrphans()
  }

  matches(path: string, file: Text | undefined): boolean {
    return this.session.content(path) === contentOf(file)
  }

  async take(step): Promise<void> {
    const { kind, path } = step
    const [file, earlier] = [this.files.get(path), this.earlier.get(path)]
    if (step.agent !== undefined) await this[kind](this.agents[step.agent], step)
    else if (kind === "outside") this.changeOutside(path, rewritten(path, file ?? earlier!, step.rewrite))
    else if (kind === "revert") this.changeOutside(path, file ? reverted(earlier ?? EMPTY, file) : earlier)
    else if (kind === "remove") this.changeOutside(path, undefined)
    else await (kind === "lose" ? this.lose(step) : this.restart())
    for (const path of PATHS) {
      assert.equal(this.session.content(path), contentOf(this.files.get(path)), `Promises 1 and 2: ${path} is wrong`)
    }
    this.tally.steps++
  }
}

/** Throws at the first breach, with the last calls and their results. */
export const play = async (
  { setting, steps },
  tally = newTally(),
  open = (config: object) => new Session(config),
): Promise<void> => {
  const session = open(setting.cramped ? CRAMPED : {})
  const world = new World(setting, session, tally)
  try {
    for (const step of steps) await world.take(step)
  } catch (cause) {
    throw new Error(`${(cause as Error).message}\n\n${world.log.slice(-LOGGED_STEPS).join("\n")}`, { cause })
  } finally {
    await session.close()
  }
}
