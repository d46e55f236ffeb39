/** Tells a whole word from a part of a longer one, so that replacing `id` leaves `width` and `id2` alone. */

/** What a name is made of. Scripts that put no spaces between words have no whole words to go by. */
const LETTER = /^(?![\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{scx=Hang}\p{scx=Thai}])[\p{L}\p{N}\p{M}_$]$/u
const MAX_CHARACTER_BYTES = 4
const MAX_WORD_BYTES = 60

const isLetter = (character = ""): boolean => LETTER.test(character)

/** The letters that end at `at`, as far as `reach` bytes go. */
const lettersBefore = (bytes: Buffer, at: number, reach: number): string => {
  const characters = Array.from(bytes.toString("utf8", Math.max(0, at - reach), at))
  return characters.slice(characters.findLastIndex((character) => !isLetter(character)) + 1).join("")
}

const lettersAfter = (bytes: Buffer, at: number, reach: number): string => {
  const characters = [...Array.from(bytes.toString("utf8", at, at + reach)), ""]
  return characters
    .slice(
      0,
      characters.findIndex((character) => !isLetter(character)),
    )
    .join("")
}

export interface WordMatches {
  /** The bytes at which the matches start. They do not overlap. */
  readonly whole: Array<number>
  /** The first few longer words that were passed over. */
  readonly longer: Set<string>
}

export const LONGER_WORDS_NAMED = 8

/** Only an end of `needle` that is a letter needs a boundary: `a.` is found in `a.b`. */
export const findWholeWords = (bytes: Buffer, needle: Buffer, from = 0): WordMatches => {
  const found: WordMatches = { whole: [], longer: new Set() }
  const text = needle.toString()
  const characters = Array.from(text)
  const [startsWord, endsWord] = [isLetter(characters[0]), isLetter(characters.at(-1))]
  const wordAt = (at: number, reach: number): string =>
    (startsWord ? lettersBefore(bytes, at, reach) : "") +
    text +
    (endsWord ? lettersAfter(bytes, at + needle.length, reach) : "")
  for (let at = text === "" ? -1 : bytes.indexOf(needle, from); at >= 0;) {
    const isWhole = wordAt(at, MAX_CHARACTER_BYTES) === text
    if (isWhole) found.whole.push(at)
    else if (found.longer.size <= LONGER_WORDS_NAMED) found.longer.add(wordAt(at, MAX_WORD_BYTES))
    at = bytes.indexOf(needle, at + (isWhole ? needle.length : 1))
  }
  return found
}

/** A call names each longer word that it left, since a rename may have been meant for those too. */
export const describeLongerWords = (longer: ReadonlySet<string>): string => {
  const words = [...longer]
  const more = words.length > LONGER_WORDS_NAMED ? " and more" : ""
  return `Longer words were left: ${words.slice(0, LONGER_WORDS_NAMED).join(", ")}${more}.`
}
