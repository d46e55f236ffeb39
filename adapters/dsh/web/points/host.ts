import type { PointsApi } from "../../protocol.ts"
import type { Ask } from "../client.ts"
import type { Translate } from "../texts.ts"
import type { TurnsHost } from "../turns/host.ts"

export interface PointsHost extends TurnsHost {
  readonly ask: Ask<PointsApi>
  readonly open: (sessionId: string) => Promise<boolean>
}

/** What each part of a Point's detail is given. */
export interface PointProps extends PointsHost {
  readonly t: Translate
  readonly sessionId: string
  readonly pointId: string
}
