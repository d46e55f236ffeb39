/** The changes that are made without anchors, with what truly becomes of each line. */
import {
  closed,
  forcedPairs,
  indentOf,
  indistinguishable,
  type Line,
  meaning,
  newLine,
  opened,
  type Text,
  withLines,
} from "./text.ts"

/** Past this, a file stops growing by duplication. */
const LARGE = 60

const converted = (lines: ReadonlyArray<Line>, { endings, bom, open }): Text => {
  const ended = lines.map((line, at) => ({ ...line, end: endings[at % endings.length] }))
  return { bom, lines: open ? opened(ended) : ended }
}

export const created = ({ texts, ...style }): Text =>
  converted(
    texts.map((text) => newLine(text, "\n")),
    style,
  )

const formatted = (path: string, line: Line, { indent, tight }): Line => {
  const body = line.text.trim()
  const text = body === "" ? "" : indent + (tight ? body.replace(/ *([(){}]|\+=) */g, "$1") : `${body} `)
  return meaning(path, text) === meaning(path, line.text) ? { ...line, text } : newLine(text, line.end)
}

export const rewritten = (path: string, file: Text, rewrite): Text => {
  const lines = closed(file)
  const at = rewrite.at % (lines.length + 1)
  const put = (into: Array<Line>, block: Array<Line>): Text =>
    withLines(file, into.toSpliced(rewrite.to % (into.length + 1), 0, ...block))
  switch (rewrite.kind) {
    case "splice": {
      const added = rewrite.texts.map((text) => newLine(text, lines[at]?.end ?? "\n"))
      return withLines(file, lines.toSpliced(at, rewrite.remove, ...added))
    }
    case "duplicate": {
      const block = lines.length > LARGE ? [] : lines.slice(at, at + rewrite.length + 1)
      return put(
        lines,
        block.map(({ text, end }) => newLine(text, end)),
      )
    }
    // Some lines are changed, and a new block just below them has their old text.
    case "handOver": {
      const block = lines.length > LARGE ? [] : lines.slice(at, at + rewrite.length + 1)
      const changed = block.map(({ text }, index) => (rewrite.alike ? `${text}x` : `${indentOf(text)}other${index}`))
      const texts = [...changed, `block${rewrite.name}`, ...block.map(({ text }) => text)]
      return withLines(file, lines.toSpliced(at, block.length, ...texts.map((text) => newLine(text, "\n"))))
    }
    // Another file, which happens to have one of the old lines.
    case "remake": {
      const texts = [`fresh${rewrite.name}`, lines[at]?.text ?? "", `fresh${rewrite.name + 1}`]
      return withLines(
        file,
        texts.map((text) => newLine(text, "\n")),
      )
    }
    case "shift":
      return put(lines, lines.splice(at, rewrite.length + 1))
    case "format":
      return withLines(
        file,
        lines.map((line, index) => (index % (rewrite.every + 1) === 0 ? formatted(path, line, rewrite) : line)),
      )
    default:
      return converted(lines, rewrite)
  }
}

/** `earlier` put back, as by a checkout. A line that had gone is typed anew. */
export const reverted = (earlier: Text, now: Text): Text => {
  const alive = new Set(now.lines.map(({ id }) => id))
  return { ...earlier, lines: earlier.lines.map((line) => (alive.has(line.id) ? line : newLine(line.text, line.end))) }
}

/** What rows tell of a file: neither its mark nor its CRLFs. */
export const asShown = ({ lines }: Text): Text => ({
  bom: false,
  lines: lines.map((line) => ({ ...line, end: line.end && "\n" })),
})

/**
 * What a `write` of `sent` over `before` must leave. Where endings were mixed, a line that surely stayed keeps its own,
 * and any other may have either, so its ending is taken from `onDisk`.
 */
export const asSaved = (before: Text, sent: Text, onDisk: string): Text => {
  const endings = [...new Set(before.lines.map(({ end }) => end))].filter((end) => end !== "")
  const texts = ({ lines }: Text) => lines.map(({ text }) => text)
  const stayed = new Map(forcedPairs(texts(before), texts(sent)).map((place, at) => [place, before.lines[at]!.end]))
  const found = onDisk.match(/\r?\n/g) ?? []
  const endAt = (at: number): string => (endings.length > 1 ? stayed.get(at) || found[at] : endings[0]) ?? "\n"
  const lines = sent.lines.map((line, at) => (line.end === "\n" ? { ...line, end: endAt(at) } : line))
  return { bom: before.bom || sent.bom, lines }
}

/** A `write` sends only bytes, so a line that they show to have stayed has stayed. */
export const asWritten = (path: string, before: Text, after: Text): Text => {
  const stayed = new Map<number, number>()
  indistinguishable(path, before.lines, after.lines).forEach((place, at) => {
    if (place >= 0) stayed.set(place, before.lines[at]!.id)
  })
  const taken = new Set(stayed.values())
  const lines = after.lines.map((line, at) =>
    stayed.has(at) ? { ...line, id: stayed.get(at)! } : taken.has(line.id) ? newLine(line.text, line.end) : line,
  )
  return { ...after, lines }
}

/** `before`, back in place of `now`, which has the bytes of `after`. The lines that the change left stay who they are. */
export const undone = (before: Text, after: Text, now: Text): Text => {
  const current = new Map(after.lines.map(({ id }, at) => [id, now.lines[at]!.id]))
  return { ...before, lines: before.lines.map((line) => ({ ...line, id: current.get(line.id) ?? line.id })) }
}
