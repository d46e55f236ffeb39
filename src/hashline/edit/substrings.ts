/** Edits that quote the text to replace. As the agent never sees line endings, LF in a quote stands for either. */
import { CR, Document, LF } from "../../text/Document.ts"
import { sharedEnds } from "../../text/sharedEnds.ts"
import { holdsSecrets } from "../../text/secrets/secretFiles.ts"
import { nearestText } from "./checks/nearestText.ts"
import { BAR } from "../anchors/rows.ts"
import type { Hunk } from "./splice.ts"
import { EditProblem, type Target } from "./Target.ts"
import { changesWithin, type Span } from "../ledger/View.ts"

/** New bytes for the bytes from `start` up to `end`. */
export interface Replacement extends Span {
  readonly bytes: Buffer
}

const MATCHES_SHOWN = 5

export const withLf = (text: string): Buffer => Buffer.from(text.replaceAll("\r\n", "\n"))

export const flattened = (document: Document): Document =>
  document.bytes.includes(CR)
    ? new Document(Buffer.from(document.bytes.toString("latin1").replaceAll("\r\n", "\n"), "latin1"))
    : document

const occurrences = (bytes: Buffer, needle: Buffer, start: number, step: number): Array<number> => {
  const found: Array<number> = []
  for (let at = bytes.indexOf(needle, start); at >= 0; at = bytes.indexOf(needle, at + step)) found.push(at)
  return found
}

const linesOfMatch = (flat: Document, needle: Buffer, at: number): Span => ({
  start: flat.lineAt(at),
  end: flat.lineAt(at + needle.length - 1) + 1,
})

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

export const findReplacements = (target: Target, { find, text, all, line }: Quote): Array<Replacement> => {
  const { document, unread } = target.view
  const { path } = target.file
  if (find === "" && document.lineCount === 0)
    return [{ start: document.start, end: document.start, bytes: Buffer.from(text) }]
  // The rows that come back would show more of a secret than the agent asked for.
  if (unread && holdsSecrets(target.file.key, document.bytes)) {
    throw new EditProblem("E_NOT_READ", `Read ${path} before you edit it.`, target)
  }

  const flat = flattened(document)
  const [needle, substitute] = [withLf(find), withLf(text)]
  const haystack = line === undefined ? flat.bytes : flat.bytes.subarray(0, flat.offset(line + 1))
  const matches = find === "" ? [] : occurrences(haystack, needle, flat.offset(line ?? 0), all ? needle.length : 1)
  const linesAt = (at: number): Span => linesOfMatch(flat, needle, at)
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
    throw new EditProblem("E_AMBIGUOUS_MATCH", message, target, matches.slice(0, MATCHES_SHOWN).map(linesAt))
  }
  if (matches.length > 1 && unread) {
    const message = `You have not read ${path}, and the old text is in it ${matches.length} times. Check them first.`
    throw new EditProblem("E_NOT_READ", message, target, matches.map(linesAt))
  }
  return replacementsAt(target, flat, matches, needle, substitute)
}

/** The replacements for `matches`, which are places in `flat`. A match that somebody else wrote, unseen, is refused. */
export const replacementsAt = (
  target: Target,
  flat: Document,
  matches: ReadonlyArray<number>,
  needle: Buffer,
  substitute: Buffer,
): Array<Replacement> => {
  const { document, cells } = target.view
  const { path } = target.file
  const outside = matches.flatMap((at) => changesWithin(cells, linesOfMatch(flat, needle, at)))
  if (outside.length > 0) {
    throw new EditProblem("E_RANGE_STALE", `${path} has changed where the old text matches.`, target, outside)
  }

  const onDisk = (at: number): number => {
    const within = flat.lineAt(at)
    return within >= flat.lineCount ? document.bytes.length : document.offset(within) + at - flat.offset(within)
  }
  // What the two texts share is left alone, so that lines quoted only to find the place keep their anchors and endings.
  const [head, tail] = sharedEnds(needle, substitute)
  const middle = substitute.toString("latin1", head, substitute.length - tail)
  return matches.map((at) => {
    const [start, end] = [at + head, at + needle.length - tail]
    let within = flat.lineAt(start)
    const last = flat.lineAt(end)
    const bytes = Buffer.from(
      middle.replaceAll("\n", () => document.ending(Math.min(within++, last))),
      "latin1",
    )
    return { start: onDisk(start), end: onDisk(end), bytes }
  })
}

const linesTouched = (document: Document, { start, end, bytes }: Replacement): Span => {
  const [first, last] = [document.lineAt(start), document.lineAt(end)]
  const leavesWholeLines = bytes.length > 0 ? bytes.at(-1) === LF : start === document.offset(first)
  return {
    start: first,
    end: Math.min(document.lineCount, end === document.offset(last) && leavesWholeLines ? last : last + 1),
  }
}

/** One hunk for each set of replacements that share lines. They are in order and do not overlap. */
export const toHunks = <R extends Replacement>(
  document: Document,
  replacements: ReadonlyArray<R>,
): Array<[Hunk, R]> => {
  const groups: Array<{ start: number; end: number; members: Array<R> }> = []
  for (const replacement of replacements) {
    const { start, end } = linesTouched(document, replacement)
    const last = groups.at(-1)
    if (last && start < last.end) {
      last.end = Math.max(last.end, end)
      last.members.push(replacement)
    } else groups.push({ start, end, members: [replacement] })
  }
  return groups.map(({ start, end, members }) => {
    let at = document.offset(start)
    const withOldText = [0]
    const pieces = members.flatMap((member) => {
      const kept = document.bytes.subarray(at, member.start)
      at = member.end
      withOldText.push(withOldText.at(-1)! + occurrences(member.bytes, Buffer.of(LF), 0, 1).length)
      return [kept, member.bytes]
    })
    const bytes = Buffer.concat([...pieces, document.bytes.subarray(at, document.offset(end))])
    const count = occurrences(bytes, Buffer.of(LF), 0, 1).length + (bytes.length > 0 && bytes.at(-1) !== LF ? 1 : 0)
    return [{ start, end, bytes, count, exact: true, withOldText }, members[0]!]
  })
}
