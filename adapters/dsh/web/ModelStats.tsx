/** For each model: the tokens that Belay spared or cost it, how its edits went, and what it was refused. */
import type { ReactNode } from "react"
import type { ModelStats as Stats, StatsReport } from "../../../src/stats/report.ts"
import { Figure } from "./Figure.tsx"
import { formatNumber, formatTime, type Translate } from "./texts.ts"

const signed = (value: number): string => formatNumber(value, { signDisplay: "exceptZero" })

type Row = readonly [name: string, ...cells: Array<string>]

const Table = ({ head, rows }: { head: Row; rows: ReadonlyArray<Row> }): ReactNode =>
  rows.length > 0 && (
    <table aria-label={head[0]}>
      <thead>
        <tr>
          {head.map((title) => (
            <th key={title} scope="col">
              {title}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(([name, ...cells]) => (
          <tr key={name}>
            <th scope="row">{name}</th>
            {cells.map((cell, column) => (
              <td key={column} data-column={head[column + 1]}>
                {cell}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  )

const Model = ({ t, stats, open }: { t: Translate; stats: Stats; open: boolean }): ReactNode => {
  const { model, since, requests, net, spared, edits, refusals } = stats
  const tried = edits.reduce((sum, form) => sum + form.tried, 0)
  const firstTry = edits.reduce((sum, form) => sum + form.firstTry, 0)
  return (
    <details className="belay-model" open={open} aria-label={model}>
      <summary>
        <b>{model}</b>{" "}
        <span className="belay-note">
          {t("modelSince", { time: formatTime(since), count: formatNumber(requests) })}
        </span>
      </summary>
      <div className="belay-figures" data-loss={net.billed < 0}>
        <Figure
          name={t(net.billed < 0 ? "netLoss" : "netSpared")}
          value={`≈ ${formatNumber(Math.abs(net.billed))}`}
          hint={t(net.billed < 0 ? "netLossHint" : "netSparedHint")}
        />
        <Figure
          name={t("firstTry")}
          value={tried === 0 ? "–" : formatNumber(Math.floor((100 * firstTry) / tried) / 100, { style: "percent" })}
          hint={t("firstTryHint", { count: formatNumber(firstTry), total: formatNumber(tried) })}
        />
      </div>
      <Table
        head={[t("sparedBy"), t("tokens"), t("billed")]}
        rows={spared
          .filter(({ tokens, billed }) => tokens || billed)
          .map(({ source, tokens, billed }) => [t(`source.${source}`), signed(tokens), signed(billed)])}
      />
      <Table
        head={[t("editForm"), t("editsPassed"), t("editsTried")]}
        rows={edits.map((row) => [row.form, formatNumber(row.firstTry), formatNumber(row.tried)])}
      />
      <Table head={[t("refusals"), t("times")]} rows={refusals.map(({ code, count }) => [code, formatNumber(count)])} />
    </details>
  )
}

export const ModelStats = ({ t, report: { prices, models } }: { t: Translate; report: StatsReport }): ReactNode => (
  <>
    <p className="belay-note">{models.length === 0 ? t("modelsEmpty") : t("modelsIntro", { ...prices })}</p>
    {models.map((stats, index) => (
      <Model key={stats.model} t={t} stats={stats} open={index === 0} />
    ))}
  </>
)
