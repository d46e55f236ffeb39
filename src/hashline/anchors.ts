/**
 * Anchors, and the pool that gives each out once. Inside Belay an anchor is a number: its place among all strings of
 * three or more letters and digits, shortest first.
 */
const DIGITS = "0123456789"
const LETTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
const ALPHABET = DIGITS + LETTERS
const BASE = ALPHABET.length

const FIRST_OF_FOUR = BASE ** 3
const FIRST_OF_FIVE = FIRST_OF_FOUR + BASE ** 4
/** A view keeps an anchor and a line's marks in 31 bits. The five-character anchors that fit all start with a digit. */
const ANCHOR_LIMIT = 2 ** 26 - 1

/** After each first letter, the second letters that make one token with it in both DeepSeek V3 and o200k. */
const ONE_TOKEN_PAIRS = `a:abcdefghijklmnopqrstuvwxyz b:abcdefghijklmnoprstuvxyz c:abcdefghijklmnopqrstuvwxyz
d:abcdefghijklmnopqrstuvwxyz e:abcdefghijklmnopqrstuvwxyz f:abcdefghijklmnoprstuvwxy g:abcdefghijlmnoprstuwyz
h:abcdefghijklmnoprstuvwyz i:abcdefghijklmnopqrstuvwxyz j:abcdeghijklmnoprstuwxy k:abcdeghijklmnoprstuvwxy
l:abcdefghijklmnoprstuvxy m:abcdefgijklmnopqrstuvwxy n:abcdefghijklmnoprstuvxy o:abcdefghijklmnopqrstuvwxyz
p:abcdefghijklmnopqrstuvwxy q:abcdehilmnpqrstuwx r:abcdefghiklmnoprstuvwxyz s:abcdefghijklmnopqrstuvwyz
t:abcdefghijklmnoprstuvwxyz u:abcdefghijklmnopqrstuvwxyz v:abcdefghiklmnoprstuvwy w:abcdefghiklmnoprstuwxy
x:abcdefhilmnopstuxyz y:abcdeghijklmnoprstuvwxyz z:abcdefghiklmnopstuwxyz
A:abcdfghijklmnoprstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ B:abeghijlnorstuyABCDEFGHIJKLMNOPRSTUVWXY
C:acdefhilmnoprstuyABCDEFGHIKLMNOPRSTUVWXYZ D:abehijorstuwyABCDEFGHIJKLMNOPQRSTUVWXY
E:bcdghijklmnpqrstuvxyzABCDEFGHIKLMNOPQRSTUVWXYZ F:aeilnorstuxABCDEFGHIKLMNOPRSTUVWXY
G:abehilnorsuwyABCDEFGHIKLMNOPRSTUVWY H:abegiosuyzABCDEFGHIJKLMNOPQRSTUVWY
I:abcdfgijklmnoprstvwyzABCDEFGHIJKLMNOPQRSTUVWXZ J:aeilnosuyABCDEFGIJKLMOPRSTUVW
K:aeghilmnorsuwyABCDEFGHIKLMNOPRSTUVWY L:aeijlnosuyABCDEFGHIKLMNOPRSTUVWXY
M:abcdegijmnorstuwyzABCDEFGHIJKLMNOPQRSTUVWXY N:abdeghijmorsuyzABCDEFGHIJKLMNOPRSTUVWXYZ
O:bdfghiklmnprstuvwxyzABCDEFGHIJKLMNOPRSTUVWXY P:abdefghilnorstuyABCDEFGHIKLMNOPQRSTUVWXY Q:gistuABCDEILMPQRSTUV
R:abdehimnopstuvxyABCDEFGHIJKLMNOPQRSTUVWXY S:abcehijklmnoprstuvwyzABCDEFGHIKLMNOPQRSTUVWYZ
T:acehimorsuwxyABCDEFGHIJKLMNOPRSTUVWXY U:bdghiklmnprstABCDEFGHIKLMNPRSTUVWX V:aeimosuyABCDEFGILMNOPRSTV
W:adehiosuyABCDEFGHIKLMNOPRSTVW X:distuABCDEFILMNOPRSTVXY Y:aeimnosuACDEGKLMNOPRSTUWXYZ
Z:adehijmnouwADEFGHIMNOSTUWXYZ`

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

interface Tier {
  readonly size: number
  /** `undefined` for a place that holds no anchor. */
  readonly at: (place: number) => number | undefined
}

