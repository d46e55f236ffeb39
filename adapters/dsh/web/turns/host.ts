import type { TurnsApi } from "../../rewind/protocol.ts"
import type { Translate as TranslateCard } from "../cards/texts.ts"
import type { Ask } from "../client.ts"
import type { Translate } from "../texts.ts"

export interface TurnsHost {
  readonly askTurns: Ask<TurnsApi>
  /** Diffs are drawn as the chat's cards draw them, in their words. */
  readonly cardText: TranslateCard
}

export interface TurnsProps extends TurnsHost {
  readonly t: Translate
  readonly sessionId: string
}
