/** `JSON.stringify` in steps of a millisecond or so, for values of many megabytes. The text is the same to the byte. */
import { randomUUID } from "node:crypto"

const PIECE_CHARS = 256 * 1024
/** A string up to this long costs less to write than to put off. */
const SHORT_CHARS = 100

export type Replacer = (key: string, value: unknown) => unknown

/** Stands in the text for a value that is written later. No given text can hold it. */
const PUT_OFF = randomUUID()

const startsPair = (text: string, at: number): boolean => (text.charCodeAt(at) & 0xfc00) === 0xd800

function* stringPieces(text: string): Generator<string> {
  yield '"'
  for (let start = 0, end; start < text.length; start = end) {
    end = start + PIECE_CHARS
    // Half of a surrogate pair would be written as an escape.
    if (startsPair(text, end - 1)) end--
    yield JSON.stringify(text.slice(start, end)).slice(1, -1)
  }
  yield '"'
}

/** `within` are the values that hold this one, and that `JSON.stringify` cannot see when it looks for a cycle. */
function* piecesWithin(
  value: unknown,
  replacer: Replacer | undefined,
  within: ReadonlyArray<unknown>,
): Generator<string> {
  if (within.includes(value)) throw new TypeError("Converting circular structure to JSON")
  const later: Array<{ given: unknown; text: string | undefined }> = []
  let room = PIECE_CHARS
  const text = JSON.stringify(value, (key, given: unknown) => {
    const field = replacer ? replacer(key, given) : given
    const isText = typeof field === "string"
    const mayWait = isText ? field.length > SHORT_CHARS : typeof field === "object" && field !== null
    room -= isText ? field.length + 8 : 8
    if (room >= 0 || !mayWait) return field
    later.push({ given, text: isText ? field : undefined })
    return PUT_OFF
  })
  if (later.length === 0) return yield text
  for (const [index, piece] of text.split(`"${PUT_OFF}"`).entries()) {
    yield piece
    const next = later[index]
    if (next)
      yield* next.text === undefined ? piecesWithin(next.given, replacer, [...within, value]) : stringPieces(next.text)
  }
}

/** Each piece is well-formed text. Throws what `JSON.stringify` would. */
export const jsonPieces = (value: object, replacer?: Replacer): Generator<string> => piecesWithin(value, replacer, [])

const piecesByList = new WeakMap<ReadonlyArray<string>, Map<number, ReadonlyArray<string>>>()

/**
 * Sets `list[place]` to the text of `pieces`, and remembers them. V8 only links strings that are added up, and copies
 * them into one, in a single long step, when the sum is first read. Whoever can should read `piecesAt` instead.
 */
export const setFromPieces = (list: Array<string>, place: number, pieces: ReadonlyArray<string>): void => {
  list[place] = pieces.reduce((sum, piece) => sum + piece)
  if (pieces.length === 1) return void piecesByList.get(list)?.delete(place)
  piecesByList.set(list, (piecesByList.get(list) ?? new Map()).set(place, pieces))
}

export const piecesAt = (list: ReadonlyArray<string>, place: number): ReadonlyArray<string> =>
  piecesByList.get(list)?.get(place) ?? [list[place]!]
