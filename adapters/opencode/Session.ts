/** One session of opencode's, which is one agent of Belay's. A subagent has a session of its own. */
import { randomUUID } from "node:crypto"
import { resolve } from "node:path"
import type { Agent, AgentOptions, Belay } from "../promise/index.ts"
import type { Client, Message } from "./host.ts"
import { type Caller, HostWrites } from "./HostWrites.ts"
import { allTexts, eventsOf, isPruned, sentText, sentToModel, toolParts } from "./messages.ts"

const about = (id: string) => ({ path: { id }, throwOnError: true }) as const

const topOf = async (client: Client, id: string): Promise<string> => {
  const { parentID } = (await client.session.get(about(id))).data
  return parentID === undefined ? id : topOf(client, parentID)
}

export class Session {
  readonly id: string
  readonly #belay: Belay
  readonly #client: Client
  #worksFor: string | undefined
  /** Every message, compacted ones too, as of the last `load`. */
  #log: ReadonlyArray<Message> = []
  /** The messages of the latest request. It is opencode's own list, so it shows what later plugins take out. */
  #request: ReadonlyArray<Message> = []
  #parent: string | undefined
  #isSummarising = false
  /** The rules files that were added to results since that request. */
  readonly #newRules = new Set<string>()
  /** For each of opencode's own tools that is running, how to say that it has ended. */
  readonly #running = new Map<string, () => Promise<void>>()
  /** Shared by the calls that answer the latest request. */
  batch: string | undefined
  readonly hostWrites = new HostWrites()
  model: string | undefined

  constructor(id: string, belay: Belay, client: Client) {
    this.id = id
    this.#belay = belay
    this.#client = client
  }

  get isSubagent(): boolean {
    return this.#worksFor !== undefined
  }

  async load(): Promise<this> {
    const [top, log] = await Promise.all([topOf(this.#client, this.id), this.#client.session.messages(about(this.id))])
    this.#worksFor = top === this.id ? undefined : top
    this.#log = log.data
    // opencode does not record where a fork came from, but the results that it copied name their session.
    const makers = toolParts(this.#log).map(({ state }) => state.metadata?.belay?.session)
    this.#parent = makers.findLast((id) => id !== undefined && id !== this.id)
    return this
  }

  agent(options: AgentOptions = {}): Agent {
    return this.#belay.agent(this.id, {
      parent: this.#parent,
      worksFor: this.#worksFor,
      model: this.model,
      transcript: () => allTexts([...this.#log, ...this.#request]),
      context: () => toolParts(sentToModel(this.#request)).map(sentText),
      ...options,
    })
  }

  /** For a call of the model's next message. */
  caller(directory: string): Caller {
    const notes = toolParts([...this.#log, ...this.#request]).flatMap(({ state }) => state.metadata?.belay ?? [])
    const hasSeen = (file: string) =>
      notes.some(({ shownPaths = [], changedPaths = [] }) =>
        [...shownPaths, ...changedPaths].some((path) => resolve(directory, path) === file),
      )
    return { agent: this.agent(), directory, batch: this.batch, hasSeen }
  }

  /** The conversation as the user sees it. Messages that were undone stay in the log until the next prompt. */
  async history(): Promise<ReadonlyArray<Message>> {
    const [{ data }] = await Promise.all([this.#client.session.get(about(this.id)), this.load()])
    const undone = this.#log.findIndex(({ info }) => info.id === data.revert?.messageID)
    return undone < 0 ? this.#log : this.#log.slice(0, undone)
  }

  /** A summary is written from the results themselves, and a stub that it quotes must still be found. */
  async beforeSummary(): Promise<void> {
    this.#isSummarising = true
    await this.load()
  }

  /** Puts stubs in place of old results. opencode loads the messages anew for each request, so its log keeps them. */
  async beforeRequest(messages: ReadonlyArray<Message>): Promise<void> {
    this.batch = randomUUID()
    const isForSummary = this.#isSummarising
    this.#isSummarising = false
    if (isForSummary) return
    this.#request = messages
    this.#newRules.clear()
    const sent = sentToModel(messages)
    const events = eventsOf(sent, sentText)
    const { replacements } = await this.agent().fold(events)
    const stubs = new Map(replacements.map(({ index, text }) => [index, text]))
    const places = events.flatMap(({ type }, index) => (type === "tool-result" ? [index] : []))
    toolParts(sent).forEach((part, nth) => {
      const stub = stubs.get(places[nth]!)
      if (stub) part.state = { ...part.state, [part.state.status === "completed" ? "output" : "error"]: stub }
    })
  }

  /** The rules for a file that the model does not have yet. opencode's own `read` notes them as `loaded` too. */
  async rulesFor(path: string, names: ReadonlyArray<string>): ReturnType<Agent["nestedRules"]> {
    const held = toolParts(sentToModel(this.#request)).filter((part) => !isPruned(part))
    const given = [...this.#newRules, ...held.flatMap(({ state }) => state.metadata?.loaded ?? [])]
    return this.agent().nestedRules(path, [names], new Set(given))
  }

  gaveRules(keys: ReadonlyArray<string>): void {
    for (const key of keys) this.#newRules.add(key)
  }

  /** What changes from now until `toolEnded` is this session's work. */
  toolStarted(callId: string): Promise<void> {
    return new Promise((started, failed) => {
      const run = this.agent().runTool(
        () =>
          new Promise<void>((end) => {
            this.#running.set(callId, () => (end(), run))
            started()
          }),
      )
      run.catch(failed)
    })
  }

  async toolEnded(callId: string): Promise<void> {
    const end = this.#running.get(callId)
    this.#running.delete(callId)
    await end?.()
  }

  async close(): Promise<void> {
    await this.hostWrites.close()
    await Promise.all(Array.from(this.#running.keys(), (callId) => this.toolEnded(callId)))
    if (!this.isSubagent) await this.agent().endTurn()
    await this.agent().release()
  }
}
