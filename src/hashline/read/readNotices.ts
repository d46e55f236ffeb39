/** What a read says beside its rows. The ledger remembers it, to recognise it if it comes back as a file's text. */
import type { FileRef } from "../../ports/Files.ts"
import type { Reading } from "./Reader.ts"
import { describeUnseen, readCall } from "../edit/report.ts"
import { firstCutLine, type Window } from "./window.ts"

/** The sentence that a read's footer starts with. */
export const describeExtent = ({ start, end, totalLines, page, shortened }: Reading): string => {
  if (shortened) return `${totalLines} lines in all.`
  return page && page.end - page.start < page.lineBytes
    ? `Showing bytes ${page.start + 1}-${page.end} of the ${page.lineBytes} in line ${end}.`
    : `Showing lines ${start + 1}-${end} of ${totalLines}.`
}

export const pathTag = (path: string): string => `<path>${path}</path>`

export const withCutAdvice = ({ path }: FileRef, window: Window, remark: string): string => {
  const line = firstCutLine(window)
  if (line === undefined) return remark
  const advice = `Line ${line + 1} is cut. For all of it, ${readCall(path, line, 1)}`
  return remark === "" ? advice : `${advice}\n${remark}`
}

export const noticesOf = (reading: Reading): Array<string> => [
  pathTag(reading.path),
  describeExtent(reading),
  describeUnseen(reading.unseen),
  ...reading.remark.split("\n"),
  ...((reading.shortened && reading.rows.match(/^\[lines .*/gm)) || []),
]
