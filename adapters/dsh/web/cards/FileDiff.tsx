/** One file's part of a change. Long lines wrap, and what differs within a line is marked. */
import { type ReactNode, useMemo, useState } from "react"
import { printable } from "../../../../src/tools/render/readingMapBudget.ts"
import { type DiffRow, type FileChange, rowsOfPatch } from "../../fileChanges.ts"
import { type CardProps, FileLink, relativeTo } from "./CallRow.tsx"
import { Panel } from "./Panel.tsx"
import type { Translate } from "./texts.ts"

/** Rows are drawn in pages of this many, since a diff can have a hundred thousand. */
const PAGE_ROWS = 2000

/** For each line that replaces another one for one, the text of that other. */
const counterparts = (rows: ReadonlyArray<DiffRow>): Map<DiffRow, string> => {
  const found = new Map<DiffRow, string>()
  const signs = rows.map(({ sign }) => sign).join("")
  for (const { index, 1: removed = "", 2: added = "" } of signs.matchAll(/(-+)(\+*)/g)) {
    for (let at = index; removed.length === added.length && at < index + removed.length; at++) {
      const [before, after] = [rows[at]!, rows[at + removed.length]!]
      found.set(before, after.text).set(after, before.text)
    }
  }
  return found
}

/** A CR at the end of a line is shown only where it is what changed. */
const visible = (text: string): string => printable(text.replace(/\r$/, ""))

const Marked = ({ text, other }: { text: string; other: string }): ReactNode => {
  const [own, others] = [Array.from(text), Array.from(other)]
  const most = Math.min(own.length, others.length)
  let [head, tail] = [0, 0]
  while (head < most && own[head] === others[head]) head++
  while (head + tail < most && own.at(-1 - tail) === others.at(-1 - tail)) tail++
  if (head + tail === 0) return visible(text)
  const part = (start: number, end?: number): string => own.slice(start, end).join("")
  return (
    <>
      {printable(part(0, head))}
      <mark>{printable(part(head, own.length - tail))}</mark>
      {visible(part(own.length - tail))}
    </>
  )
}

const Rows = ({ t, patch }: { t: Translate; patch: string }): ReactNode => {
  const rows = useMemo(() => rowsOfPatch(patch).slice(1), [patch])
  const others = useMemo(() => counterparts(rows), [rows])
  const [count, setCount] = useState(PAGE_ROWS)
  const textOf = (row: DiffRow): ReactNode => {
    if (row.sign === "@") return "⋯"
    if (row.sign === "\\") return t("noNewline")
    return others.has(row) ? <Marked text={row.text} other={others.get(row)!} /> : visible(row.text)
  }
  return (
    <>
      {rows.slice(0, count).map((row, index) => (
        <div key={index} className="belay-diff-row" data-sign={row.sign} data-line={row.line}>
          <span>{textOf(row)}</span>
        </div>
      ))}
      {rows.length > count && (
        <button type="button" className="belay-aside" onClick={() => setCount(count + PAGE_ROWS)}>
          {t("showMore", { count: rows.length - count })}
        </button>
      )}
    </>
  )
}

export const Counts = ({ added = 0, removed = 0 }: Pick<FileChange, "added" | "removed">): ReactNode => (
  <span className="belay-counts">
    {added > 0 && <ins>+{added}</ins>} {removed > 0 && <del>-{removed}</del>}
  </span>
)

interface FileDiffProps {
  readonly t: Translate
  readonly change: FileChange
  /** In a card, the file's name opens it. */
  readonly card?: CardProps
  readonly remarks?: ReadonlyArray<string>
}

export const FileDiff = ({ t, change, card, remarks = [] }: FileDiffProps): ReactNode => {
  const { path, status = "modified", added, removed = 0, patch = "", omitted, bom, syntaxError } = change
  const label = printable(relativeTo(card?.cwd, path))
  const notes = [
    syntaxError !== undefined && t("addedSyntaxError", { message: syntaxError }),
    omitted !== undefined && t("cut", { omitted, total: (added ?? 0) + removed }),
    added === undefined && t(patch === "" ? "noRecord" : "oldRecord"),
    bom && t(`bom.${bom}`),
    ...remarks,
  ]
  return (
    <Panel
      t={t}
      label={label}
      text={patch}
      banner={
        <>
          {card ? <FileLink card={card} path={path} isGone={status === "deleted"} /> : <code>{label}</code>}
          {status !== "modified" && <span>{t(status)}</span>}
          <Counts {...change} />
        </>
      }
      notes={notes.map(
        (note, index) =>
          note && (
            <p key={index} className="belay-warning">
              {note}
            </p>
          ),
      )}
    >
      {patch.includes("\n") && <Rows t={t} patch={patch} />}
    </Panel>
  )
}
