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
const CODE_OF_A = "a".charCodeAt(0)

/** A word of up to this many letters is one token. */
const SHORT_WORD = 3
/** Made-up words and romanised ones take vowels and consonants in turn, and every pair in them looks common. */
const USUAL_ALTERNATION = 4
/** In tokens. */
const COST = { furtherLetter: 0.16, furtherCapital: 0.35, alternatingLetter: 0.35, rarePair: 0.6, ideograph: 2.25 }

const wordCost = (word: string): number => {
  const lower = word.toLowerCase()
  const perLetter = word === word.toUpperCase() ? COST.furtherCapital : COST.furtherLetter
  let cost = 1 + Math.max(0, word.length - SHORT_WORD) * perLetter
  for (let at = 1, alternating = 1; at < lower.length; at++) {
    alternating = VOWELS.includes(lower[at]!) === VOWELS.includes(lower[at - 1]!) ? 1 : alternating + 1
    if (alternating > USUAL_ALTERNATION) cost += COST.alternatingLetter
    if (!FOLLOWERS[lower.charCodeAt(at - 1) - CODE_OF_A]!.includes(lower[at]!)) cost += COST.rarePair
  }
  return Math.min(cost, word.length)
}

export const tokenCost = (text: string): number => {
  let cost = 0
  for (const { 0: piece, index } of text.matchAll(PIECES)) {
    const joinsNextToken = piece === " " && /[!-/:-~]/.test(text[index + 1] ?? "")
    if (joinsNextToken) continue
    if (/^[a-z]/i.test(piece)) cost += wordCost(piece)
    else if (piece < "\x80") cost += 1
    else cost += /[\u4e00-\u9fff]/.test(piece) ? COST.ideograph : Buffer.byteLength(piece)
  }
  return cost
}
