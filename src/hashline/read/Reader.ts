/** Gives an agent lines of a file with their anchors. They count as shown when they are delivered. */
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { ReadCache } from "../../cache/ReadCache.ts"
import { Caller, maxResultBytes } from "../../ports/Caller.ts"
import { namesUtf8, type NotText } from "../../text/encodings.ts"
import { type FileError, type FileRef, Files } from "../../ports/Files.ts"
import { HOT_PATH } from "../../ports/spans.ts"
import { VersionTokens } from "../../cache/VersionTokens.ts"
import { Settings } from "../../settings/Settings.ts"
import { type Definition, Outlines } from "../../syntax/Outlines.ts"
import type { AgentLedger } from "../ledger/AgentLedger.ts"
import { type Deliver, Delivery, forRecipient } from "../ledger/Delivery.ts"
import { Ledger } from "../ledger/Ledger.ts"
import { Mentions } from "../anchors/Mentions.ts"
import { formatRows, isCut, type Lines, type ParsedRow, type RowBlock, rowsIn } from "../anchors/rows.ts"
import { unseenBesides } from "../ledger/sight.ts"
import { heldSpans, mayShorten } from "./shorten.ts"
import { type FileOutline, outlineOf, withRows } from "./outline.ts"
import { findSymbol, type Outline, outlineOfRest, SymbolNotFound } from "./symbols.ts"
import type { Span, View } from "../ledger/View.ts"
import { type OffsetPastEnd, streamedWindow, type Window, windowOf, windowOfLine } from "./window.ts"

export interface ReadRequest {
  readonly path: string
  /** Counts from 1. */
  readonly offset?: number | undefined
  readonly limit?: number | undefined
  readonly symbol?: string | undefined
  /** Gives what is defined in the lines, in their place. */
  readonly outline?: boolean | undefined
  readonly encoding?: string | undefined
  /** With a `limit` of 1, where in that line its page starts. */
  readonly skipBytes?: number | undefined
}

interface Findings {
  /** Where the lines or the definition that were asked for end. */
  readonly wantedEnd: number
  /** In place of lines, when `symbol` names several definitions. */
  readonly matches?: ReadonlyArray<Definition> | undefined
  /** In place of lines, when it was asked for. */
  readonly outline?: FileOutline | undefined
  /** When the window ends before `wantedEnd`: what is defined below it, up to line `end`. */
  readonly rest?: (Outline & { readonly end: number }) | undefined
}

export interface Reading extends Span, Findings {
  readonly path: string
  readonly totalLines: number
  /** With anchors, unless `hashline` is off or the file cannot be edited. */
  readonly lines: RowBlock | Lines
  /** Why there are no anchors, though `hashline` is on. */
  readonly noAnchors?: string | undefined
  /** The parts of `lines` whose rows the model still has in an earlier result. */
  readonly held: ReadonlyArray<Span>
  /** Where else the file was changed from outside since the agent saw it. */
  readonly unseen: ReadonlyArray<Span>
}

export interface SearchHit {
  readonly path: string
  /** Counts from 1. */
  readonly line: number
  readonly text: string
}

/** For each hit its row; none for a hit that is not the whole line as it is now. */
export type HitRows = ReadonlyArray<RowBlock | undefined>

/** Without `deliver`, a call is the program's own: it can edit what it read, and no model has seen anything. */
export interface ReaderService {
  readonly read: (
    request: ReadRequest,
    deliver?: Deliver<Reading>,
  ) => Effect.Effect<Reading, FileError | NotText | OffsetPastEnd | SymbolNotFound, Files | Caller>
  readonly anchorHits: (
    hits: ReadonlyArray<SearchHit>,
    deliver?: Deliver<HitRows>,
  ) => Effect.Effect<HitRows, never, Files | Caller>
  /** The rows of a result that the host cut before the model had it no longer count as shown. */
  readonly withdraw: (sent: string, received: string) => Effect.Effect<void, never, Files | Caller>
}

interface Selection extends Window, Findings {
  readonly encoding: string
}

/** A host that hears of a read lets its own write replace the file. It is not told if that would change the encoding. */
const tellHost = Effect.fnUntraced(function* (file: FileRef, version: string, encoding: string | undefined) {
  const wouldConvert = encoding !== undefined && !namesUtf8(encoding) && (yield* Files).utf8Only
  if (!wouldConvert) (yield* Caller).observed?.(file, version)
})

