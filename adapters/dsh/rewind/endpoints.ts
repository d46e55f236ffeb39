/** What the Turns tab asks for. The folder and the sandbox are always those of the addressed session. */
import * as Schema from "effect/Schema"
import type { SnapshotDiff } from "../../../src/rewind/types.ts"
import { endpoint, type Endpoints } from "../channel.ts"
import { toFileChanges } from "../fileChanges.ts"
import type { Plugin } from "../Plugin.ts"
import { pointId, sessionId, sessionOf } from "../requests.ts"
import type { TurnChange, TurnsApi } from "./protocol.ts"
import type { TakingBack } from "./takingBack.ts"

/** More than anybody reads. A diff that is cut says so. */
const DIFF_CHARS = 4_000_000

const shortId = Schema.String.check(Schema.isPattern(/^[0-9a-f]{1,64}$/))
const target = Schema.Union([shortId, Schema.Struct({ point: pointId })])

const forPage = (diffs: ReadonlyArray<SnapshotDiff>): Array<TurnChange> => toFileChanges(diffs, DIFF_CHARS)

export const turnsEndpoints = (
  { ctx, settings }: Plugin,
  { ask, preview, apply }: TakingBack,
): Endpoints<TurnsApi> => ({
  features: endpoint(Schema.Struct({}), async () => ({ rewind: settings.rewind })),

  turns: endpoint(Schema.Struct({ sessionId }), async (request) =>
    ask(await sessionOf(ctx, request.sessionId), (rewind) => rewind.turns()),
  ),

  changes: endpoint(Schema.Struct({ sessionId, turnId: shortId }), async (request) =>
    forPage(await ask(await sessionOf(ctx, request.sessionId), (rewind) => rewind.diffs(request.turnId))),
  ),

  restorable: endpoint(Schema.Struct({ sessionId, pointId }), async (request) => {
    const session = await sessionOf(ctx, request.sessionId)
    const points = await ask(session, (rewind) => rewind.restorablePoints)
    return points.includes(request.pointId)
  }),

  preview: endpoint(Schema.Struct({ sessionId, target }), async (request) => {
    const session = await sessionOf(ctx, request.sessionId)
    const { diffs, reasons, shared, turns, fingerprint } = await preview(session, request.target)
    return { changes: forPage(diffs), reasons, shared, turns, fingerprint }
  }),

  apply: endpoint(Schema.Struct({ sessionId, target, fingerprint: shortId }), async (request) => {
    const done = await apply(await sessionOf(ctx, request.sessionId), request.target, request.fingerprint)
    return done.id
  }),
})
