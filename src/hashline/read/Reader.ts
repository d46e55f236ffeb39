/** Shows an agent lines of a file under their anchors, and records that it did. */
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { ReadCache } from "../../cache/ReadCache.ts"
import { Caller } from "../../ports/Caller.ts"
import { namesUtf8, type NotText } from "../../text/encodings.ts"
import { type FileError, type FileRef, Files } from "../../ports/Files.ts"
import { VersionTokens } from "../../cache/VersionTokens.ts"
import { Settings } from "../../settings/Settings.ts"
import { Outlines } from "../../syntax/Outlines.ts"
import type { AgentLedger } from "../ledger/AgentLedger.ts"
import { anchorText } from "../anchors/anchors.ts"
import { Ledger } from "../ledger/Ledger.ts"
import type { Page } from "./longLines.ts"
import { Mentions } from "../anchors/Mentions.ts"
import { noticesOf, withCutAdvice } from "./readNotices.ts"
import { cutLine, isCut, type ParsedRow, rowsIn } from "../anchors/rows.ts"
import { mayShorten, shorten } from "./shorten.ts"
import { findSymbol, listMatches, outlineOfRest, SymbolNotFound } from "./symbols.ts"
import { anchorIn, type Span, type View } from "../ledger/View.ts"
import { linesOf, type OffsetPastEnd, streamedWindow, type Window, windowOf, windowOfLine } from "./window.ts"

export interface ReadRequest {
  readonly path: string
  /** Counts from 1. */
  readonly offset?: number | undefined
  readonly limit?: number | undefined
  readonly symbol?: string | undefined
  readonly encoding?: string | undefined
  /** With a `limit` of 1, where in that line its page starts. */
  readonly skipBytes?: number | undefined
}

export interface Reading extends Span {
  readonly path: string
  readonly totalLines: number
  readonly rows: string
  /** Which part of one long line the row has. */
  readonly page?: Page | undefined
  /** Where the lines or the definition that were asked for end. */
  readonly wantedEnd: number
  /** Whether rows that the model still has were left out. */
  readonly shortened: boolean
  /** Where else the file was changed from outside since the agent saw it. */
  readonly unseen: ReadonlyArray<Span>
  /** An outline of what was cut, a list of matching definitions, or why there are no anchors; and how to read a cut line. */
  readonly remark: string
}

export interface SearchHit {
  readonly path: string
  /** Counts from 1. */
  readonly line: number
  readonly text: string
}

export interface ReaderService {
  readonly read: (
    request: ReadRequest,
  ) => Effect.Effect<Reading, FileError | NotText | OffsetPastEnd | SymbolNotFound, Files | Caller>
  /** For each hit its anchor, which then counts as shown; none for a hit that is not the whole line as it is now. */
  readonly anchorHits: (
    hits: ReadonlyArray<SearchHit>,
  ) => Effect.Effect<ReadonlyArray<string | undefined>, never, Files | Caller>
  /** The rows of a result that the host cut before the model had it no longer count as shown. */
  readonly withdraw: (sent: string, received: string) => Effect.Effect<void, never, Files | Caller>
}

interface Selection extends Window {
  readonly wantedEnd: number
  readonly remark: string
  readonly encoding: string
}

/** Word of a read unlocks the host's own write. It is held back where that write would convert the file for good. */
const tellHost = Effect.fnUntraced(function* (file: FileRef, version: string, encoding: string | undefined) {
  const wouldConvert = encoding !== undefined && !namesUtf8(encoding) && (yield* Files).utf8Only
  if (!wouldConvert) (yield* Caller).observed?.(file, version)
})

