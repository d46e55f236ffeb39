/**
 * Turns text into search terms, in one pass over its bytes. `keepAliveTimeout` gives each stemmed word, each pair of
 * neighbours and the whole; Chinese, Japanese and Korean give each character and each pair.
 */
import { COUNT_CODES, Field, FIELD_SHIFT, MAX_COUNT, TERM_SHIFT, type Terms } from "./terms.ts"

/** Set in a small ASCII letter, and clear in its capital. */
const SMALL = 0x20
const ALL_SMALL = 0x202020
const SPACE = 0x20
/** In UTF-8, the least first byte of a character of three bytes, and of four. */
const [THREE_BYTES, FOUR_BYTES] = [0xe0, 0xf0]

const [OTHER, LOWER, UPPER, DIGIT, JOINER, WIDE] = [0, 1, 2, 3, 4, 5]
const CLASSES = Uint8Array.from({ length: 256 }, (_, byte) => {
  const char = String.fromCharCode(byte)
  if (byte >= THREE_BYTES) return WIDE
  if (byte >= 0x80 || /[a-z]/.test(char)) return LOWER
  return /[A-Z]/.test(char) ? UPPER : /\d/.test(char) ? DIGIT : /[_-]/.test(char) ? JOINER : OTHER
})

const PRIME = 0x01000193
const MAX_WORD = 40
/** The hash of two words joined follows from those of each, so `keepalive` and `keepAlive` meet. */
const POWERS = new Int32Array(MAX_WORD + 1).fill(1)
for (let length = 1; length <= MAX_WORD; length++) POWERS[length] = Math.imul(POWERS[length - 1]!, PRIME)

const hashOn = (hash: number, bytes: Uint8Array, from: number, to: number): number => {
  for (let at = from; at < to; at++) hash = (Math.imul(hash, PRIME) + (bytes[at]! | SMALL)) | 0
  return hash
}

const join = (first: number, second: number, length: number): number => (Math.imul(first, POWERS[length]!) + second) | 0

const hashOfWord = (word: string): number => hashOn(0, Buffer.from(word), 0, word.length)
/** The name after one of these is being defined. */
const DEFINERS = new Set(
  "def class function func fn struct enum trait interface type module impl void".split(" ").map(hashOfWord),
)

/** A word's last letters as one number, so that an ending is compared in one step. */
const tailCode = (suffix: string): number => Buffer.from(suffix).reduce((code, byte) => (code << 8) | byte, 0)
const [S, E, I, Y, ED, ER, OR, ING, ION] = ["s", "e", "i", "y", "ed", "er", "or", "ing", "ion"].map(tailCode)

/** Where a word's stem ends: `validates`, `validated`, `validator` and `validation` all keep `validat`. */
const stemEnd = (bytes: Uint8Array, start: number, end: number): number => {
  if (end - start < 4) return end
  if ((bytes[end - 1]! | SMALL) === S && (bytes[end - 2]! | SMALL) !== S) end--
  const length = end - start
  const three = (bytes[end - 3]! << 16) | (bytes[end - 2]! << 8) | bytes[end - 1]! | ALL_SMALL
  const two = three & 0xffff
  if ((three === ING && length > 5) || (three === ION && length > 6)) end -= 3
  else if ((two === ED && length > 4) || ((two === ER || two === OR) && length > 5)) end -= 2
  else if ((three & 0xff) === E && length > 3) end--
  const last = bytes[end - 1]! | SMALL
  return end - start > 3 && (last === I || last === Y || last === (bytes[end - 2]! | SMALL)) ? end - 1 : end
}

/** Punctuation and symbols share the three-byte range with the scripts that have no spaces. */
const isWideLetter = (first: number, second: number): boolean =>
  first !== 0xe2 && first < 0xee && !(first === 0xe3 && second === 0x80)

const MAX_SLOTS = 1 << 18

/** Counts the terms of one file at a time, in tables that it reuses. */
class TermCounter {
  readonly #keys = new Int32Array(MAX_SLOTS)
  readonly #counts = new Uint8Array(MAX_SLOTS)
  readonly #used = new Int32Array(MAX_SLOTS)
  #size = 0
  #mask = 0

  /** A table no larger than the text needs stays in the processor's cache. */
  begin(bytes: number): this {
    this.#mask = Math.min(MAX_SLOTS, 2 ** Math.ceil(Math.log2(2 * bytes + 1024))) - 1
    return this
  }

