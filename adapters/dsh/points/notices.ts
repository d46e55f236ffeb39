/** The messages that Belay puts into a session. Their source has exactly the fields that DSH's migrations accept. */
import { randomUUID } from "node:crypto"
import { textBlocks } from "../conversation.ts"
import type { PluginMessage } from "./services.ts"

const PLUGIN = "dsh-belay"

export const DIGEST = "Digest of earlier Points"
export const OPENING = "Continued from a Point"

export const notice = (summary: typeof DIGEST | typeof OPENING, text: string): PluginMessage => ({
  id: randomUUID(),
  role: "user",
  content: textBlocks(text),
  source: { kind: "plugin", plugin: PLUGIN, form: "notice", summary },
})

export const isNotice = ({ source }: Pick<PluginMessage, "source">, summary: string): boolean =>
  source?.plugin === PLUGIN && source.summary === summary