const make = Effect.gen(function* () {
  const { values: settings } = yield* Settings
  const ledgers = yield* Ledger
  const cache = yield* ReadCache
  const tokens = yield* VersionTokens
  const outlines = yield* Outlines
  yield* cache.watchBaselines(ledgers.baselineBytes)

  const select = Effect.fnUntraced(function* (file: FileRef, { document }: View, request: ReadRequest) {
    const { lineCount, encoding = "" } = document
    const { offset = 1, limit = Infinity, symbol, skipBytes = 0 } = request
    let wanted: Span = { start: offset - 1, end: Math.min(offset - 1 + limit, lineCount) }
    if (symbol) {
      const matches = yield* findSymbol(outlines, file, document, symbol)
      const none = { start: 0, count: 0, text: "", totalLines: lineCount, wantedEnd: 0, encoding }
      if (matches.length > 1) return { ...none, remark: listMatches(matches) }
      wanted = { start: matches[0]!.start - 1, end: Math.min(matches[0]!.end, lineCount) }
    }
    const count = Math.min(limit, wanted.end - wanted.start)
    const window = yield* limit === 1
      ? windowOfLine(file, document, wanted.start, skipBytes)
      : windowOf(file, document, wanted.start, count)
    const remark =
      window.count < count ? yield* outlineOfRest(outlines, file, document, wanted.start + window.count) : ""
    return { ...window, wantedEnd: wanted.end, remark, encoding } satisfies Selection
  })

  const anchored = Effect.fnUntraced(function* (ledger: AgentLedger, file: FileRef, request: ReadRequest) {
    const { context } = yield* Caller
    const { offset, limit, symbol, encoding, skipBytes } = request
    let view = ledger.peek(file.key)!
    const { value, version, trusted } = yield* cache.through(
      {
        file,
        key: JSON.stringify([offset, limit, symbol, encoding, skipBytes]),
        usable: (cached: Selection, now) => view?.version === now && (view.document.encoding ?? "") === cached.encoding,
      },
      (stamp) =>
        Effect.flatMap(ledgers.open(ledger, file, stamp, { encoding, trustToken: settings.cache }), (opened) =>
          select(file, (view = opened), request),
        ) satisfies Effect.Effect<Selection, unknown, unknown>,
    )
    view.trusted = trusted

    const { start, totalLines, wantedEnd, page } = value
    const remark = withCutAdvice(file, value, value.remark)
    const span = { start, end: start + value.count }
    const isFirstSight = view.unread
    const before = view.cells.slice(span.start, span.end + 1)
    const listsMatches = value.count === 0 && totalLines > 0
    const all = listsMatches ? "" : ledger.show(view, value)
    const short = context && settings.short_rereads && !isFirstSight && mayShorten(view, span, before)
    const rows = short ? shorten(all, span, before, ledger.held.among(all, context())) : all
    const shortened = rows !== all
    if (!ledger.byHost) view.shortened = shortened ? span : undefined
    if (shortened) yield* cache.countShortReread(Math.max(0, all.length - rows.length))
    const unseen = ledger.unseenChanges(view)
    if (unseen.length === 0 && !listsMatches) yield* tellHost(file, version, view.document.encoding)
    const reading = { path: file.path, ...span, totalLines, rows, page, wantedEnd, shortened, unseen, remark }
    for (const notice of noticesOf(reading)) ledger.tell(notice)
    return reading satisfies Reading
  })

  const numbered = Effect.fnUntraced(function* (file: FileRef, request: ReadRequest, remark: string) {
    const { offset = 1, limit = Infinity, encoding, skipBytes = 0 } = request
    const key = JSON.stringify(["numbered", offset, limit, encoding, skipBytes])
    const streamed = streamedWindow(file, offset - 1, limit, encoding, skipBytes)
    const { value, version } = yield* cache.through({ file, key }, streamed)
    if (request.symbol) return yield* new SymbolNotFound({ path: file.path, symbol: request.symbol })
    const { start, count, totalLines, page } = value
    const rows = linesOf(value).map((line, index) => `${offset + index}: ${page ? line : cutLine(line)}`)
    yield* tellHost(file, version, encoding)
    const extent = { start, end: start + count, wantedEnd: Math.min(start + limit, totalLines), totalLines }
    return {
      path: file.path,
      ...extent,
      rows: rows.join("\n"),
      page,
      shortened: false,
      unseen: [],
      remark: withCutAdvice(file, value, remark),
    } satisfies Reading
  })

  const read: ReaderService["read"] = Effect.fnUntraced(function* (request) {
    const { observed } = yield* Caller
    const file = yield* (yield* Files).resolve(request.path)
    if (!settings.hashline) return yield* numbered(file, request, "")
    return yield* ledgers
      .use([], (ledger) => anchored(ledger, file, request))
      .pipe(
        Effect.catchTags({
          StoreError: ({ message }) => numbered(file, request, `Line numbers in place of anchors: ${message}`),
          FileError: (error) => {
            if (error.reason === "NotFound") observed?.(file, undefined)
            if (error.reason === "NotFound" || error.reason === "NotFile") return Effect.fail(error)
            // If the fault is the file's own, and not a lock's, this read meets it too.
            const why =
              error.reason === "TooLarge" ? "the file is over 64 MiB, the most that edit takes." : error.message
            return numbered(file, request, `Line numbers in place of anchors: ${why}`)
          },
        }),
      )
  })

  const anchorFile = Effect.fnUntraced(function* (ledger: AgentLedger, path: string, hits: ReadonlyArray<SearchHit>) {
    const file = yield* (yield* Files).resolve(path)
    const view = yield* ledgers.open(ledger, file, yield* tokens.stamp(file), { trustToken: settings.cache })
    return hits.flatMap((hit) => {
      const at = hit.line - 1
      const line = Number.isInteger(at) && at >= 0 && at < view.document.lineCount ? view.document.line(at) : undefined
      if (line === undefined || isCut(line) || (line !== hit.text && `${line}\r` !== hit.text)) return []
      ledger.show(view, { start: at, count: 1, text: line })
      return [[hit, anchorText(anchorIn(view.cells[at]!))] as const]
    })
  })

  const anchorHits: ReaderService["anchorHits"] = Effect.fnUntraced(function* (hits) {
    const anchorAll = (ledger: AgentLedger) =>
      Effect.forEach(
        Map.groupBy(hits, ({ path }) => path),
        ([path, group]) => Effect.orElseSucceed(anchorFile(ledger, path, group), () => []),
      )
    const found = settings.hashline ? yield* Effect.orElseSucceed(ledgers.use([], anchorAll), () => []) : []
    const anchors = new Map(found.flat())
    return hits.map((hit) => anchors.get(hit))
  })

  const withdraw: ReaderService["withdraw"] = Effect.fnUntraced(function* (sent, received) {
    const whole = ({ anchor, text }: ParsedRow): string => `${anchor} ${text}`
    const arrived = new Set(rowsIn(received).map(whole))
    const rows = rowsIn(sent)
    if (rows.every((row) => arrived.has(whole(row)))) return
    // An earlier result makes up for a lost row only if it has the row below the same one: a removal shows as a new pair.
    // One at either end of the file shows in no pair, so the first and last rows are never made up for.
    const others = (yield* Caller).context?.().filter((result) => result !== sent) ?? []
    const [earlier, held] = [new Mentions(others), new Set(others.flatMap(rowsIn).map(whole))]
    const hadBefore = (row: ParsedRow, above: ParsedRow | undefined): boolean =>
      above !== undefined &&
      row !== rows.at(-1) &&
      held.has(whole(row)) &&
      earlier.stoodTogether(above.anchor, row.anchor)
    const lost = rows.filter((row, index) => !arrived.has(whole(row)) && !hadBefore(row, rows[index - 1]))
    const record = (ledger: AgentLedger) => Effect.sync(() => ledger.withdraw(lost.map(({ anchor }) => anchor)))
    yield* Effect.ignore(ledgers.use([], record))
  })

  return Reader.of({ read, anchorHits, withdraw })
})

export class Reader extends Context.Service<Reader, ReaderService>()("dsh-belay/hashline/Reader") {
  static readonly layer: Layer.Layer<Reader, never, Settings | Ledger | ReadCache | VersionTokens | Outlines> =
    Layer.effect(Reader, make)
}
