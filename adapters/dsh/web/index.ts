/** The plugin's browser half. */
import type { FC } from "react"
import { type ClientContext, connectToHost, type Seat } from "../host/browser.ts"
import { SETTINGS_CHANNEL, type SettingsApi, POINTS_CHANNEL, type PointsApi } from "../protocol.ts"
import { TURNS_CHANNEL, type TurnsApi } from "../rewind/protocol.ts"
import baseStyles from "./base.css?raw"
import { CachePage } from "./CachePage.tsx"
import cardStyles from "./cards/cards.css?raw"
import { applyCards, CARDS } from "./cards/index.ts"
import { asker, openWhenListed } from "./client.ts"
import { Dock } from "./points/Dock.tsx"
import type { PointsHost } from "./points/host.ts"
import pointsStyles from "./points/points.css?raw"
import { PointsTab } from "./points/PointsTab.tsx"
import { STASH_COMMAND, StashReply } from "./points/StashReply.tsx"
import settingsStyles from "./settings.css?raw"
import { TEXTS } from "./texts.ts"
import type { TurnsHost } from "./turns/host.ts"
import turnsStyles from "./turns/turns.css?raw"
import { TurnsTab } from "./turns/TurnsTab.tsx"

const NAME = "dsh-belay"

export const inject = ["slots", "sessions", "locale", "connection"]

export const apply = (ctx: ClientContext): void => {
  ctx.effect(() => ctx.locale.register(NAME, TEXTS))
  ctx.effect(() => {
    const sheet = document.head.appendChild(document.createElement("style"))
    sheet.textContent = baseStyles + cardStyles + pointsStyles + turnsStyles + settingsStyles
    return () => sheet.remove()
  })

  const t = ctx.locale.bind(NAME)
  const seat = (name: string, component: FC<never>, props: object, more?: Partial<Seat>): void =>
    ctx.slots.inject(name, () =>
      ctx.slots.register({ name, id: NAME, order: 50, locale: NAME, inject: () => props, ...more }, component),
    )

  const probe = { channel: SETTINGS_CHANNEL, endpoint: "features" }
  const callHost = connectToHost(ctx, probe, () => new Error(t("unreachable")))
  applyCards(ctx, callHost)
  const askSettings = asker<SettingsApi>(callHost, SETTINGS_CHANNEL)
  seat("settings.section", CachePage, { ask: askSettings }, { label: () => t("settings") })

  const turns: TurnsHost = { askTurns: asker<TurnsApi>(callHost, TURNS_CHANNEL), cardText: ctx.locale.bind(CARDS) }
  const points: PointsHost = {
    ...turns,
    ask: asker<PointsApi>(callHost, POINTS_CHANNEL),
    open: (id) => openWhenListed(ctx, id),
  }
  ctx.effect(() => {
    const asking = new AbortController()
    // If the host does not answer, the tab is where the user learns why.
    void askSettings("features", {}, asking.signal)
      .catch(() => ({ points: true }))
      .then((features) => {
        if (asking.signal.aborted || !features.points) return
        seat("conversation.view", PointsTab, points, { label: () => t("tab") })
        seat("conversation.input.dock", Dock, points)
        seat("conversation.chat.commandview", StashReply, {}, { key: STASH_COMMAND })
      })
    void turns
      .askTurns("features", {}, asking.signal)
      .catch(() => ({ rewind: false }))
      .then(({ rewind }) => {
        if (asking.signal.aborted || !rewind) return
        seat("conversation.view", TurnsTab, turns, { id: `${NAME}-turns`, order: 51, label: () => t("turns.tab") })
      })
    return () => asking.abort()
  })
}
