/** Reads the arguments of `read`, with the ways in which other hosts' tools name a range of lines. */
import { type Arguments, isEmpty } from "../../text/callArguments.ts"
import { type Spellings, switchIn, UnknownForm, unquoted } from "./fileArguments.ts"

/** As the last line of a range. */
const END_OF_FILE = -1

const COUNTS = ["offset", "limit", "end_line", "skip_bytes"]

export const READ_SPELLINGS: Spellings = {
  otherNames: {
    offset: ["start_line", "startLine", "line_start", "line_offset", "start"],
    limit: ["n_lines", "num_lines", "max_lines"],
    end_line: ["endLine", "line_end", "end"],
    view_range: [],
    skip_bytes: [],
  },
  // There is no line 0, and nobody asks for no lines.
  isFiller: (value, name) => isEmpty(value) || (COUNTS.includes(name) && unquoted(value) === 0),
}

const isLineNumber = (value: unknown): value is number => Number.isInteger(value) && Number(value) >= 1

const firstAndLast = ({ offset, limit, end_line, view_range }: Arguments): ReadonlyArray<unknown> => {
  const lengths = [limit, end_line, view_range].filter((given) => given !== undefined)
  if (lengths.length > 1 || (view_range !== undefined && offset !== undefined)) {
    throw new UnknownForm("The lines are named in two ways. Send only offset and limit.")
  }
  if (view_range === undefined) return [unquoted(offset), unquoted(end_line)]
  if (Array.isArray(view_range) && view_range.length === 2)
    return view_range.map((line) => (unquoted(line) === 0 ? undefined : unquoted(line)))
  throw new UnknownForm("view_range is not [first, last]. Send offset and limit.")
}

const windowIn = (args: Arguments): { offset?: number; limit?: unknown } => {
  const [first = 1, last = END_OF_FILE] = firstAndLast(args)
  if (!isLineNumber(first)) {
    throw new UnknownForm("offset is a line number, from 1. Every read says how many lines the file has.")
  }
  const start = first > 1 && { offset: first }
  if (args.limit !== undefined) return { ...start, limit: unquoted(args.limit) }
  if (last === END_OF_FILE) return { ...start }
  if (isLineNumber(last) && last >= first) return { ...start, limit: last - first + 1 }
  throw new UnknownForm(`The last line must be a line number, ${first} or more. Send offset and limit.`)
}

export const repairRead = (args: Arguments): Arguments => {
  const window = windowIn(args)
  if (args.symbol !== undefined && window.offset !== undefined) {
    throw new UnknownForm("symbol and offset both say where to start. Send one of them.")
  }
  const outline = args.outline !== undefined && { outline: switchIn(args, "outline") }
  const page = args.skip_bytes !== undefined && { limit: 1, skip_bytes: unquoted(args.skip_bytes) }
  return {
    ...Object.fromEntries(Object.entries(args).filter(([name]) => !COUNTS.includes(name))),
    ...window,
    ...page,
    ...outline,
  }
}
