/** The Belay page in Settings. */
import { Button } from "@deepseek-ai/dsh-client-ui-primitives"
import { type ReactNode, useEffect, useState } from "react"
import { describeCause } from "../../../src/ports/Refusal.ts"
import type { SettingsApi } from "../protocol.ts"
import type { Ask } from "./client.ts"
import { Figure } from "./Figure.tsx"
import { Loaded, type Loading, Problem, useLoading } from "./loading.tsx"
import { ModelStats } from "./ModelStats.tsx"
import { StandDowns } from "./StandDowns.tsx"
import { formatNumber, type Translate } from "./texts.ts"

const REFRESH_MS = 3000
const UNITS = ["B", "KiB", "MiB", "GiB"]

const formatBytes = (bytes: number): string => {
  const power = Math.min(UNITS.length - 1, Math.floor(Math.log2(bytes || 1) / 10))
  return `${formatNumber(bytes / 1024 ** power, { maximumFractionDigits: 1 })} ${UNITS[power]}`
}

interface GaugeProps {
  readonly name: string
  readonly used: number
  readonly most: number
  readonly format: (value: number) => string
}

const Gauge = ({ name, used, most, format }: GaugeProps): ReactNode => {
  const text = `${format(used)} / ${format(most)}`
  return (
    <div className="belay-gauge">
      <span>{name}</span>
      <span className="belay-note">{text}</span>
      <div
        role="meter"
        aria-label={name}
        aria-valuemin={0}
        aria-valuemax={most}
        aria-valuenow={used}
        aria-valuetext={text}
      >
        <div style={{ width: used > 0 ? `max(4px, ${(100 * used) / most}%)` : 0 }} />
      </div>
    </div>
  )
}

const Stats = ({ t, stats }: { t: Translate; stats: NonNullable<ReturnType<SettingsApi["stats"]>> }): ReactNode => {
  const { hits, misses, stale, enabled } = stats
  const unused = hits + misses === 0
  return (
    <>
      {(unused || !enabled) && <p className="belay-note">{t(enabled ? "cacheEmpty" : "cacheOff")}</p>}
      <div className="belay-figures">
        <Figure
          name={t("hitRatio")}
          value={unused ? "–" : formatNumber(stats.hitRatio / 100, { style: "percent" })}
          hint={t("lookups", { hits: formatNumber(hits), misses: formatNumber(misses), stale: formatNumber(stale) })}
        />
        <Figure name={t("ioSaved")} value={formatNumber(stats.savedChars)} hint={t("ioSavedHint")} />
        <Figure
          name={t("rereadSaved")}
          value={formatNumber(stats.rereadSavedChars)}
          hint={t("rereadSavedHint", { count: formatNumber(stats.shortRereads) })}
        />
      </div>
      <div className="belay-line">
        <h3>{t("budgets")}</h3>
        <span className="belay-note">{t("evictions", { count: formatNumber(stats.evictions) })}</span>
      </div>
      <Gauge name={t("entries")} used={stats.entries} most={stats.maxEntries} format={formatNumber} />
      <Gauge name={t("cachedBytes")} used={stats.cachedBytes} most={stats.maxBytes} format={formatBytes} />
      <Gauge name={t("baselineBytes")} used={stats.baselineBytes} most={stats.maxBaselineBytes} format={formatBytes} />
      <p className="belay-note">{t("baselineHint")}</p>
    </>
  )
}

/** Counted from each answer, so that a slow host is not asked again before it has replied. */
const useRefresh = ({ value, reload }: Loading<object | null>): void =>
  useEffect(() => {
    const timer = value ? setTimeout(reload, REFRESH_MS) : undefined
    return () => clearTimeout(timer)
  }, [value, reload])

/** Loaded by itself, so that a store that cannot be read leaves the rest of the page. */
const Models = ({ t, ask }: { t: Translate; ask: Ask<SettingsApi> }): ReactNode => {
  const models = useLoading((signal) => ask("models", {}, signal), [])
  useRefresh(models)
  return (
    <Loaded t={t} from={models}>
      {(report) => report && <ModelStats t={t} report={report} />}
    </Loaded>
  )
}

export const CachePage = ({ t, ask }: { t: Translate; ask: Ask<SettingsApi> }): ReactNode => {
  const stats = useLoading((signal) => Promise.all([ask("standDowns", {}, signal), ask("stats", {}, signal)]), [])
  const [error, setError] = useState<string>()
  useRefresh(stats)

  const clear = (): void => {
    setError(undefined)
    ask("clear", {}).then(stats.reload, (cause) => setError(describeCause(cause)))
  }

  return (
    <section className="belay belay-settings" aria-label={t("settings")}>
      <h2>{t("settings")}</h2>
      <StandDowns t={t} standDowns={stats.value?.[0] ?? []} />
      <Loaded t={t} from={stats}>
        {([, value]) =>
          value && (
            <>
              <h3>{t("models")}</h3>
              <Models t={t} ask={ask} />
              <h3 className="belay-section">{t("readCache")}</h3>
              <p className="belay-note">{t("cacheIntro")}</p>
              <Stats t={t} stats={value} />
              <div className="belay-line belay-clear">
                <Button variant="outline" size="sm" onClick={clear}>
                  {t("clear")}
                </Button>
                <span className="belay-note">{t("clearHint")}</span>
              </div>
            </>
          )
        }
      </Loaded>
      {error && <Problem t={t} error={error} />}
    </section>
  )
}
