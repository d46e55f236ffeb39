/** The messages that Belay puts into a session. Their source has exactly the fields that DSH's migrations accept. */
import { randomUUID } from "node:crypto"
import { formatOf } from "./log.ts"
import type { Message, SessionLog } from "../types.ts"
import type { AnyMessage } from "../variants.ts"

const PLUGIN = "dsh-belay"
/** This format refuses the kind "plugin", and rewrites it in older logs. Those before it refuse a kind of our own. */
const FIRST_FORMAT_WITH_OWN_KINDS = 4

export const DIGEST = "Digest of earlier Points"
export const OPENING = "Continued from a Point"
export const REWOUND = "Files taken back"
export const SYNTAX = "Syntax check"

type Summary = typeof DIGEST | typeof OPENING | typeof REWOUND | typeof SYNTAX

export const notice = (session: SessionLog, summary: Summary, text: string): Message => {
  const sender =
    formatOf(session) >= FIRST_FORMAT_WITH_OWN_KINDS ? { kind: `plugin:${PLUGIN}` } : { kind: "plugin", plugin: PLUGIN }
  const source: AnyMessage["source"] = { ...sender, form: "notice", summary }
  return { id: randomUUID(), role: "user", content: [{ type: "text", text }], source }
}

export const isNotice = ({ source }: AnyMessage, summary: Summary): boolean =>
  (source?.plugin === PLUGIN || source?.kind === `plugin:${PLUGIN}`) && source.summary === summary

export const isCompactionSummary = ({ source }: AnyMessage): boolean =>
  source?.plugin === "compact" || source?.kind === "compact-checkpoint"
