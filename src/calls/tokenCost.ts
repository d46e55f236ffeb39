/**
 * An estimate of a text's tokens that errs high, without a tokenizer's megabytes of vocabulary. It cuts the text where
 * tokenizers do, and charges a word by how unlike English it is spelled.
 */

/** For each letter from a to z, the letters that commonly follow it. */
const FOLLOWERS =
  "bcdgiklmnprstuvy aeilouy acehiklortu adeiorsu acdeflmnpqrstvwx aefilortu aeghinru aeiot abcdefglmnoprstvz eos ei adeilostuy abeimopu acdefgikostuv bcdfgklmnoprstuvw aeiloprtu u acdegikmnorstuvy acehiopstuy aehiorstuy abceilmnprst aei aehior ept nps e".split(
    " ",
  )

const VOWELS = "aeiou"
const PIECES = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d{1,3}| (?=[!-/:-~])|[ ]{1,8}|[^]/gu

const wordCost = (word: string): number => {
  const lower = word.toLowerCase()
  let cost = 1 + Math.max(0, word.length - 3) * (word === word.toUpperCase() ? 0.35 : 0.16)
  for (let at = 1, alternating = 1; at < lower.length; at++) {
    // Made-up words and romanised ones take vowels and consonants in turn, and every pair in them looks common.
    alternating = VOWELS.includes(lower[at]!) === VOWELS.includes(lower[at - 1]!) ? 1 : alternating + 1
    if (alternating > 4) cost += 0.35
    if (!FOLLOWERS[lower.charCodeAt(at - 1) - 97]!.includes(lower[at]!)) cost += 0.6
  }
  return Math.min(cost, word.length)
}

export const tokenCost = (text: string): number => {
  let cost = 0
  for (const { 0: piece, index } of text.matchAll(PIECES)) {
    if (/^[a-z]/i.test(piece)) cost += wordCost(piece)
    else if (piece === " " && /[!-/:-~]/.test(text[index + 1] ?? "")) cost += 0
    else if (piece < "\x80") cost += 1
    else cost += /[\u4e00-\u9fff]/.test(piece) ? 2.25 : Buffer.byteLength(piece)
  }
  return cost
}
