/** The fields that the page's requests share, and the session that one addresses. */
import * as Schema from "effect/Schema"
import { ID_LENGTH } from "../../src/points/log/hashes.ts"
import { describeCause } from "../../src/ports/Refusal.ts"
import { findSession, type HostContext, type SessionLog } from "./host/index.ts"

class UnknownSession extends Schema.TaggedError<UnknownSession>()("UnknownSession", { detail: Schema.String }) {
  readonly code = "E_UNKNOWN_SESSION"
  override get message(): string {
    return `DSH cannot open this session (${this.detail}). Open another session of the workspace.`
  }
}

export const sessionOf = (ctx: HostContext, id: string): Promise<SessionLog> =>
  findSession(ctx, id).catch((cause) => Promise.reject(new UnknownSession({ detail: describeCause(cause) })))

export const sessionId = Schema.NonEmptyString.check(Schema.isMaxLength(500))
export const pointId = Schema.String.check(Schema.isPattern(new RegExp(`^[0-9a-f]{${ID_LENGTH}}$`)))
