import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { isEmpty } from "../text/callArguments.ts"
import type { Gap } from "../ports/Point.ts"
import { Points } from "../points/Points.ts"
import type { Outline, Page, Place } from "../points/digest/reading.ts"
import { excerpt, labelOf } from "../points/digest/transcript.ts"
import { withCounts } from "./arguments/fileArguments.ts"
import { defineTool } from "./Tool.ts"

export interface PointReadValue extends Page {
  readonly id: string
  readonly title: string
  readonly parents: ReadonlyArray<string>
  readonly eventCount: number
  readonly gaps: ReadonlyArray<Gap>
  readonly outline: Outline
}

const SHOWN_GAPS = 5

/** The call that reads a Point from a place. */
export const readCall = (id: string, { from, offset }: Place): string =>
  `point_read ${JSON.stringify({ point_id: id, from, ...(offset > 0 && { offset }) })}`

const render = ({ id, title, parents, eventCount, gaps, outline, entries, next }: PointReadValue): string =>
  [
    [
      `Point ${id}: ${title}`,
      `${eventCount} events${parents[0] ? `, after Point ${parents[0]}` : ""}. This is a record; read a file again before editing it.`,
      ...gaps.map(({ problem }) => `Gap: ${problem}`),
    ].join("\n"),
    ...(outline.length > 0 ? [["Outline:", ...outline.map(({ event, text }) => `#${event} ${text}`)].join("\n")] : []),
    ...entries.map((entry) => `#${entry.event} ${labelOf(entry)}\n${entry.text}`),
    next ? `(More: ${readCall(id, next)})` : "(End of Point)",
  ].join("\n\n")

export const pointReadTool = defineTool({
  name: "point_read",
  description:
    "Read the stored conversation of an earlier Point of this session, a page at a time. point_search says where to start.",
  readOnly: true,
  input: Schema.Struct({
    point_id: Schema.String,
    from: Schema.optionalKey(Schema.Natural.annotate({ description: "First event, from 1" })),
    offset: Schema.optionalKey(Schema.Natural.annotate({ description: "Characters to skip in that event" })),
    outline: Schema.optionalKey(Schema.Boolean.annotate({ description: "Only list the requests and answers" })),
  }),
  example: { point_id: "3f9a1c0e5b7d2486" },
  otherNames: { point_id: ["id", "pointId"] },
  isFiller: (value, _, { name }) => name !== "point_id" && isEmpty(value),
  repair: (args) => withCounts(args, ["from", "offset"]),
  handle: Effect.fnUntraced(function* ({ point_id, from, offset, outline }) {
    const start = outline
      ? "outline"
      : from === undefined && !offset
        ? undefined
        : { from: from || 1, offset: offset ?? 0 }
    const { point, ...page } = yield* (yield* Points).read(point_id.trim().toLowerCase(), start)
    const { id, title, parents, eventCount } = point
    const gaps = point.gaps.slice(0, SHOWN_GAPS).map((gap) => ({ ...gap, problem: excerpt(gap.problem, 200) }))
    return { id, title, parents, eventCount, gaps, ...page } as PointReadValue
  }),
  render,
})
