/**
 * What DSH's clients draw for a read or a change. The logged `meta` has the built-in's shape, because the history of a
 * session with no live agent is drawn by the built-in presenters.
 */
import * as Effect from "effect/Effect"
import type { FileDiff } from "../../../src/hashline/edit/diffs.ts"
import type { ChangeResult } from "../../../src/tools/render/changeText.ts"
import { numberedRows, parseReadResult } from "../../../src/hashline/anchors/rows.ts"
import { extensionOf, fileNameOf, languageOf } from "../../../src/text/languages.ts"
import { pathsNamedBy } from "../../../src/tools/arguments/editArguments.ts"
import { fileNamedBy } from "../../../src/text/callArguments.ts"
import type { ReadValue } from "../../../src/tools/read.ts"
import type { Tool } from "../../../src/tools/Tool.ts"
import { textOf } from "../conversation.ts"
import type { HostToolOptions } from "./hostTool.ts"

/**
 * As many as a card shows in the chat. DSH copies `meta` several times for each call, and an object per line is what
 * makes its own `read` slow.
 */
const LOGGED_LINES = 8

const readMeta = ({ path, offset, totalLines, rows }: ReadValue): object => {
  // DSH's highlighter knows most languages by their extension.
  const lang = languageOf(path).highlight ?? extensionOf(fileNameOf(path))
  const lines = numberedRows(rows.split("\n", LOGGED_LINES).join("\n"), offset)
  return {
    path,
    offset,
    lines,
    totalLines,
    ...(lang && { lang }),
  }
}

export const readCards: HostToolOptions<ReadValue> = {
  meta: readMeta,
  presentCall: (args) => {
    const [path] = fileNamedBy(args)
    const { offset } = Object(args) as Record<string, unknown>
    const line = typeof offset === "number" ? offset : 1
    return path === undefined
      ? undefined
      : { card: "generic", title: `Read ${path}`, kind: "read", locations: [{ path, line }] }
  },
  presentResult: (_, { isError, content, meta }) => {
    // For a result in the log, DSH hands back only its text and `meta`.
    const result = parseReadResult(textOf(content))
    const logged = meta as { offset: number; lines: ReadonlyArray<unknown> } | undefined
    if (isError || !result || !logged?.lines?.length) return undefined
    const lines = numberedRows(result.rows, logged.offset)
    return { card: "read", ...logged, lines, content: [{ type: "text", text: result.body }] }
  },
}

const MAX_CARD_LINES = 40
const MAX_CARD_CHARS = 300

interface CardDiff {
  readonly path: string
  readonly oldText: string | null
  readonly newText: string
}

type CardChange = Omit<ChangeResult, "diffs"> & { readonly diffs: ReadonlyArray<CardDiff> }

/** The start of a change, as the old and the new text of each hunk. */
const cardDiffs = (diffs: ReadonlyArray<FileDiff>): Array<CardDiff> => {
  const cards: Array<CardDiff> = []
  let room = MAX_CARD_LINES
  const side = (lines: ReadonlyArray<string>, sign: string, most: number): string => {
    const shown = lines.filter((line) => line[0] === " " || line[0] === sign).slice(0, most)
    room -= Math.max(1, shown.length)
    return shown
      .map((line) =>
        line
          .slice(1, MAX_CARD_CHARS + 1)
          .replace(/\r$/, "")
          .toWellFormed(),
      )
      .join("\n")
  }
  for (const { path, hunks } of diffs) {
    for (const { oldLines, lines } of hunks) {
      if (room < 2) return cards
      cards.push({
        path,
        oldText: oldLines === 0 ? null : side(lines, "-", room >> 1),
        newText: side(lines, "+", room),
      })
    }
  }
  return cards
}

/** DSH copies a value several times for each call, so it gets the card's diffs in place of the whole ones. */
export const withCardDiffs = <R>(tool: Tool<ChangeResult, R>): Tool<CardChange, R> => ({
  ...tool,
  call: (args) =>
    Effect.map(tool.call(args), (outcome) =>
      outcome.isError ? outcome : { ...outcome, value: { ...outcome.value, diffs: cardDiffs(outcome.value.diffs) } },
    ),
})

const changeCards = (verb: string, pathsIn: (args: unknown) => Array<string>): HostToolOptions<CardChange> => {
  const title = (args: unknown): string => `${verb} ${pathsIn(args).join(", ")}`.trim()
  return {
    meta: ({ diffs, paths }) => ({ diffs, paths }),
    // The arguments do not hold the old text, so the diff has to wait for the result. `locations` lists the files as changed.
    presentCall: (args) => ({
      card: "generic",
      title: title(args),
      kind: "edit",
      locations: pathsIn(args).map((path) => ({ path })),
    }),
    presentResult: (args, { isError, meta }) => {
      const { diffs } = Object(meta) as Partial<CardChange>
      return isError || !diffs?.length ? undefined : { card: "diff", title: title(args), diffs }
    },
  }
}

export const editCards = changeCards("Edit", pathsNamedBy)
export const undoCards = changeCards("Undo", fileNamedBy)
