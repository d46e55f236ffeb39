/** Words an agent's edit from the anchors that it has, and works out what the edit may do to the true files. */
import type { Mind } from "./Mind.ts"
import { closed, contentOf, EMPTY, indentOf, type Line, newLine, type Text, withLines } from "./text.ts"

type Files = ReadonlyMap<string, Text>
/** Each as `[path, entry]`. */
type Entries = Array<[string, Array<string>]>

export interface Verdict {
  /** Why the edit must be refused. */
  readonly forbidden?: string
  /** Otherwise, the files that it changes. */
  readonly files?: ReadonlyMap<string, Text | undefined>
  /** The lines of the new files at which a change starts. */
  readonly places?: ReadonlyArray<number>
  /** The new lines that may have old text in them which the agent has not seen. */
  readonly unseen?: ReadonlySet<number>
  /** Whether it is a `write`. */
  readonly whole?: boolean
  /** Whether it uses the latest anchors that the agent has, from a ledger that was not lost. */
  readonly valid?: boolean
  /** Whether nothing has happened that could excuse a refusal. */
  readonly required?: boolean
}

interface Piece {
  readonly path: string
  readonly start: number
  readonly end: number
  readonly lines: ReadonlyArray<Line>
  /** At one place: what follows the line above, then what precedes this line, then what replaces it. */
  readonly order: number
  /** The lines that `lines` were made from, one for one. */
  readonly sources?: ReadonlyArray<Line>
}

class Forbidden extends Error {}

const ORDER = { after: 0, before: 1, over: 2 }
const wordIn = (text = ""): string => /[a-z]+/.exec(text)?.[0] ?? "absent"
const sameBytes = (a: ReadonlyArray<Line>, b: ReadonlyArray<Line>): boolean =>
  contentOf({ bom: false, lines: a }) === contentOf({ bom: false, lines: b })
const typed = (texts: ReadonlyArray<string>, like: ReadonlyArray<Line>): Array<Line> =>
  texts.map((text, at) => newLine(text, (like[at] ?? like.at(-1))?.end ?? "\n"))

const occurrences = (text: string, find: string, step: number): Array<number> => {
  const found: Array<number> = []
  for (let at = text.indexOf(find); at >= 0; at = text.indexOf(find, at + step)) found.push(at)
  return found
}

export const worded = (mind: Mind, step): Entries => {
  const lineOf = (path: string, line: number, beyond = 0): Line | undefined => {
    const picture = mind.pictures.get(path) ?? []
    return picture[Math.min((line % picture.length) + beyond, picture.length - 1)]
  }
  const anchorOf = (path: string, { line, stray }, beyond = 0): string => {
    if (mind.pictures.get(path)?.length === 0 && !stray) return ""
    const latest = !stray && mind.shown.get(lineOf(path, line, beyond)?.id ?? 0)?.anchor
    return latest || ([...mind.anchors.keys()].at((line + beyond) % mind.anchors.size) ?? "zz9")
  }
  const reworded = new Set<string>()
  return step.entries.flatMap(({ entry, path = step.path }) => {
    const { kind, side, texts = [], into = path } = entry
    const text = texts.join("\n") + (texts.length > 0 && (entry.finalNewline || texts.at(-1) === "") ? "\n" : "")
    const ends = entry.from ? [anchorOf(path, entry.from), anchorOf(path, entry.from, entry.length)] : []
    if (entry.flip) ends.reverse()
    if (kind === "replace") return [[path, [...ends, text]]]
    if (kind === "extract") return [[path, [entry.verb, ...ends, into]]]
    if (kind === "indent" || kind === "dedent") return [[path, [kind, ...ends, entry.unit]]]
    if (kind === "every") {
      // Two replacements in one line would be merged, which `applied` does not do.
      const isAlone = step.entries.length === 1
      return [
        [
          path,
          isAlone
            ? [kind, wordIn(lineOf(path, entry.from.line)?.text), `Q${entry.word}`, ...ends]
            : ["indent", ...ends, "  "],
        ],
      ]
    }
    const beside = anchorOf(into, entry.beside)
    if (kind === "insert") return [[path, [side, beside, text]]]
    if (kind !== "words") return [[path, [kind, ...ends, side, beside, into]]]
    if (reworded.has(beside)) return []
    reworded.add(beside)
    return [[path, ["in", beside, wordIn(lineOf(path, entry.beside.line)?.text), `Q${entry.word}`]]]
  })
}

