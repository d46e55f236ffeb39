/** Reads a session's log, in any of its formats. */
import type { Message, SessionEvent } from "../types.ts"
import type { AnySession } from "../variants.ts"

export const eventsOf = (session: AnySession): ReadonlyArray<SessionEvent> =>
  session.snapshotEvents?.() ?? session.events ?? []

/** How many of the first events were copied from another session. */
export const inheritedCountOf = (session: AnySession): number =>
  session.inheritedEventCount ?? session.header.seedLength ?? 0

/** Changes whenever a message that the model was sent is replaced or hidden. */
export const rewriteCountOf = ({ surface }: AnySession): number | undefined =>
  surface?.contentGeneration ?? surface?.replaceGeneration

/** A user's message is the event's data, and any other stands inside it. */
export const messageOf = ({ data }: SessionEvent): Message | undefined => {
  const { message = data } = Object(data) as { message?: object }
  return Array.isArray(Object(message).content) ? (message as Message) : undefined
}

/** The value that the last event of a type gave to a field. */
export const lastSet = (events: ReadonlyArray<SessionEvent>, type: string, field: string): string | undefined =>
  (events.findLast((event) => event.type === type)?.data as Record<string, string> | undefined)?.[field]

/** Those of DSH 0.1.0-rc.8, 0.1.5 and 0.2. */
const KNOWN_FORMATS = [0, 3, 4]

/** Something in a log that Belay would have to guess at. A Point cannot be corrected, so none is made of it. */
export class UnknownLog extends Error {
  readonly code = "E_UNKNOWN_LOG"

  constructor(what: string) {
    super(`This DSH logs ${what}, which Belay does not know. Update Belay; the conversation can be stashed then.`)
  }
}

export const formatOf = ({ header: { version } }: AnySession): number => {
  if (version === undefined || !KNOWN_FORMATS.includes(version)) throw new UnknownLog(`sessions in format ${version}`)
  return version
}