/** A one-token pair of letters beside a digit, or a letter beside two digits. */
const twoTokenTier = (): Tier => {
  const anchors: Array<number> = []
  for (const entry of ONE_TOKEN_PAIRS.split(/\s+/)) {
    const letter = ALPHABET.indexOf(entry[0]!)
    for (let digit = 0; digit < DIGITS.length; digit++) {
      for (const second of entry.slice(2)) {
        const pair = letter * BASE + VALUE_OF[second.charCodeAt(0)]!
        anchors.push(pair * BASE + digit, digit * BASE ** 2 + pair)
      }
      for (let number = digit * BASE; number < digit * BASE + DIGITS.length; number++) {
        anchors.push(letter * BASE ** 2 + number, number * BASE + letter)
      }
    }
  }
  return { size: anchors.length, at: (place) => anchors[place] }
}

const spanTier = (first: number, end: number): Tier => ({
  size: end - first,
  at: (place) => parseAnchor(anchorText(first + place)),
})

const makeTiers = (): ReadonlyArray<Tier> => [
  twoTokenTier(),
  spanTier(0, FIRST_OF_FOUR),
  spanTier(FIRST_OF_FOUR, FIRST_OF_FIVE),
  spanTier(FIRST_OF_FIVE, ANCHOR_LIMIT),
]

let sharedTiers: ReadonlyArray<Tier> | undefined

const HASHED_CHARS = 16
const RANDOM_TRIES = 6
/** A prime that divides no tier's size: a sweep meets every place, and gives neighbours unlike anchors. */
const STRIDE = 7919

/** Thirty well-mixed bits: few enough for the remainder to be taken in integers. */
const scramble = (seed: number): number => {
  const mixed = Math.imul(seed ^ (seed >>> 16), 0x21f0aaad)
  const again = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97)
  return (again ^ (again >>> 15)) >>> 2
}

/** One agent's anchors. Taking one costs the same however many are gone, and however many lines are alike. */
export class AnchorPool {
  readonly salt: number
  /** The anchors taken since the owner last emptied this list. */
  unsaved: Array<number> = []
  readonly #tiers = (sharedTiers ??= makeTiers())
  #retired = new Uint8Array(FIRST_OF_FOUR / 8)
  #taken = 0
  #tier = 0
  #swept = 0

  constructor(salt: number) {
    this.salt = salt
  }

  has(anchor: number): boolean {
    return anchor >>> 3 < this.#retired.length && (this.#retired[anchor >>> 3]! & (1 << (anchor & 7))) !== 0
  }

  all(): Array<number> {
    const anchors: Array<number> = []
    for (let anchor = 0; anchor < this.#retired.length * 8; anchor++) if (this.has(anchor)) anchors.push(anchor)
    return anchors
  }

  /** Makes sure that `anchor` is never given out. */
  retire(anchor: number): void {
    if (anchor >>> 3 >= this.#retired.length) {
      const grown = new Uint8Array(Math.ceil((anchor < FIRST_OF_FIVE ? FIRST_OF_FIVE : ANCHOR_LIMIT) / 8))
      grown.set(this.#retired)
      this.#retired = grown
    }
    this.#retired[anchor >>> 3]! |= 1 << (anchor & 7)
  }

  /** A new anchor for a line with this text. */
  take(line: string): number {
    let seed = this.salt ^ line.length
    for (let at = Math.max(0, line.length - HASHED_CHARS); at < line.length; at++) {
      seed = Math.imul(seed ^ line.charCodeAt(at), 0x01000193)
    }
    const anchor = this.#free(scramble(seed))
    this.retire(anchor)
    this.unsaved.push(anchor)
    this.#taken++
    return anchor
  }

  #free(hash: number): number {
    for (let tier = this.#tiers[this.#tier]; tier; this.#swept = 0, tier = this.#tiers[++this.#tier]) {
      for (let tries = 0, place = hash; tries < RANDOM_TRIES; tries++, place = scramble(place + this.#taken + 1)) {
        const anchor = tier.at(place % tier.size)
        if (anchor !== undefined && !this.has(anchor)) return anchor
      }
      while (this.#swept < tier.size) {
        const anchor = tier.at(((this.salt >>> 0) + this.#swept++ * STRIDE) % tier.size)
        if (anchor !== undefined && !this.has(anchor)) return anchor
      }
    }
    throw new Error("this agent has been shown over 60 million lines; start a new one")
  }
}
