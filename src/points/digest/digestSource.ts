/** Gathers what a digest is made of. A Point from an earlier Belay recorded less, and its events make up for that. */
import * as Effect from "effect/Effect"
import type { Point } from "../../ports/Point.ts"
import { type EventInPoint, PointStore } from "../../ports/stores/PointStore.ts"
import { withUnseenChanges } from "../log/touchedFiles.ts"
import type { DigestSource } from "./digest.ts"
import { historyOf } from "./exchanges.ts"
import { withTitle } from "./reading.ts"
import { blocksOf, isToolCall } from "./transcript.ts"

/** How many of the newest Points, and how many of the last events of each, are read again. */
const REREAD = { points: 5, events: 500 }
const SUBAGENT_TOOL = "subagent"

const withFilesRechecked = Effect.fnUntraced(function* (root: string, point: Point) {
  if (point.files.every(({ unseen }) => unseen !== undefined)) return point
  const from = Math.max(0, point.eventCount - REREAD.events)
  const events = yield* (yield* PointStore).events(root, point.id, from, REREAD.events)
  return { ...point, files: withUnseenChanges(root, point.files, events) }
})

const lacksSubagents = Effect.fnUntraced(function* (root: string, chain: ReadonlyArray<Point>) {
  const untold = new Set(chain.flatMap(({ id, subagents }) => (subagents === undefined ? id : [])))
  if (untold.size === 0) return false
  const match = ({ id, event }: EventInPoint) =>
    (untold.has(id) &&
      blocksOf(event.content).some((each) => isToolCall(each) && each.name?.startsWith(SUBAGENT_TOOL))) ||
    undefined
  const search = { text: SUBAGENT_TOOL, within: chain.at(-1)?.id, match, limit: 1 }
  return (yield* (yield* PointStore).search(root, search)).length > 0
})

export const digestSource = Effect.fnUntraced(function* (root: string, id: string) {
  const stored = yield* (yield* PointStore).chain(root, id)
  const chain = yield* Effect.forEach(stored, (point) => withTitle(root, point))
  const recent = yield* Effect.forEach(chain.slice(-REREAD.points), (point) => withFilesRechecked(root, point))
  return {
    chain: [...chain.slice(0, -REREAD.points), ...recent],
    ...(yield* historyOf(root, chain)),
    lacksSubagents: yield* lacksSubagents(root, chain),
  } as DigestSource
})
