/** The content of a refused `write` is kept under a short name, so that the model need not type a whole file again. */
import { hash } from "node:crypto"
import type { AgentLedger } from "../ledger/AgentLedger.ts"

/** Less than this costs about as much to send again as to explain. */
const MIN_CHARS = 400
const MAX_KEPT = 8
const NAME = /^\s*(\[kept [0-9a-f]{8}\])\s*$/

export interface KeptContent {
  readonly name: string
  readonly content: string
}

/** The name that `content` consists of, if it is one. */
export const keptNameIn = (content: string): string | undefined => NAME.exec(content)?.[1]

export const worthKeeping = (content: string): KeptContent | undefined =>
  content.length < MIN_CHARS ? undefined : { name: `[kept ${hash("sha256", content).slice(0, 8)}]`, content }

export const keepContent = ({ keptContent }: AgentLedger, { name, content }: KeptContent): void => {
  keptContent.delete(name)
  keptContent.set(name, content)
  if (keptContent.size > MAX_KEPT) keptContent.delete(keptContent.keys().next().value!)
}

export const adviceToRetry = (kept: KeptContent | undefined): string =>
  kept
    ? `Do not type it again. Once you have seen those lines, write with content="${kept.name}" writes what you sent; edit it after that if need be.`
    : "See all those lines before you send it again."
