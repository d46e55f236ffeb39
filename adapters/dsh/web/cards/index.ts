/** Puts Belay's cards in the chat. */
import type { FC } from "react"
import { CARDS_CHANNEL, type CardsApi } from "../../fileChanges.ts"
import { type CallHost, type ClientContext, type Seat, toolViewSeat } from "../../host/browser.ts"
import { asker } from "../client.ts"
import { ChangeCard } from "./ChangeCard.tsx"
import { CHANGING_TOOLS, ChangedFiles, selectTurn } from "./ChangedFiles.tsx"
import { MapCard } from "./MapCard.tsx"
import { ReadCard } from "./ReadCard.tsx"
import { CARD_TEXTS } from "./texts.ts"

export const CARDS = "dsh-belay-cards"

export const applyCards = (ctx: ClientContext, callHost: CallHost): void => {
  ctx.effect(() => ctx.locale.register(CARDS, CARD_TEXTS))
  const ask = asker<CardsApi>(callHost, CARDS_CHANNEL)
  const seat = (place: Pick<Seat, "name"> & Partial<Seat>, component: FC<never>): void =>
    ctx.slots.inject(place.name, () =>
      ctx.slots.register({ id: CARDS, order: 50, locale: CARDS, inject: () => ({ ask }), ...place }, component),
    )

  seat(toolViewSeat("reading_map"), MapCard)
  ctx.effect(() => {
    const asking = new AbortController()
    // A call that has ended is drawn from the log alone, so its card needs no answer from the host.
    void ask("features", {}, asking.signal)
      .catch(() => ({ fileTools: true, changedFiles: false }))
      .then(({ fileTools, changedFiles }) => {
        if (asking.signal.aborted || !fileTools) return
        seat(toolViewSeat("read"), ReadCard)
        for (const tool of CHANGING_TOOLS) seat(toolViewSeat(tool), ChangeCard)
        if (changedFiles) seat({ name: "conversation.chat.turnTail", priority: -1, select: selectTurn }, ChangedFiles)
      })
    return () => asking.abort()
  })
}
