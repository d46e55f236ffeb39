/** The diffs of a turn, or of a rewind. */
import { Button } from "@deepseek-ai/dsh-client-ui-primitives"
import { type ReactNode, useState } from "react"
import type { TurnChange } from "../../rewind/protocol.ts"
import { FileDiff } from "../cards/FileDiff.tsx"
import type { Translate } from "../texts.ts"
import type { TurnsProps } from "./host.ts"

interface PagedProps<A> {
  readonly t: Translate
  readonly items: ReadonlyArray<A>
  readonly first: number
  readonly children: (shown: ReadonlyArray<A>) => ReactNode
}

const MORE = 50

/** One command can change thousands of files. */
export function Paged<A>({ t, items, first, children }: PagedProps<A>): ReactNode {
  const [count, setCount] = useState(first)
  return (
    <>
      {children(items.slice(0, count))}
      {items.length > count && (
        <div>
          <Button variant="ghost" size="sm" onClick={() => setCount(count + MORE)}>
            {t("turns.more", { count: items.length - count })}
          </Button>
        </div>
      )}
    </>
  )
}

const remarksOn = (t: Translate, { binary, link, mode }: TurnChange): Array<string> =>
  [
    binary && t("turns.binary"),
    link && t("turns.link"),
    mode && t("turns.mode", { before: mode.before.toString(8), after: mode.after.toString(8) }),
  ].filter((remark) => remark !== undefined)

export const Changes = ({ t, cardText, changes }: TurnsProps & { changes: ReadonlyArray<TurnChange> }): ReactNode => (
  <Paged t={t} items={changes} first={20}>
    {(shown) => (
      <div className="belay-call belay-stack">
        {shown.map((change) => (
          <FileDiff key={change.path} t={cardText} change={change} remarks={remarksOn(t, change)} />
        ))}
      </div>
    )}
  </Paged>
)
