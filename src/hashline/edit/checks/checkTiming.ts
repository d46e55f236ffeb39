/**
 * When a change's syntax is checked. Usually the result waits for the verdict, because nothing else would bring it to
 * the model. A host that asks for late findings before each request need not wait: its result goes out at once.
 */
import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import * as Option from "effect/Option"
import { LRUCache } from "lru-cache"
import { Caller, type Owner } from "../../../ports/Caller.ts"
import type { FileRef } from "../../../ports/Files.ts"
import { Outlines } from "../../../syntax/Outlines.ts"
import type { Document } from "../../../text/Document.ts"
import { languageOf } from "../../../text/languages.ts"
import { sharedEnds } from "../../../text/sharedEnds.ts"
import type { Change } from "../changes.ts"
import type { ChangedRange } from "../splice.ts"
import { checkSyntax, type Verdict } from "./syntaxCheck.ts"

/** How long a result waits for a change that looks broken, so that the error can stand beside the change. */
const PATIENCE_MS = 200
const MAX_AGENTS = 128
/** Counting the brackets of more would itself hold the result up. */
const MAX_COUNTED_BYTES = 64 * 1024

/** A check whose verdict did not make it into the result. */
export interface LateCheck {
  readonly file: FileRef
  /** The verdict on the file as it is `now`: a later call may have mended the error, or moved it. */
  readonly verdictOn: (now: Document) => Effect.Effect<Verdict>
}

const BRACKETS = "()[]{}"

/** How many of each bracket are left open, and whether a string is. */
const imbalanceOf = (text: string): string => {
  const count = (character: string): number => text.split(character).length - 1
  const open = [0, 2, 4].map((at) => count(BRACKETS[at]!) - count(BRACKETS[at + 1]!))
  return [...open, count('"') % 2, count("`") % 2].join()
}

/** A guess that takes microseconds. Most errors that an edit makes are a bracket or a quote too many or too few. */
const looksBroken = ({ before, after, ranges }: Change): boolean => {
  if (ranges.length > MAX_COUNTED_BYTES) return false
  const old = Array.from(ranges, (range) => before.slice(range.before.start, range.before.end))
  const added = Array.from(ranges, (range) => after.slice(range.after.start, range.after.end))
  if ([...old, ...added].reduce((sum, { length }) => sum + length, 0) > MAX_COUNTED_BYTES) return false
  return imbalanceOf(old.join("")) !== imbalanceOf(added.join(""))
}

/** One range that covers every difference. */
const rangeBetween = (before: Document, after: Document): ChangedRange => {
  const [head, tail] = sharedEnds(before.bytes, after.bytes)
  const span = (version: Document) => ({
    start: version.lineAt(head),
    end: Math.min(version.lineCount, version.lineAt(version.bytes.length - tail) + 1),
  })
  return { before: span(before), after: span(after), moved: false }
}

const versionsOf = (change: Change) => {
  const { before, after, ranges } = change.renamed ?? change
  return { before, after, ranges: [...ranges] }
}

const nameOf = ({ agent, root }: Owner): string => `${agent}\0${root}`

export const makeSyntaxChecks = Effect.gen(function* () {
  const [outlines, scope] = [yield* Outlines, yield* Effect.scope]
  const waiting = new LRUCache<string, Set<Fiber.Fiber<Array<LateCheck>>>>({
    max: MAX_AGENTS,
    memoMethod: () => new Set(),
  })

  const isChecked = ({ file, removes }: Change): boolean => !removes && languageOf(file.key).checker !== undefined

  const checkAll = (changes: ReadonlyArray<Change>) =>
    Effect.forEach(changes, (change) =>
      isChecked(change) ? checkSyntax(outlines, change.file.key, versionsOf(change)) : Effect.undefined,
    )

  const lateCheckOf = (change: Change, verdict: Verdict): LateCheck => {
    const { before, after } = change.renamed ?? change
    const again = (now: Document) =>
      checkSyntax(outlines, change.file.key, { before, after: now, ranges: [rangeBetween(before, now)] })
    return { file: change.file, verdictOn: (now) => (now.raw.equals(after.raw) ? Effect.succeed(verdict) : again(now)) }
  }

  const leaveForLater = (owner: Owner, changes: ReadonlyArray<Change>, checking: Effect.Effect<Array<Verdict>>) => {
    const found = Effect.map(checking, (verdicts) =>
      changes.flatMap((change, index) => (verdicts[index] ? [lateCheckOf(change, verdicts[index])] : [])),
    )
    return Effect.map(Effect.forkIn(found, scope, { uninterruptible: false }), (fiber): Array<Verdict> => {
      const fibers = waiting.memo(nameOf(owner)).add(fiber)
      fiber.addObserver((exit) => (exit._tag === "Failure" || exit.value.length === 0) && fibers.delete(fiber))
      return []
    })
  }

  /** Called before the files are written. What it gives is run after that, for the verdicts that go into the result. */
  const begin = Effect.fnUntraced(function* (
    changes: ReadonlyArray<Change>,
    isRewrite: boolean,
  ): Effect.fn.Return<Effect.Effect<ReadonlyArray<Verdict>>, never, Caller> {
    const caller = yield* Caller
    if (!changes.some(isChecked)) return Effect.succeed([])
    // The parser has a process of its own, so it works while the files are written.
    if (!caller.takesLateFindings || caller.byHost) {
      return Fiber.join(yield* Effect.forkChild(checkAll(changes), { startImmediately: true }))
    }
    // Typing a whole file took the model far longer than its check will.
    if (!isRewrite && !changes.some((change) => isChecked(change) && looksBroken(change.renamed ?? change))) {
      return Effect.suspend(() => leaveForLater(caller, changes, checkAll(changes)))
    }
    const checking = Fiber.join(yield* Effect.forkIn(checkAll(changes), scope, { startImmediately: true }))
    return Effect.flatMap(
      Effect.timeoutOption(checking, PATIENCE_MS),
      Option.match({ onSome: Effect.succeed, onNone: () => leaveForLater(caller, changes, checking) }),
    )
  })

  /** Waits for the caller's late checks, and gives those that found something, each of them once. */
  const takeLate: Effect.Effect<Array<LateCheck>, never, Caller> = Effect.gen(function* () {
    const fibers = waiting.get(nameOf(yield* Caller))
    const taken = [...(fibers ?? [])]
    const found = yield* Effect.forEach(taken, Fiber.join)
    // Only now, so that a wait which is cut short loses none.
    return found.filter((_, index) => fibers!.delete(taken[index]!)).flat()
  })

  return { begin, takeLate }
})

export type SyntaxChecks = Effect.Success<typeof makeSyntaxChecks>
