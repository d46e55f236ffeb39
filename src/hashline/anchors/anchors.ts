/** Inside Belay an anchor is a number: its place among all strings of three or more letters and digits, shortest first. */
const DIGITS = "0123456789"
const LETTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
export const ALPHABET = DIGITS + LETTERS
export const BASE = ALPHABET.length

export const USUAL_ANCHOR_CHARS = 3

export const FIRST_OF_FOUR = BASE ** 3
export const FIRST_OF_FIVE = FIRST_OF_FOUR + BASE ** 4
/** A view keeps an anchor and a line's marks in 31 bits. The five-character anchors that fit all start with a digit. */
export const ANCHOR_LIMIT = 2 ** 26 - 1

const VALUE_OF = new Int8Array(128).fill(-1)
for (let value = 0; value < BASE; value++) VALUE_OF[ALPHABET.charCodeAt(value)] = value

export const isAnchorCharacter = (charCode: number): boolean => (VALUE_OF[charCode] ?? -1) >= 0

const digitCode = (value: number): number => ALPHABET.charCodeAt(value % BASE)

export const anchorText = (anchor: number): string => {
  if (anchor < FIRST_OF_FOUR) {
    const upper = (anchor / BASE) | 0
    return String.fromCharCode(digitCode((upper / BASE) | 0), digitCode(upper), digitCode(anchor))
  }
  const [first, length] = anchor < FIRST_OF_FIVE ? [FIRST_OF_FOUR, 4] : [FIRST_OF_FIVE, 5]
  let text = ""
  for (let rest = anchor - first; text.length < length; rest = (rest / BASE) | 0) text = ALPHABET[rest % BASE] + text
  return text
}

/** An anchor between two characters, given by their codes. Made in one piece, as every row of a read needs one. */
export const anchorBetween = (before: number, anchor: number, after: number): string => {
  if (anchor >= FIRST_OF_FOUR) return String.fromCharCode(before) + anchorText(anchor) + String.fromCharCode(after)
  const upper = (anchor / BASE) | 0
  return String.fromCharCode(before, digitCode((upper / BASE) | 0), digitCode(upper), digitCode(anchor), after)
}

/** The anchor that `text` spells, if it could be one. Digits alone never are: they would pass for a line number. */
export const parseAnchor = (text: string): number | undefined => {
  if (text.length < 3 || text.length > 5) return undefined
  let value = 0
  let hasLetter = false
  for (let at = 0; at < text.length; at++) {
    const digit = VALUE_OF[text.charCodeAt(at)] ?? -1
    if (digit < 0) return undefined
    hasLetter ||= digit >= DIGITS.length
    value = value * BASE + digit
  }
  const anchor = value + (text.length === 3 ? 0 : text.length === 4 ? FIRST_OF_FOUR : FIRST_OF_FIVE)
  return hasLetter && anchor < ANCHOR_LIMIT ? anchor : undefined
}

/** A bit for each anchor, with room at first for those of three characters. */
export class AnchorSet {
  #bits = new Uint8Array(FIRST_OF_FOUR / 8)

  has(anchor: number): boolean {
    return anchor >>> 3 < this.#bits.length && (this.#bits[anchor >>> 3]! & (1 << (anchor & 7))) !== 0
  }

  add(anchor: number): void {
    if (anchor >>> 3 >= this.#bits.length) {
      const grown = new Uint8Array(Math.ceil((anchor < FIRST_OF_FIVE ? FIRST_OF_FIVE : ANCHOR_LIMIT) / 8))
      grown.set(this.#bits)
      this.#bits = grown
    }
    this.#bits[anchor >>> 3]! |= 1 << (anchor & 7)
  }

  all(): Array<number> {
    const anchors: Array<number> = []
    for (let anchor = 0; anchor < this.#bits.length * 8; anchor++) if (this.has(anchor)) anchors.push(anchor)
    return anchors
  }
}
