/** What the browser and the host say to each other. The browser sends ids and search text, and never a path. */
import type { CacheStats } from "../../src/cache/ReadCache.ts"
import type { Refusal } from "../../src/ports/Refusal.ts"
import type { Digest } from "../../src/points/digest/digest.ts"
import type { Point } from "../../src/ports/Point.ts"
import type { Page, Place } from "../../src/points/digest/reading.ts"
import type { StatsReport } from "../../src/stats/report.ts"
import type { Holder } from "../../src/points/search/filtering.ts"
import type { StandDown } from "./parts.ts"

export const POINTS_CHANNEL = "/belay-points"
export const SETTINGS_CHANNEL = "/belay-settings"

export type GraphNode = Pick<Point, "id" | "title" | "parents" | "session" | "createdAt" | "eventCount">

interface InSession {
  readonly sessionId: string
}

interface AtPoint extends InSession {
  readonly pointId: string
}

export interface PointsApi {
  /** The workspace's Points, oldest first, and the one at which the session stands. */
  graph(request: InSession): { readonly nodes: ReadonlyArray<GraphNode>; readonly head: string | null }
  /** The Point that the session continues from, and whether its workspace has any. */
  origin(request: InSession): { readonly point: Pick<Point, "id" | "title"> | null; readonly hasPoints: boolean }
  /** The Points whose transcripts hold the text. */
  filter(request: InSession & { readonly query: string }): ReadonlyArray<Holder>
  /** The numbers of a Point's events that hold the text. */
  matches(request: AtPoint & { readonly query: string }): ReadonlyArray<number>
  /** The session that `continue` would reopen, and whether it has had a prompt, and so its digest. */
  continuation(request: AtPoint): (InSession & { readonly isUsed: boolean }) | null
  detail(request: AtPoint): Pick<Point, "commit" | "gaps"> & { readonly digest: Digest }
  transcript(request: AtPoint & Place): Page
  continue(request: AtPoint & { readonly newBranch?: boolean }): InSession
}

export interface SettingsApi {
  /** Which of its parts the page should draw. */
  features(request: object): { readonly points: boolean }
  standDowns(request: object): ReadonlyArray<StandDown>
  /** Null if the plugin could not start. */
  stats(request: object): (CacheStats & { readonly enabled: boolean }) | null
  models(request: object): StatsReport | null
  clear(request: object): null
}

/** DSH's own error codes are a closed set, so a refusal travels inside a successful reply. */
export type Reply<Value> = { readonly value: Value } | { readonly refusal: Refusal }
