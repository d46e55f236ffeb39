/** The order in which anchors are given out: those that cost a model fewest tokens first. */
import { ALPHABET, ANCHOR_LIMIT, anchorText, BASE, FIRST_OF_FIVE, FIRST_OF_FOUR, parseAnchor } from "./anchors.ts"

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

const DIGITS = 10

export interface Tier {
  readonly size: number
  /** `undefined` for a place that holds no anchor. */
  readonly at: (place: number) => number | undefined
}

/** A one-token pair of letters beside a digit, or a letter beside two digits. Even places have the letters first. */
const twoTokenTier = (): Tier => {
  const pairs = Int16Array.from(
    ONE_TOKEN_PAIRS.split(/\s+/).flatMap((entry) =>
      Array.from(entry.slice(2), (second) => ALPHABET.indexOf(entry[0]!) * BASE + ALPHABET.indexOf(second)),
    ),
  )
  const withPair = pairs.length * DIGITS
  return {
    size: 2 * (withPair + (BASE - DIGITS) * DIGITS ** 2),
    at: (place) => {
      const choice = place >>> 1
      const digit = choice % DIGITS
      if (choice < withPair) {
        const pair = pairs[(choice / DIGITS) | 0]!
        return place & 1 ? digit * BASE * BASE + pair : pair * BASE + digit
      }
      const rest = ((choice - withPair) / DIGITS) | 0
      const number = (rest % DIGITS) * BASE + digit
      const letter = DIGITS + ((rest / DIGITS) | 0)
      return place & 1 ? number * BASE + letter : letter * BASE * BASE + number
    },
  }
}

const spanTier = (first: number, end: number): Tier => ({
  size: end - first,
  at: (place) => parseAnchor(anchorText(first + place)),
})

let tiers: ReadonlyArray<Tier> | undefined

export const anchorTiers = (): ReadonlyArray<Tier> =>
  (tiers ??= [
    twoTokenTier(),
    spanTier(0, FIRST_OF_FOUR),
    spanTier(FIRST_OF_FOUR, FIRST_OF_FIVE),
    spanTier(FIRST_OF_FIVE, ANCHOR_LIMIT),
  ])
