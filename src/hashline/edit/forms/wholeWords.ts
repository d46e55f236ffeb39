/** Tells a whole word from a part of a longer one, so that replacing `id` leaves `width` and `id2` alone. */
import { occurrences } from "../../../text/bytes.ts"

/** What a name is made of. Scripts that put no spaces between words have no whole words to go by. */
const LETTER = /^(?![\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{scx=Hang}\p{scx=Thai}])[\p{L}\p{N}\p{M}_$]$/u
const MAX_WORD_BYTES = 60

const isLetter = (character = ""): boolean => LETTER.test(character)

const IS_ASCII_LETTER = Array.from({ length: 0x80 }, (_, code) => /[\w$]/.test(String.fromCharCode(code)))

const continuesCharacter = (byte = 0): boolean => (byte & 0xc0) === 0x80

const isLetterAt = (bytes: Buffer, start: number, end: number): boolean =>
  IS_ASCII_LETTER[bytes[start]!] ?? isLetter(bytes.toString("utf8", start, end))

/** Where the letters that end at `at` start. It looks no further than the character that `reach` bytes get into. */
const startOfLetters = (bytes: Buffer, at: number, reach: number): number => {
  for (const limit = Math.max(0, at - reach); at > limit;) {
    let start = at - 1
    while (start > 0 && continuesCharacter(bytes[start])) start--
    if (!isLetterAt(bytes, start, at)) break
    at = start
  }
  return at
}

const endOfLetters = (bytes: Buffer, at: number, reach: number): number => {
  for (const limit = Math.min(bytes.length, at + reach); at < limit;) {
    let end = at + 1
    while (continuesCharacter(bytes[end])) end++
    if (!isLetterAt(bytes, at, end)) break
    at = end
  }
  return at
}

export interface WordMatches {
  /** The bytes at which the matches start. They do not overlap. */
  readonly whole: Int32Array
  /** The first few longer words that were passed over. */
  readonly longer: Set<string>
}

export const LONGER_WORDS_NAMED = 8

/** Only an end of `needle` that is a letter needs a boundary: `a.` is found in `a.b`. */
export const findWholeWords = (bytes: Buffer, needle: Buffer, from = 0): WordMatches => {
  const longer = new Set<string>()
  const characters = Array.from(needle.toString())
  const [startsWord, endsWord] = [isLetter(characters[0]), isLetter(characters.at(-1))]
  const whole = occurrences(bytes, needle, from, needle.length, (at) => {
    const reach = longer.size <= LONGER_WORDS_NAMED ? MAX_WORD_BYTES : 1
    const start = startsWord ? startOfLetters(bytes, at, reach) : at
    const end = endsWord ? endOfLetters(bytes, at + needle.length, reach) : at + needle.length
    const isWhole = end - start === needle.length
    if (!isWhole && reach > 1) longer.add(bytes.toString("utf8", start, end))
    return isWhole
  })
  return { whole, longer }
}

/** A call names each longer word that it left, since a rename may have been meant for those too. */
export const describeLongerWords = (longer: ReadonlySet<string>): string => {
  const words = [...longer]
  const more = words.length > LONGER_WORDS_NAMED ? " and more" : ""
  return `Longer words were left: ${words.slice(0, LONGER_WORDS_NAMED).join(", ")}${more}.`
}
