import * as Schema from "effect/Schema"
import { Points } from "../points/Points.ts"
import { type Found, SearchText } from "../points/search/searching.ts"
import { withCounts } from "./arguments/fileArguments.ts"
import { readCall } from "./pointRead.ts"
import { defineTool } from "./Tool.ts"

const HITS = 20

const render = ({ hits, more }: Found, { query, skip = 0 }: { query: string; skip?: number }): string => {
  if (hits.length === 0) return "No match in this session's Points. The text must occur as given, so try fewer words."
  const rows = hits.map((hit) => `${hit.title} (${hit.label}): ${readCall(hit.point, hit)}\n  ${hit.snippet}`)
  return [...rows, ...(more ? [`(More: point_search ${JSON.stringify({ query, skip: skip + HITS })})`] : [])].join("\n")
}

export const pointSearchTool = defineTool({
  name: "point_search",
  description: "Find exact text, in any case, in this session's earlier Points. Says where to read; newest first.",
  readOnly: true,
  input: Schema.Struct({ query: SearchText, skip: Schema.optionalKey(Schema.Natural) }),
  advertised: Schema.Struct({ query: Schema.String, skip: Schema.optionalKey(Schema.Int) }),
  example: { query: "retry limit" },
  otherNames: { query: ["text", "pattern"] },
  repair: (args) => withCounts(args, ["skip"]),
  handle: ({ query, skip }) => Points.use((points) => points.search(query, { limit: HITS, skip })),
  render,
})