const applied = (files: Files, pieces: ReadonlyArray<Piece>): Verdict => {
  const changed = new Map<string, Text>()
  const places: Array<number> = []
  for (const [path, own] of Map.groupBy(pieces, (piece) => piece.path)) {
    const old = closed(files.get(path) ?? EMPTY)
    const lines: Array<Line> = []
    let next = 0
    for (const piece of own.sort((a, b) => a.start - b.start || a.order - b.order)) {
      if (piece.start < next) throw new Forbidden("its ranges overlap")
      const replaced = old.slice(piece.start, piece.end)
      places.push(lines.push(...old.slice(next, piece.start)))
      lines.push(...(sameBytes(replaced, piece.lines) ? replaced : piece.lines))
      next = piece.end
    }
    const file = withLines(files.get(path) ?? EMPTY, [...lines, ...old.slice(next)])
    if (contentOf(file) !== contentOf(files.get(path) ?? EMPTY)) changed.set(path, file)
  }
  return { files: changed, places }
}

const unseenIn = (mind: Mind, pieces: ReadonlyArray<Piece>): Set<number> =>
  new Set(
    pieces.flatMap(({ lines, sources }) =>
      lines.filter((_, at) => sources && !mind.knows(sources[at]!.id)).map(({ id }) => id),
    ),
  )

/** A piece for each of `lines`, which begin at `start`, that has `find` as a whole word. */
const everyIn = (path: string, lines: ReadonlyArray<Line>, start: number, find: string, text: string): Array<Piece> => {
  const pieces = lines.flatMap((line, at) => {
    const made = line.text.replace(new RegExp(`\\b${find}\\b`, "g"), text)
    const place = { path, start: start + at, end: start + at + 1, order: ORDER.over }
    return made === line.text ? [] : [{ ...place, lines: typed([made], [line]), sources: [line] }]
  })
  if (pieces.length === 0) throw new Forbidden("the word is not there")
  return pieces
}

const shifted = (verb: string, text: string, unit: string): string => {
  const [, tabs, rest] = (unit === "\t" ? /^()([^]*)/ : /^(\t*)([^]*)/).exec(text)!
  if (text.trim() === "") return text
  if (verb === "dedent" && !rest!.startsWith(unit)) throw new Forbidden("a line cannot go out")
  return tabs + (verb === "indent" ? unit + rest : rest!.slice(unit.length))
}

const unlessForbidden = (verdict: () => Verdict): Verdict => {
  try {
    return verdict()
  } catch (thrown) {
    if (!(thrown instanceof Forbidden)) throw thrown
    return { forbidden: thrown.message }
  }
}

/** An `every` on whole files. It needs no sight of them, and gives none. */
export const judgeEvery = (mind: Mind, files: Files, paths: ReadonlyArray<string>, find: string): Verdict =>
  unlessForbidden(() => {
    const pieces = paths.flatMap((path) => everyIn(path, closed(files.get(path) ?? EMPTY), 0, find, "Q"))
    return {
      ...applied(files, pieces),
      unseen: unseenIn(mind, pieces),
      required: paths.every((path) => mind.calmSince.has(path)),
    }
  })

