/** What one agent has truly been shown, and so what it may change. */
import assert from "node:assert/strict"
import { indentOf, indistinguishable, type Line, type Text } from "./text.ts"

/** Stand-ins for the lines above the first and below the last. */
const [TOP, BOTTOM] = [-1, -2]

const idsAround = (lines: ReadonlyArray<Line>): Array<number> => [TOP, ...lines.map(({ id }) => id), BOTTOM]

export interface Change {
  readonly path: string
  readonly before: Text | undefined
  readonly after: Text | undefined
  readonly renamedTo?: string
  /** Whether it was a `write`. */
  readonly whole?: boolean
}

export class Mind {
  /** Each anchor's line. There are several only where the bytes cannot tell them apart. */
  anchors = new Map<string, { path: string; ids: Set<number> }>()
  /** By anchor, the indentation that the agent last saw or wrote for its line. */
  indents = new Map<string, string>()
  /** For each line that was shown, its latest anchor and when. */
  shown = new Map<number, { anchor: string; at: number; unsure?: boolean }>()
  /** For each line that the agent wrote, when. */
  written = new Map<number, number>()
  /** Each file as Belay last had the chance to see it for this agent. */
  pictures = new Map<string, ReadonlyArray<Line>>()
  /** By file, then by the lower line: neighbours that somebody else made, and the agent has not been shown. */
  seams = new Map<string, Map<number, number>>()
  /** When each seam, as the ids of its two lines, was first met. */
  seamTimes = new Map<string, number>()
  /** When each file was read whole, if nothing has disturbed it since. Belay has no cause to doubt such a file. */
  calmSince = new Map<string, number>()
  /** Anchors from before this may have gone with the store. */
  lostAt = 0
  clock = 0
  undoable: Array<ReadonlyArray<Change>> = []
  transcript: Array<string> = []
  context: Array<string> = []
  /** Until a fork's first call, the line above each line when it began. What its parent does and undoes is no change. */
  asForked = new Map<string, number>()

  fork(): Mind {
    const asForked = new Map<string, number>()
    for (const [path, lines] of this.pictures) {
      idsAround(lines).forEach((id, at, ids) => {
        if (this.seams.get(path)?.get(id) !== ids[at - 1]) asForked.set(`${path} ${id}`, ids[at - 1]!)
      })
    }
    const state = structuredClone(Object.fromEntries(Object.entries(this)))
    return Object.assign(new Mind(), state, { undoable: [], calmSince: new Map(), asForked })
  }

  loseAnchors(): void {
    this.calmSince.clear()
    this.lostAt = this.clock
  }

  loseLedger(): void {
    this.undoable = []
    this.loseAnchors()
  }

  /** Somebody else has made `lines` of the picture. With `bytesOnly`, Belay has nothing but their bytes to go by. */
  catchUp(path: string, lines: ReadonlyArray<Line>, bytesOnly = true): void {
    const old = this.pictures.get(path)
    this.pictures.set(path, lines)
    if (!old || old === lines) return
    const twinOf = new Map<number, number>()
    if (bytesOnly) {
      indistinguishable(path, old, lines).forEach((place, at) => {
        if (place >= 0 && lines[place]!.id !== old[at]!.id) twinOf.set(old[at]!.id, lines[place]!.id)
      })
    }
    if (twinOf.size > 0) this.#identify(twinOf)

    const [before, after] = [idsAround(old), idsAround(lines)]
    const places = Map.groupBy(
      before.flatMap((id, at) => [{ id, at }, ...(twinOf.has(id) ? [{ id: twinOf.get(id)!, at }] : [])]),
      ({ id }) => id,
    )
    const earlier = this.seams.get(path)
    const seams = new Map<number, number>()
    for (let at = 1; at < after.length; at++) {
      const [above, below] = [places.get(after[at - 1]!) ?? [], places.get(after[at]!) ?? []]
      const familiar = below.some(
        (lower) =>
          above.some((upper) => upper.at + 1 === lower.at) && earlier?.get(before[lower.at]!) !== before[lower.at - 1],
      )
      if (!familiar && this.asForked.get(`${path} ${after[at]}`) !== after[at - 1])
        seams.set(after[at]!, after[at - 1]!)
    }
    for (const [below, above] of seams)
      if (earlier?.get(below) !== above) this.seamTimes.set(`${above} ${below}`, this.clock)
    this.seams.set(path, seams)
  }

