/** A number for each line, equal for lines that differ at most in their ending and in whitespace that means nothing. */
import { CR, type Document, LF } from "../../text/Document.ts"
import type { Dialect } from "./dialects.ts"

const SPACE = 0x20
const TAB = 0x09

const openersOf = (dialect: Dialect | undefined): Uint8Array => {
  const opens = new Uint8Array(256)
  for (const opener of dialect?.openers ?? "") opens[opener.charCodeAt(0)] = 1
  return opens
}

/** Each key is a 53-bit hash. With no dialect, only line endings are passed over. */
export const lineKeys = (document: Document, dialect: Dialect | undefined): Float64Array => {
  const keys = new Float64Array(document.lineCount)
  const bytes = document.bytes.subarray(document.start)
  // One character for each byte, so that the patterns and the loop count alike.
  const text = dialect ? bytes.toString("latin1") : ""
  const opens = openersOf(dialect)

  let literalEnd = dialect ? 0 : Infinity
  let commentEnd = 0
  for (let line = 0, at = 0; line < keys.length; line++, at++) {
    let low = 0x811c9dc5 | 0
    let high = 0x1b873593
    let previous = 0
    let spaced = false
    for (; at < bytes.length && bytes[at] !== LF; at++) {
      let byte = bytes[at]!
      if (byte === CR && bytes[at + 1] === LF) continue
      if (dialect && at >= literalEnd) {
        const isSpace = byte === SPACE || byte === TAB
        if (isSpace && (previous !== 0 || !dialect.indented)) {
          spaced = true
          continue
        }
        if (opens[byte] === 1 && at >= commentEnd) {
          commentEnd = dialect.comment(text, at)
          if (commentEnd === 0) literalEnd = dialect.literal(text, at)
        }
        const separated = spaced && previous !== 0 && dialect.separates(previous, byte)
        spaced = false
        if (!isSpace) previous = byte
        if (separated) byte += 256
      } else previous = byte
      low = Math.imul(low ^ byte, 0x01000193)
      high = Math.imul(((high << 13) | (high >>> 19)) ^ byte, 0x5bd1e995)
    }
    // A line of nothing but indentation is blank, whatever indentation means.
    keys[line] = dialect && previous === 0 ? 0 : (high >>> 11) * 2 ** 32 + (low >>> 0)
  }
  return keys
}

/** Whether any of `lines`, which are in order, starts inside a string or a comment. */
export const isInsideText = (document: Document, dialect: Dialect, lines: ReadonlyArray<number>): boolean => {
  const text = document.bytes.toString("latin1")
  const opens = openersOf(dialect)
  let at = 0
  return lines.some((line) => {
    const offset = document.offset(line)
    while (at < offset) {
      at = (opens[text.charCodeAt(at)] === 1 && (dialect.comment(text, at) || dialect.literal(text, at))) || at + 1
    }
    return at > offset
  })
}
