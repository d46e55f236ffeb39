/** Edits that quote the text to replace. As the agent never sees line endings, LF in a quote stands for either. */
import { occurrences } from "../../text/bytes.ts"
import { CR, Document, LF } from "../../text/Document.ts"
import { sharedEnds } from "../../text/sharedEnds.ts"
import { holdsSecrets } from "../../text/secrets/secretFiles.ts"
import { nearestText } from "./checks/nearestText.ts"
import { BAR } from "../anchors/rows.ts"
import type { Replacements } from "./forms/replacements.ts"
import { EditProblem, type Target } from "./Target.ts"
import { changesWithin, type Span } from "../ledger/View.ts"

const MATCHES_SHOWN = 5
/** More than a result has rows for. */
const MAX_PLACES_LISTED = 4000

export const withLf = (text: string): Buffer => Buffer.from(text.replaceAll("\r\n", "\n"))

export const flattened = (document: Document): Document => {
  const { bytes } = document
  if (!bytes.includes(CR)) return document
  const flat = Buffer.allocUnsafe(bytes.length)
  let length = 0
  for (let at = 0; at < bytes.length; at++) if (bytes[at] !== CR || bytes[at + 1] !== LF) flat[length++] = bytes[at]!
  return new Document(flat.subarray(0, length))
}

const flatVersions = new WeakMap<Target, Document>()

/** Made once for all of a call's edits. */
export const flatVersionOf = (target: Target): Document => {
  if (!flatVersions.has(target)) flatVersions.set(target, flattened(target.view.document))
  return flatVersions.get(target)!
}

const linesOfMatch = (flat: Document, needle: Buffer, at: number): Span => ({
  start: flat.lineAt(at),
  end: flat.lineAt(at + needle.length - 1) + 1,
})

/** The first of the lines that `pick` finds among those of `matches`. Matches that share their lines count once. */
const linesAmong = (
  flat: Document,
  needle: Buffer,
  matches: Int32Array,
  pick: (lines: Span) => ReadonlyArray<Span>,
): Array<Span> => {
  const found: Array<Span> = []
  let last: Span | undefined
  for (let index = 0; index < matches.length && found.length < MAX_PLACES_LISTED; index++) {
    const lines = linesOfMatch(flat, needle, matches[index]!)
    if (lines.start !== last?.start || lines.end !== last.end) for (const span of pick(lines)) found.push(span)
    last = lines
  }
  return found
}

const MISSES_EXPLAINED = 5
const missesIn = new WeakMap<Target, number>()

/** Not for each of a call's thousands of edits, nor in a secret file, of which the agent may have read only a part. */
const mayLookNearby = (target: Target): boolean => {
  const misses = (missesIn.get(target) ?? 0) + 1
  missesIn.set(target, misses)
  return misses <= MISSES_EXPLAINED && !holdsSecrets(target.file.key, target.view.document.bytes)
}

export interface Quote {
  readonly find: string
  readonly text: string
  readonly all: boolean
  /** The only line to look in. */
  readonly line?: number
}

export const findReplacements = (target: Target, { find, text, all, line }: Quote): Replacements => {
  const { document, unread } = target.view
  const { path } = target.file
  if (find === "" && document.lineCount === 0) {
    const bytes = Buffer.from(text)
    return { count: 1, start: () => document.start, end: () => document.start, bytes: () => bytes }
  }
  // The rows that come back would show more of a secret than the agent asked for.
  if (unread && holdsSecrets(target.file.key, document.bytes)) {
    throw new EditProblem("E_NOT_READ", `Read ${path} before you edit it.`, target)
  }

  const flat = flatVersionOf(target)
  const [needle, substitute] = [withLf(find), withLf(text)]
  const haystack = line === undefined ? flat.bytes : flat.bytes.subarray(0, flat.offset(line + 1))
  const matches = occurrences(haystack, needle, flat.offset(line ?? 0), all ? needle.length : 1)
  const where = line === undefined ? path : `that line of ${path}`
  if (matches.length === 0) {
    const within = line === undefined ? { start: 0, end: flat.lineCount } : { start: line, end: line + 1 }
    const nearest = mayLookNearby(target) ? nearestText(flat, needle.toString(), within) : undefined
    const advice = nearest && !find.includes(BAR) ? [] : ["Quote it exactly, without anchors."]
    const message = [`The old text is not in ${where}.`, ...advice, ...(nearest ? [nearest.difference] : [])].join(" ")
    throw new EditProblem(
      "E_NO_MATCH",
      message,
      target,
      line === undefined ? (nearest ? [nearest.lines] : []) : [within],
    )
  }
  if (matches.length > 1 && !all) {
    const next = line === undefined ? "Quote more of it, use anchors, or set replace_all." : "Quote more of it."
    const message = `The old text is in ${where} ${matches.length} times. ${next}`
    const shown = Array.from(matches.subarray(0, MATCHES_SHOWN), (at) => linesOfMatch(flat, needle, at))
    throw new EditProblem("E_AMBIGUOUS_MATCH", message, target, shown)
  }
  if (matches.length > 1 && unread) {
    const message = `You have not read ${path}, and the old text is in it ${matches.length} times. Check them first.`
    throw new EditProblem(
      "E_NOT_READ",
      message,
      target,
      linesAmong(flat, needle, matches, (lines) => [lines]),
    )
  }
  return replacementsAt(target, flat, matches, needle, substitute)
}

/** The replacements for `matches`, which are places in `flat`. A match that somebody else wrote, unseen, is refused. */
export const replacementsAt = (
  target: Target,
  flat: Document,
  matches: Int32Array,
  needle: Buffer,
  substitute: Buffer,
): Replacements => {
  const { document, cells } = target.view
  const { path } = target.file
  const outside = linesAmong(flat, needle, matches, (lines) => changesWithin(cells, lines))
  if (outside.length > 0) {
    throw new EditProblem("E_RANGE_STALE", `${path} has changed where the old text matches.`, target, outside)
  }

  const onDisk = (at: number): number => {
    const within = flat.lineAt(at)
    return within >= flat.lineCount ? document.bytes.length : document.offset(within) + at - flat.offset(within)
  }
  // What the two texts share is left alone, so that lines quoted only to find the place keep their anchors and endings.
  const [head, tail] = sharedEnds(needle, substitute)
  const middle = substitute.subarray(head, substitute.length - tail)
  const [hasCrlf, parts] = [flat !== document, middle.toString("latin1").split("\n")]
  /** By the endings of the lines that are replaced, which the new lines take. Most files have one kind. */
  const variants = new Map<string, Buffer>()
  const withEndings = (index: number): Buffer => {
    const [first, last] = [flat.lineAt(matches[index]! + head), flat.lineAt(matches[index]! + needle.length - tail)]
    const endings = Array.from({ length: last - first + 1 }, (_, line) => document.ending(first + line))
    const key = endings.join("")
    if (!variants.has(key)) {
      const lines = parts.map((part, line) => (line === 0 ? part : (endings[line - 1] ?? endings.at(-1)) + part))
      variants.set(key, Buffer.from(lines.join(""), "latin1"))
    }
    return variants.get(key)!
  }
  const place = hasCrlf ? onDisk : (at: number) => at
  return {
    count: matches.length,
    start: (index) => place(matches[index]! + head),
    end: (index) => place(matches[index]! + needle.length - tail),
    bytes: hasCrlf && parts.length > 1 ? withEndings : () => middle,
  }
}
