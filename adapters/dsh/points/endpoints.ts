/** What the Points tab asks for. The workspace is always that of the addressed session. */
import * as Schema from "effect/Schema"
import { Points } from "../../../src/points/Points.ts"
import { findPoint, listPoints, readPage } from "../../../src/points/digest/reading.ts"
import { eventsHolding, pointsHolding } from "../../../src/points/search/filtering.ts"
import { PointStore } from "../../../src/ports/stores/PointStore.ts"
import { SearchText } from "../../../src/points/search/searching.ts"
import { rootOf } from "../conversation.ts"
import type { Plugin } from "../Plugin.ts"
import { pointId, sessionId, sessionOf } from "../requests.ts"
import { type Reveal, sessionHead } from "./ancestry.ts"
import { endpoint, type Endpoints } from "../channel.ts"
import { existingContinuation, makeContinue } from "./continuation.ts"
import type { PointsApi } from "../protocol.ts"

const from = Schema.Int.check(Schema.isGreaterThan(0))

export const pointsEndpoints = (plugin: Plugin, reveal: Reveal): Endpoints<PointsApi> => {
  const { ctx, run, runFor } = plugin
  const continueFrom = makeContinue(plugin, reveal)

  const locate = async (request: { sessionId: string; pointId: string }) => {
    const session = await sessionOf(ctx, request.sessionId)
    return { session, point: await run(findPoint(rootOf(session), request.pointId)) }
  }

  return {
    graph: endpoint(Schema.Struct({ sessionId }), async (request) => {
      const session = await sessionOf(ctx, request.sessionId)
      const head = (await sessionHead(plugin, session))?.point.id ?? null
      const points = await run(listPoints(rootOf(session)))
      const nodes = points.map(({ id, title, parents, session, createdAt, eventCount }) => {
        return { id, title, parents, session, createdAt, eventCount }
      })
      return { nodes, head }
    }),

    origin: endpoint(Schema.Struct({ sessionId }), async (request) => {
      const session = await sessionOf(ctx, request.sessionId)
      const head = await sessionHead(plugin, session)
      if (!head?.inherited || head.forked) {
        const sessions = await run(PointStore.use((store) => store.sessions(rootOf(session))))
        return { point: null, hasPoints: sessions.length > 0 }
      }
      const { id, title } = await run(findPoint(rootOf(session), head.inherited))
      return { point: { id, title }, hasPoints: true }
    }),

    filter: endpoint(Schema.Struct({ sessionId, query: SearchText }), async (request, signal) =>
      run(pointsHolding(rootOf(await sessionOf(ctx, request.sessionId)), request.query), signal),
    ),

    matches: endpoint(Schema.Struct({ sessionId, pointId, query: SearchText }), async (request, signal) => {
      const { session, point } = await locate(request)
      return run(eventsHolding(rootOf(session), point, request.query), signal)
    }),

    continuation: endpoint(Schema.Struct({ sessionId, pointId }), async (request) => {
      const { session, point } = await locate(request)
      return existingContinuation(ctx, session, point)
    }),

    detail: endpoint(Schema.Struct({ sessionId, pointId }), async (request, signal) => {
      const { session, point } = await locate(request)
      const digest = Points.use((points) => points.digest(point.id))
      return { commit: point.commit, gaps: point.gaps, digest: await runFor(session, digest, { signal }) }
    }),

    transcript: endpoint(Schema.Struct({ sessionId, pointId, from, offset: Schema.Natural }), async (request) => {
      const { session, point } = await locate(request)
      return run(readPage(rootOf(session), point, request))
    }),

    continue: endpoint(
      Schema.Struct({ sessionId, pointId, newBranch: Schema.optionalKey(Schema.Boolean) }),
      async (request) => {
        const { session, point } = await locate(request)
        return { sessionId: await continueFrom(session, point, request.newBranch ?? false) }
      },
    ),
  }
}
