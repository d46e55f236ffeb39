/** Which line heads the block that each line is in, judged by layout alone, so that it works for every kind of file. */
import { CR, type Document, LF } from "../../text/Document.ts"

/** The head of the lines that are in no block. */
export const TOP_LEVEL = -1

const TAB_WIDTH = 8
const MAX_HEADING_LEVEL = 6
const COMPARED_CHARS = 200
const [SPACE, TAB, HASH, SLASH, BRACKET, PARENTHESIS] = Buffer.from(" \t#/[)")

/** A line that starts with one of these belongs to the line above it at the same indentation: a brace, a list item. */
const DEPENDENT = new Set(Buffer.from("{})]-"))
const SECTION = /^\[.*\]\s*(?:[#;].*)?$/
const DEFINITION = /^[\w$]+ [\w$ *&.]*[\w$](?=[(<])/
const HEADING = /^#+(?= )/
/** Chinese and Japanese have no spaces, so each character counts as a word. */
const WORD = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|(?:(?!\p{sc=Han})[\p{L}\p{N}_])+/gu

const IS_WORD_BYTE = Array.from({ length: 256 }, (_, byte) => byte > 127 || /\w/.test(String.fromCharCode(byte)))

const KIND = { blank: 0, punctuation: 1, words: 2 }

export class Nesting {
  /** For each line, the line that heads its block. A blank line is in the block of the line above it. */
  readonly heads: Int32Array
  readonly #widths: Int32Array
  readonly #kinds: Uint8Array
  readonly #isHead: Uint8Array
  readonly #document: Document
  readonly #names = new Map<number, string | undefined>()
  readonly #words = new Map<number, ReadonlyArray<string>>()

  constructor(path: string, document: Document) {
    const { bytes, lineCount } = document
    const isMarkdown = /\.(md|mdx|markdown)$/i.test(path)
    this.#document = document
    this.heads = new Int32Array(lineCount)
    this.#widths = new Int32Array(lineCount)
    this.#kinds = new Uint8Array(lineCount)
    this.#isHead = new Uint8Array(lineCount)
    const open: Array<{ line: number; depth: number }> = []
    for (let line = 0, at = document.start; line < lineCount; line++, at++) {
      let width = 0
      for (; bytes[at] === SPACE || bytes[at] === TAB; at++) width += bytes[at] === TAB ? TAB_WIDTH : 1
      const [first = LF, second] = [bytes[at], bytes[at + 1]]
      while (at < bytes.length && bytes[at] !== LF && !IS_WORD_BYTE[bytes[at]!]) at++
      const hasWords = at < bytes.length && bytes[at] !== LF
      while (at < bytes.length && bytes[at] !== LF) at++
      if (first === LF || first === CR) {
        this.heads[line] = this.heads[line - 1] ?? TOP_LEVEL
        continue
      }
      this.#widths[line] = width
      this.#kinds[line] = hasWords ? KIND.words : KIND.punctuation

      let depth = 2 * width + (DEPENDENT.has(first) ? 1 : 0)
      if (width === 0 && isMarkdown && first === HASH) {
        const level = HEADING.exec(this.#start(line))?.[0].length
        if (level) depth = Math.min(level, MAX_HEADING_LEVEL) - MAX_HEADING_LEVEL - 1
      } else if (width === 0 && !isMarkdown && first === BRACKET && SECTION.test(this.#start(line))) depth = -1
      // Comments and directives are often out of line with the code round them, so they open and close nothing.
      const isAside = depth >= 0 && (first === HASH || (first === SLASH && second === SLASH))
      let enclosing = open.length
      while (enclosing > 0 && open[enclosing - 1]!.depth >= depth) enclosing--
      const head = (this.heads[line] = open[enclosing - 1]?.line ?? TOP_LEVEL)
      if (head !== TOP_LEVEL) this.#isHead[head] = 1
      if (isAside) continue
      open.length = enclosing
      // After parameters on several lines, the body belongs to the line with the name.
      if (first !== PARENTHESIS) open.push({ line, depth })
    }
  }

  #start(line: number): string {
    return this.#document.lineStarts(line, line + 1, COMPARED_CHARS)[0]!.slice(0, COMPARED_CHARS)
  }

  indent(line: number): number {
    return this.#widths[line]!
  }

  isBlank(line: number): boolean {
    return this.#kinds[line] === KIND.blank
  }

  /** Blank lines and braces are everywhere, so only a line with words says anything about a place. */
  hasWords(line: number): boolean {
    return this.#kinds[line] === KIND.words
  }

  isHead(line: number): boolean {
    return this.#isHead[line] === 1
  }

  /** Whether `line` is `head`, or is in its block at any depth. */
  isWithin(line: number, head: number): boolean {
    while (line > head) line = this.heads[line]!
    return line === head
  }

  /** What stands before the parameters, if `line` looks like the head of a definition: `def total`. */
  definedName(line: number): string | undefined {
    if (!this.#names.has(line)) this.#names.set(line, DEFINITION.exec(this.#start(line).trim())?.[0])
    return this.#names.get(line)
  }

  /** The words at the start of `line`, in lower case and each once. */
  words(line: number): ReadonlyArray<string> {
    let words = this.#words.get(line)
    if (!words) this.#words.set(line, (words = [...new Set(this.#start(line).toLowerCase().match(WORD))]))
    return words
  }
}