  /** With `phrases`, words that are merely next to each other make pairs too. */
  add(bytes: Uint8Array, field: Field, phrases = false): this {
    const length = bytes.length
    // The hashes of the last word and of the identifier so far.
    let [previous, whole] = [0, 0]
    // How many words the identifier has had; before its first, -1 if that pairs with the word before the space.
    let words = 0
    let into = field
    for (let at = 0; at < length;) {
      const start = at
      const kind = CLASSES[bytes[at++]!]
      if (kind === JOINER) continue
      if (kind === OTHER) {
        if (words === 0) continue
        into =
          field === Field.text && words === 1 && bytes[start] === SPACE && DEFINERS.has(whole) ? Field.defined : field
        words = phrases && bytes[start] === SPACE ? -1 : 0
        continue
      }
      if (kind === WIDE) {
        at = this.#addWide(bytes, start, field)
        words = 0
        continue
      }
      if (kind !== LOWER) while (at < length && CLASSES[bytes[at]!] === kind) at++
      // In `HTTPServer`, the last capital starts the next word.
      if (kind === UPPER && at - start > 1 && at < length && CLASSES[bytes[at]!] === LOWER) at--
      else if (kind !== DIGIT) while (at < length && CLASSES[bytes[at]!] === LOWER) at++
      if (at - start > MAX_WORD) continue

      const end = kind === DIGIT ? at : stemEnd(bytes, start, at)
      const stem = hashOn(0, bytes, start, end)
      if (end - start > (kind === DIGIT ? 2 : 1)) this.#count(stem, field, into)
      if (words !== 0) this.#count(join(previous, stem, end - start), field, into)
      if (words > 1) this.#count(join(whole, stem, end - start), field, into)
      previous = hashOn(stem, bytes, end, at)
      whole = words > 0 ? join(whole, previous, at - start) : previous
      words = Math.max(words, 0) + 1
    }
    return this
  }

  finish(): Terms {
    const terms = new Uint32Array(this.#size)
    for (let index = 0; index < terms.length; index++) {
      const slot = this.#used[index]!
      terms[index] = this.#keys[slot]! | COUNT_CODES[this.#counts[slot]!]!
      this.#counts[slot] = 0
    }
    this.#size = 0
    return terms.sort()
  }

  #addWide(bytes: Uint8Array, at: number, field: Field): number {
    for (let previous = 0; at < bytes.length && bytes[at]! >= THREE_BYTES; at += bytes[at]! >= FOUR_BYTES ? 4 : 3) {
      const letter = isWideLetter(bytes[at]!, bytes[at + 1]!)
        ? (bytes[at]! << 16) | (bytes[at + 1]! << 8) | bytes[at + 2]!
        : 0
      if (letter !== 0) this.#count(letter, field, field)
      if (letter !== 0 && previous !== 0) this.#count(join(previous, letter, 3), field, field)
      previous = letter
    }
    return at
  }

  #count(hash: number, field: Field, also: Field): void {
    if (also !== field) this.#count(hash, also, also)
    const mixed = Math.imul(hash ^ (hash >>> 15), 0x85ebca6b)
    const key = ((mixed ^ (mixed << 13)) & (-1 << TERM_SHIFT)) | (field << FIELD_SHIFT)
    let slot = (key >>> TERM_SHIFT) & this.#mask
    while (this.#counts[slot] !== 0 && this.#keys[slot] !== key) slot = (slot + 1) & this.#mask
    if (this.#counts[slot] === 0) {
      // Probing slows down past half full, so further terms are let go.
      if (this.#size * 2 > this.#mask) return
      this.#keys[slot] = key
      this.#used[this.#size++] = slot
    }
    if (this.#counts[slot]! < MAX_COUNT) this.#counts[slot]!++
  }
}

let shared: TermCounter | undefined
const counter = (bytes: number): TermCounter => (shared ??= new TermCounter()).begin(bytes)

export const termsOfText = (text: string, phrases = false): Terms => {
  const bytes = Buffer.from(text)
  return counter(bytes.length).add(bytes, Field.text, phrases).finish()
}

/** Bounds the work on one file. What lies beyond cannot be found by a query. */
const MAX_SEARCHED_BYTES = 2 * 1024 * 1024

export const termsOfFile = (folder: string, name: string, content: Uint8Array): Terms =>
  counter(content.length + folder.length)
    .add(Buffer.from(folder), Field.folder)
    .add(Buffer.from(name), Field.name)
    .add(content.subarray(0, MAX_SEARCHED_BYTES), Field.text)
    .finish()
