/** Text that a reader, or a model that copies it, would take for other text. */

/** Each character after the first of a string looks like the first. NFKC has already dealt with wide forms and spaces. */
const ALIKE = [
  "'‘’‚‛′ʼ",
  '"“”„‟',
  "-‐‑‒–—―−",
  ".。",
  "·・•‧",
  "~〜",
  // Cyrillic and Greek.
  ..."aа cс eе iі jј oоο pр sѕ xх yу AАΑ BВΒ CС EЕΕ HНΗ IІΙ KКΚ MМΜ NΝ OОΟ PРΡ TТΤ XХΧ YΥ ZΖ".split(" "),
]
const PLAIN = new Map(ALIKE.flatMap(([plain, ...others]) => others.map((other) => [other, plain!] as const)))

const NOT_ASCII = /[^\0-\x7f]/g
const INVISIBLE = /\p{Default_Ignorable_Code_Point}/gu

/** `text` in one Unicode form, with nothing invisible, and the plain character for each one that has a look-alike. */
export const plainForm = (text: string): string =>
  text.search(NOT_ASCII) < 0
    ? text
    : text
        .normalize("NFKC")
        .replace(INVISIBLE, "")
        .replace(NOT_ASCII, (character) => PLAIN.get(character) ?? character)

const CJK = String.raw`[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{scx=Hangul}]`
/** Models put spaces between Chinese and Latin letters or digits, as style guides ask of prose. */
const SPACE_BESIDE_CJK = new RegExp(`(?<=${CJK}) | (?=${CJK})`, "gu")

/** The same for two names that only a close look tells apart, or that macOS and Windows take for one. */
export const twinKey = (name: string): string =>
  plainForm(name.trim()).toLowerCase().replace(/\s+/g, " ").replace(SPACE_BESIDE_CJK, "")

/** Wider than `twinKey`: accents, separators and quotes do not count, nor the letters that look like digits. */
export const looseKey = (name: string): string =>
  twinKey(name)
    .normalize("NFD")
    .replace(/[\p{Mn}\s_'"`-]/gu, "")
    .replace(/[li]/g, "1")
    .replaceAll("o", "0")

/** `text` as a JSON string, with escapes for the characters that cannot be seen, and so could not be copied. */
export const visiblyQuoted = (text: string): string =>
  JSON.stringify(text).replace(/(?! )[\p{Z}\p{Cc}\p{Mn}\p{Default_Ignorable_Code_Point}\u1100-\u11ff]/gu, (character) =>
    character.replace(/[^]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`),
  )