  #identify(twinOf: ReadonlyMap<number, number>): void {
    for (const { ids } of this.anchors.values()) {
      for (const id of Array.from(ids)) if (twinOf.has(id)) ids.add(twinOf.get(id)!)
    }
    const inherited = [...twinOf].map(([id, twin]) => [twin, this.shown.get(id), this.written.get(id)] as const)
    for (const [twin, shown, written] of inherited) {
      if (shown) this.shown.set(twin, shown)
      if (written) this.written.set(twin, written)
    }
  }

  /** Where the line of `anchor` is now. */
  placesOf(anchor: string, path: string, lines: ReadonlyArray<Line>): Array<number> {
    const named = this.anchors.get(anchor)
    const places: Array<number> = []
    if (named?.path === path) lines.forEach(({ id }, at) => named.ids.has(id) && places.push(at))
    return places
  }

  /** The agent is shown the line at `at` under `anchor`. */
  see(path: string, lines: ReadonlyArray<Line>, at: number, anchor: string): void {
    const { id } = lines[at]!
    const named = this.anchors.get(anchor)
    if (!named) this.anchors.set(anchor, { path, ids: new Set([id]) })
    else {
      assert(named.path === path && named.ids.has(id), `Promise 3: ${anchor} now names line ${at + 1} of ${path}`)
      if (named.ids.size > 1) for (const other of lines) if (other.id !== id) named.ids.delete(other.id)
    }
    if (this.isCertain(path, id)) {
      assert.equal(anchor, this.shown.get(id)!.anchor, `Line ${at + 1} of ${path} lost its anchor for no reason`)
    }
    this.shown.set(id, { anchor, at: this.clock })
    this.indents.set(anchor, indentOf(lines[at]!.text))
    this.seams.get(path)?.delete(id)
    this.seams.get(path)?.delete(lines[at + 1]?.id ?? BOTTOM)
  }

  /** The anchors of `lines` follow them to another file. */
  renamed(from: string, into: string, lines: ReadonlyArray<Line>): void {
    for (const [anchor, named] of this.anchors) if (this.placesOf(anchor, from, lines).length > 0) named.path = into
    this.seams.set(into, new Map(this.seams.get(from)))
    this.pictures.set(into, lines)
    this.calmSince.delete(into)
  }

  /** The agent has written the whole of a file, and so knows how each line is indented. */
  wrote(path: string, lines: ReadonlyArray<Line>): void {
    for (const anchor of this.anchors.keys()) {
      for (const at of this.placesOf(anchor, path, lines)) this.indents.set(anchor, indentOf(lines[at]!.text))
    }
  }

  /** Whether `texts` start at a depth that `line` had when the agent saw it under `anchor`, and has no longer. */
  isAtOldDepth(anchor: string, line: Line | undefined, texts: ReadonlyArray<string>): boolean {
    const [seen, first] = [this.indents.get(anchor), texts.find((text) => text.trim() !== "")]
    return Boolean(line?.text.trim() && first && seen !== indentOf(line.text) && seen === indentOf(first))
  }

  isCertain(path: string, id: number): boolean {
    const shown = this.shown.get(id)
    return shown !== undefined && !shown.unsure && shown.at >= (this.calmSince.get(path) ?? Infinity)
  }

  isCertainlyWritten(path: string, id: number): boolean {
    return !this.shown.has(id) && (this.written.get(id) ?? 0) >= (this.calmSince.get(path) ?? Infinity)
  }

  /** Whether somebody else has added, removed or moved lines between `first` and `last`, unseen. */
  hasSeam(path: string, lines: ReadonlyArray<Line>, first: number, last: number, since = -1): boolean {
    const seams = this.seams.get(path)
    if (!seams?.size) return false
    const ids = idsAround(lines).slice(first + 1, last + 2)
    return ids.some(
      (id, at) => at > 0 && seams.get(id) === ids[at - 1] && this.seamTimes.get(`${ids[at - 1]} ${id}`)! > since,
    )
  }

  knows(id = 0): boolean {
    return this.shown.has(id) || this.written.has(id)
  }

  knowsAll(path: string, lines: ReadonlyArray<Line>): boolean {
    const known = lines.every(({ id }) => this.knows(id))
    return lines.length === 0 || (known && !this.hasSeam(path, lines, -1, lines.length))
  }
}
