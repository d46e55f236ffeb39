import type { ReactNode } from "react"

export const Figure = ({ name, value, hint }: Record<"name" | "value" | "hint", string>): ReactNode => (
  <div className="belay-figure" role="group" aria-label={name}>
    <span>{name}</span>
    <strong>{value}</strong>
    <span className="belay-note">{hint}</span>
  </div>
)
