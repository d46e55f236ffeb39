/** Points that last as long as the layer. They are kept as JSON, so nobody can change one through an object. */
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type { Point, StoredEvent } from "../../ports/Point.ts"
import { type EventSearch, type NewPoint, PointStore, type StoredSession } from "../../ports/stores/PointStore.ts"

interface Entry {
  readonly id: string
  readonly parent: string | undefined
  readonly record: string
  readonly bodies: ReadonlyArray<string>
  readonly becameHead: boolean
}

interface Session {
  /** The ids of the Points that have been its head, in order. */
  own: Array<string>
  inherited: string | null
  forked: boolean
  log: string | null
}

const pointOf = ({ record }: Entry): Point => JSON.parse(record) as Point
const isPrompt = ({ type, source }: StoredEvent): boolean =>
  type === "user" || (type === "context" && Object(source).kind === "goal")

const parseEvent = (body: string): StoredEvent => JSON.parse(body) as StoredEvent
const headOf = (session?: Session): string | undefined => session?.own.at(-1) ?? session?.inherited ?? undefined
const withPrefix = (entries: Array<Entry>, prefix: string): Array<Entry> =>
  entries.filter(({ id }) => prefix !== "" && id.startsWith(prefix)).slice(0, 2)

class Workspace {
  readonly points = new Map<string, Entry>()
  readonly sessions = new Map<string, Session>()

  session(id: string): Session {
    if (!this.sessions.has(id)) this.sessions.set(id, { own: [], inherited: null, forked: false, log: null })
    return this.sessions.get(id)!
  }

  /** Every Point, or `last` and its ancestors. Oldest first. */
  entries(last?: string): Array<Entry> {
    if (last === undefined) return [...this.points.values()]
    const chain: Array<Entry> = []
    for (let each = this.points.get(last); each; each = this.points.get(each.parent ?? "")) chain.push(each)
    return chain.reverse()
  }

  bodies(id: string): ReadonlyArray<string> {
    return this.points.get(id)?.bodies ?? []
  }

  add({ point, bodies }: NewPoint, becameHead: boolean): boolean {
    const { id, parents, session } = point
    if (this.points.has(id)) return false
    this.points.set(id, { id, parent: parents[0], record: JSON.stringify(point), bodies: [...bodies], becameHead })
    if (becameHead) this.session(session).own.push(id)
    return true
  }

  listSessions(): Array<StoredSession> {
    const imported = this.entries().filter(({ becameHead }) => !becameHead)
    return [
      ...[...this.sessions].flatMap(([id, session]) => {
        const head = headOf(session)
        return head === undefined ? [] : { id, head, log: session.log }
      }),
      ...imported.map((entry) => ({ id: pointOf(entry).session, head: entry.id, log: null })),
    ]
  }

  search<A>({ within, match, limit, onePerPoint }: EventSearch<A>): Array<A> {
    const results: Array<A> = []
    for (const { id, bodies } of this.entries(within).reverse()) {
      for (let place = bodies.length - 1; place >= 0 && results.length < limit; place--) {
        const result = match({ id, place, event: parseEvent(bodies[place]!) })
        if (result === undefined) continue
        results.push(result)
        if (onePerPoint) break
      }
    }
    return results
  }
}

export const layer: Layer.Layer<PointStore> = Layer.sync(PointStore, () => {
  const workspaces = new Map<string, Workspace>()
  const use = <A>(root: string, job: (workspace: Workspace) => A): Effect.Effect<A> =>
    Effect.sync(() => job(workspaces.get(root) ?? workspaces.set(root, new Workspace()).get(root)!))

  return {
    list: (root) => use(root, (it) => it.entries().map(pointOf)),
    find: (root, prefix) => use(root, (it) => withPrefix(it.entries(), prefix).map(pointOf)),
    chain: (root, id) => use(root, (it) => it.entries(id).map(pointOf)),
    findInChain: (root, id, prefix) => use(root, (it) => withPrefix(it.entries(id), prefix).map((entry) => entry.id)),
    search: (root, search) => use(root, (it) => it.search(search)),
    events: (root, id, from, count) =>
      use(root, (it) =>
        it
          .bodies(id)
          .slice(from, from + count)
          .map(parseEvent),
      ),
    bodies: (root, id) => use(root, (it) => [...it.bodies(id)]),
    assistantEventBefore: (root, id, place) =>
      use(root, (it) => {
        const body = it.bodies(id).findLast((each, at) => at < place && parseEvent(each).type === "assistant")
        return body === undefined ? undefined : parseEvent(body)
      }),
    promptPlaces: (root, id) =>
      use(root, (it) => it.bodies(id).flatMap((body, place) => (isPrompt(parseEvent(body)) ? place : []))),
    head: (root, id) =>
      use(root, (it) => {
        const session = it.sessions.get(id)
        const entry = it.points.get(headOf(session) ?? "")
        return session && entry && { point: pointOf(entry), inherited: session.inherited, forked: session.forked }
      }),
    sessions: (root) => use(root, (it) => it.listSessions()),
    append: (root, made, expectedHead, log) =>
      use(root, (it) => {
        const session = it.session(made.point.session)
        if (headOf(session) !== expectedHead) return false
        session.log = log ?? null
        return it.add(made, true)
      }),
    inherit: (root, id, point, { forked, log }) =>
      use(root, (it) => {
        const session = it.session(id)
        session.log = log ?? null
        if (headOf(session) === undefined && it.points.has(point)) Object.assign(session, { inherited: point, forked })
      }),
    addAll: (root, points, becomesHead) =>
      use(root, (it) => {
        const add = (made: NewPoint) => it.add(made, becomesHead(made.point, headOf(it.session(made.point.session))))
        return points.filter(add).length
      }),
    remove: (root, choose) =>
      use(root, (it) => {
        const chosen = choose(it.entries().map(pointOf), it.listSessions())
        for (const { id } of chosen) it.points.delete(id)
        for (const session of it.sessions.values()) {
          session.own = session.own.filter((id) => it.points.has(id))
          if (!it.points.has(session.inherited ?? "")) session.inherited = null
        }
        return chosen
      }),
    checkIntegrity: () => Effect.succeed([]),
  }
})