const judge = (mind: Mind, files: Files, entries: Entries, chosen: ReadonlyMap<string, number>): Verdict => {
  let [valid, required] = [true, true]

  const range = (path: string, from: string, to: string, endsOnly = false) => {
    const file = files.get(path)
    if (!file) throw new Forbidden(`${path} does not exist`)
    if (from === "" && to === "" && file.lines.length === 0) return { path, start: 0, end: 0, lines: [] }
    const places = [from, to].map((anchor) => {
      const place = mind.placesOf(anchor, path, file.lines)[chosen.get(anchor) ?? 0]
      if (place === undefined) throw new Forbidden(`${anchor} names no line of ${path}`)
      valid &&= mind.shown.get(file.lines[place]!.id)?.anchor === anchor
      return place
    })
    const [start, last] = [Math.min(...places), Math.max(...places)]
    const lines = closed(file).slice(start, last + 1)
    const isKnown = lines.every(({ id }) => mind.knows(id))
    if (!isKnown && !endsOnly) throw new Forbidden(`${from} to ${to} has an unseen line`)
    const since = isKnown ? -1 : Math.min(...places.map((place) => mind.shown.get(file.lines[place]!.id)!.at))
    if (mind.hasSeam(path, file.lines, start, last, since)) throw new Forbidden(`${from} to ${to} was changed within`)
    valid &&= lines.every(({ id }) => (mind.shown.get(id)?.at ?? mind.written.get(id)!) > mind.lostAt)
    required &&= lines.every(({ id }) => mind.isCertain(path, id) || mind.isCertainlyWritten(path, id))
    return { path, start, end: last + 1, lines }
  }
  const insertion = (path: string, side: string, anchor: string, texts: ReadonlyArray<string>): Piece => {
    const beside = range(path, anchor, anchor)
    const at = side === "before" ? beside.start : beside.end
    const filled = (lines: ReadonlyArray<Line> = []) => lines.filter(({ text }) => text.trim() !== "")
    const { lines } = files.get(path)!
    const neighbours = [filled(lines.slice(0, at)).at(-1), filled(lines.slice(at))[0]]
    const depth = indentOf(texts.find((text) => text.trim() !== "") ?? "")
    const fitsNow = neighbours.some((line) => line && indentOf(line.text) === depth)
    if (!fitsNow && mind.isAtOldDepth(anchor, beside.lines[0], texts)) throw new Forbidden("it is at the old depth")
    return { path, start: at, end: at, lines: typed(texts, beside.lines), order: ORDER[side] }
  }
  const piecesOf = ([path, entry]: [string, Array<string>]): Array<Piece> => {
    const [first = "", second = "", third = "", fourth = "", fifth = "", sixth = ""] = entry
    if (entry.length === 3) {
      const texts = third === "" ? [] : third.replace(/\n$/, "").split("\n")
      if (first === "before" || first === "after") return [insertion(path, first, second, texts)]
      const old = range(path, first, second)
      const top =
        mind.placesOf(first, path, files.get(path)!.lines)[chosen.get(first) ?? 0] === old.start ? first : second
      if (mind.isAtOldDepth(top, old.lines[0], texts)) throw new Forbidden("it is at the old depth")
      return [{ ...old, lines: typed(texts, old.lines), order: ORDER.over }]
    }
    if (first === "every") {
      const { lines, start } = range(path, fourth, fifth, true)
      return everyIn(path, lines, start, second, third)
    }
    const old = range(path, second, first === "in" ? second : third, first === "move" || first === "copy")
    const texts = old.lines.map(({ text }) => text)
    if (first === "in") {
      if (occurrences(texts[0] ?? "", third, 1).length !== 1) throw new Forbidden("the words are not there once")
      return [{ ...old, lines: typed([texts[0]!.replace(third, fourth)], old.lines), order: ORDER.over }]
    }
    if (first === "indent" || first === "dedent") {
      return [
        {
          ...old,
          lines: typed(
            texts.map((text) => shifted(first, text, fourth)),
            old.lines,
          ),
          order: ORDER.over,
        },
      ]
    }
    const [side, beside, into] = entry.length === 4 ? ["after", "", fourth] : [fourth, fifth, sixth]
    const isNew = beside === "" && !files.has(into)
    const place = isNew
      ? { path: into, start: 0, end: 0, lines: typed(texts, old.lines), order: ORDER[side] }
      : insertion(into, side, beside, texts)
    const [arrival, departure] = [
      { ...place, sources: old.lines },
      { ...old, lines: [], order: ORDER.over },
    ]
    if (first === "copy") return [arrival]
    if (into !== path) return [departure, arrival]
    return arrival.start === old.start || arrival.start === old.end ? [] : [departure, { ...arrival, lines: old.lines }]
  }

  const additions = entries
    .filter(([, entry]) => entry[0] === "copy" || (entry.length === 3 && /[\p{L}\p{N}]/u.test(entry[2]!)))
    .map((addition) => JSON.stringify(addition))

  return unlessForbidden(() => {
    if (new Set(additions).size < additions.length) throw new Forbidden("an entry is sent twice")
    const pieces = entries.flatMap(piecesOf)
    return { ...applied(files, pieces), unseen: unseenIn(mind, pieces), valid, required: valid && required }
  })
}

