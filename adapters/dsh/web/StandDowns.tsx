/** The parts of Belay that have stood down: which, why, and what still works. */
import type { ReactNode } from "react"
import type { StandDown } from "../parts.ts"
import type { Translate } from "./texts.ts"

export const StandDowns = ({ t, standDowns }: { t: Translate; standDowns: ReadonlyArray<StandDown> }): ReactNode =>
  standDowns.map(({ part, reason }) => (
    <div key={part + reason} className="belay-problem" role="alert">
      <strong>{t(`lost.${part}`)}</strong>
      <span>{reason}</span>
      <span>{t(`kept.${part}`)}</span>
    </div>
  ))