/** The footer, and an outline of the rest of the file. */
const NOTE_BYTES = 3000

const roomForRows = Effect.map(maxResultBytes, (bytes) => bytes - NOTE_BYTES)

const make = Effect.gen(function* () {
  const { values: settings } = yield* Settings
  const ledgers = yield* Ledger
  const cache = yield* ReadCache
  const tokens = yield* VersionTokens
  const outlines = yield* Outlines
  yield* cache.watchBaselines(ledgers.baselineBytes)

  const select = Effect.fnUntraced(function* (
    file: FileRef,
    { document }: View,
    request: ReadRequest,
    room: number,
  ): Effect.fn.Return<Selection, OffsetPastEnd | SymbolNotFound> {
    const { lineCount, encoding = "" } = document
    const { offset = 1, limit = Infinity, symbol, skipBytes = 0 } = request
    let wanted: Span = { start: offset - 1, end: Math.min(offset - 1 + limit, lineCount) }
    const none = { start: 0, count: 0, text: "", totalLines: lineCount, wantedEnd: 0, encoding }
    if (symbol) {
      const matches = yield* findSymbol(outlines, file, document, symbol)
      if (matches.length > 1) return { ...none, matches }
      wanted = { start: matches[0]!.start - 1, end: Math.min(matches[0]!.end, lineCount) }
    }
    if (request.outline) return { ...none, outline: yield* outlineOf(outlines, file, document, wanted) }
    const count = Math.min(limit, wanted.end - wanted.start)
    const window = yield* limit === 1
      ? windowOfLine(file, document, wanted.start, skipBytes, room)
      : windowOf(file, document, wanted.start, count, room)
    const rest =
      window.count < count ? yield* outlineOfRest(outlines, file, document, wanted.start + window.count) : undefined
    return { ...window, wantedEnd: wanted.end, encoding, ...(rest && { rest }) }
  })

  const findHeld = Effect.fnUntraced(function* (ledger: AgentLedger, view: View, block: RowBlock) {
    const { context } = yield* Caller
    const window = { start: block.start, end: block.start + block.count }
    if (!context || !settings.short_rereads || !mayShorten(view, window)) return []
    const rows = formatRows(block)
    const held = heldSpans(view, window, ledger.held.among(rows, context()))
    if (held.length > 0) yield* cache.countShortReread(Math.max(0, rows.length - formatRows(block, held).length))
    return held
  })

  const anchored = Effect.fnUntraced(function* (
    ledger: AgentLedger,
    file: FileRef,
    request: ReadRequest,
    deliver?: Deliver<Reading>,
  ) {
    const { offset, limit, symbol, encoding, skipBytes } = request
    const room = yield* roomForRows
    let view = ledger.peek(file.key)!
    const { value, version, trusted } = yield* cache.through(
      {
        file,
        key: JSON.stringify([offset, limit, symbol, encoding, skipBytes, request.outline, room]),
        usable: (cached: Selection, now) => view?.version === now && (view.document.encoding ?? "") === cached.encoding,
      },
      (stamp) =>
        Effect.flatMap(ledgers.open(ledger, file, stamp, { encoding, trustToken: settings.cache }), (opened) =>
          select(file, (view = opened), request, room),
        ) satisfies Effect.Effect<Selection, unknown, unknown>,
    )
    view.trusted = trusted

    const { start, count, totalLines, wantedEnd, matches, rest } = value
    const span = { start, end: start + count }
    const delivery = new Delivery(ledger)
    const block = matches || value.outline ? undefined : delivery.rowsOf(view, value)
    const outline = value.outline && withRows(value.outline, (lines) => delivery.rowsOf(view, lines))
    const held = block ? yield* findHeld(ledger, view, block) : []
    const unseen = unseenBesides(ledger.changeMarks(view), block ? [block] : [])
    const lines = block ?? { start, count, text: "" }
    const reading: Reading = {
      path: file.path,
      ...span,
      totalLines,
      lines,
      wantedEnd,
      held,
      unseen,
      matches,
      outline,
      rest,
    }
    delivery.send(reading, deliver)
    if (!ledger.byHost) view.shortened = held.length > 0 ? span : undefined
    if (block && ledger.unseenChanges(view).length === 0) yield* tellHost(file, version, view.document.encoding)
    return reading
  })

  const numbered = Effect.fnUntraced(function* (file: FileRef, request: ReadRequest, noAnchors?: string) {
    const { offset = 1, limit = Infinity, encoding, skipBytes = 0 } = request
    const room = yield* roomForRows
    const key = JSON.stringify(["numbered", offset, limit, encoding, skipBytes, room])
    const streamed = streamedWindow(file, offset - 1, limit, encoding, skipBytes, room)
    const { value, version } = yield* cache.through({ file, key }, streamed)
    if (request.symbol || request.outline)
      return yield* new SymbolNotFound({ path: file.path, symbol: request.symbol ?? "" })
    const { totalLines, ...lines } = value
    const { start, count } = lines
    yield* tellHost(file, version, encoding)
    const extent = { start, end: start + count, wantedEnd: Math.min(start + limit, totalLines), totalLines }
    return { path: file.path, ...extent, lines, noAnchors, held: [], unseen: [] } satisfies Reading
  })

  const read: ReaderService["read"] = Effect.fn(
    "Reader.read",
    HOT_PATH,
  )(function* (request, deliver) {
    const { observed } = yield* Caller
    const file = yield* (yield* Files).resolve(request.path)
    if (!settings.hashline) return yield* numbered(file, request)
    return yield* forRecipient(
      deliver,
      ledgers.use([], (ledger) => anchored(ledger, file, request, deliver)),
    ).pipe(
      // An edit may follow, and the model's time to think is free.
      Effect.tap(() => (settings.syntax_check && deliver && outlines.warmUp?.(file.key)) || Effect.void),
      Effect.catchTags({
        StoreError: ({ message }) => numbered(file, request, message),
        FileError: (error) => {
          if (error.reason === "NotFound") observed?.(file, undefined)
          if (error.reason === "NotFound" || error.reason === "NotFile") return Effect.fail(error)
          // If the fault is the file's own, and not a lock's, this read meets it too.
          const why = error.reason === "TooLarge" ? "the file is over 64 MiB, the most that edit takes." : error.message
          return numbered(file, request, why)
        },
      }),
    )
  })

  const anchorAll = Effect.fnUntraced(function* (
    ledger: AgentLedger,
    delivery: Delivery,
    hits: ReadonlyArray<SearchHit>,
  ) {
    // Two paths may name one file, and its rows must come from one version of it.
    const views = new Map<string, View>()
    const open = Effect.fnUntraced(function* (path: string) {
      const file = yield* (yield* Files).resolve(path)
      if (!views.has(file.key)) {
        views.set(
          file.key,
          yield* ledgers.open(ledger, file, yield* tokens.stamp(file), { trustToken: settings.cache }),
        )
      }
      return views.get(file.key)
    })
    const byPath = new Map<string, View | undefined>()
    for (const { path } of hits) {
      if (!byPath.has(path)) byPath.set(path, yield* Effect.orElseSucceed(open(path), () => undefined))
    }
    return hits.map((hit) => {
      const [view, start] = [byPath.get(hit.path), hit.line - 1]
      if (!view || !Number.isInteger(start) || start < 0 || start >= view.document.lineCount) return undefined
      const text = view.document.line(start)
      const isWhole = !isCut(text) && (text === hit.text || `${text}\r` === hit.text)
      return isWhole ? delivery.rowsOf(view, { start, count: 1, text }) : undefined
    })
  })

  const anchorHits: ReaderService["anchorHits"] = Effect.fn(
    "Reader.anchorHits",
    HOT_PATH,
  )(function* (hits, deliver) {
    const none = (): HitRows => hits.map(() => undefined)
    if (!settings.hashline) return none()
    const anchoring = ledgers.use([], (ledger) => {
      const delivery = new Delivery(ledger)
      return Effect.map(anchorAll(ledger, delivery, hits), (rows) => delivery.send<HitRows>(rows, deliver))
    })
    return yield* Effect.orElseSucceed(forRecipient(deliver, anchoring), none)
  })

  const withdraw: ReaderService["withdraw"] = Effect.fn(
    "Reader.withdraw",
    HOT_PATH,
  )(function* (sent, received) {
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