/** One verdict, unless an anchor could by now mean several lines that the bytes cannot tell apart. */
export const judgeEdit = (mind: Mind, files: Files, entries: Entries): Array<Verdict> => {
  let readings = [new Map<string, number>()]
  for (const word of new Set(entries.flatMap(([, entry]) => entry))) {
    const path = mind.anchors.get(word)?.path ?? ""
    const places = mind.placesOf(word, path, files.get(path)?.lines ?? [])
    if (places.length > 1) readings = readings.flatMap((rest) => places.map((_, at) => new Map(rest).set(word, at)))
  }
  return readings.map((chosen) => judge(mind, files, entries, chosen))
}

/** An `old_string` call. The new text is unlike the old at both ends, so every line that it touches is a new one. */
export const quoted = (mind: Mind, step) => {
  const picture = mind.pictures.get(step.path) ?? []
  const block = picture.slice(step.line % picture.length).slice(0, step.length + 1)
  const whole = block.map(({ text }) => text).join("\n")
  return step.all || /^$|^[\nV]|[\nV]$/.test(whole)
    ? { old_string: wordIn(whole), new_string: "Q", replace_all: step.all }
    : { old_string: whole, new_string: ["V", ...step.texts.map((text) => `${text}\nV`)].join("\n"), replace_all: false }
}

export const judgeQuote = (
  mind: Mind,
  files: Files,
  path: string,
  { old_string, new_string, replace_all },
): Verdict => {
  const file = files.get(path)
  if (!file) return { forbidden: `${path} does not exist` }
  const lines = closed(file)
  const flat = lines.map(({ text }) => text).join("\n")
  const matches = occurrences(flat, old_string, replace_all ? old_string.length : 1)
  if (matches.length !== 1 && !(replace_all && matches.length > 1)) return { forbidden: "the text is not there once" }
  const starts = new Set(matches.map((at) => occurrences(flat.slice(0, at), "\n", 1).length))
  const pieces = [...starts].map((start) => {
    const old = lines.slice(start, start + old_string.split("\n").length)
    const texts = old
      .map(({ text }) => text)
      .join("\n")
      .replaceAll(old_string, new_string)
      .split("\n")
    const made = typed(texts, old)
    return { path, start, end: start + old.length, lines: made.with(-1, { ...made.at(-1)!, end: old.at(-1)!.end }) }
  })
  const blind = pieces.filter(({ start, end }) => !mind.knows(lines[start]!.id) && !mind.knows(lines[end - 1]!.id))
  const touched = pieces.flatMap(({ start, end }) => lines.slice(start, end))
  return {
    ...applied(
      files,
      pieces.map((piece) => ({ ...piece, order: ORDER.over })),
    ),
    unseen: new Set(blind.flatMap(({ lines: made }) => [made[0]!.id, made.at(-1)!.id])),
    valid: touched.every(({ id }) => (mind.shown.get(id)?.at ?? 0) > mind.lostAt),
    required: mind.calmSince.has(path),
  }
}
