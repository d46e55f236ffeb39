/** What the start of a file says about it, so that a refusal gives advice that can work. No text is decoded by it. */
import { isUtf8 } from "node:buffer"

/** By their first bytes, read as Latin-1. */
const FORMATS: ReadonlyArray<readonly [string, ReadonlyArray<string>]> = [
  ["a picture", ["\x89PNG", "\xff\xd8\xff", "GIF87a", "GIF89a", "II*\0", "MM\0*", "\0\0\x01\0", "8BPS"]],
  ["a PDF", ["%PDF-"]],
  ["a ZIP archive or an Office file", ["PK\x03\x04", "PK\x05\x06", "\xd0\xcf\x11\xe0"]],
  ["an archive", ["\x1f\x8b", "\xfd7zXZ", "7z\xbc\xaf", "Rar!\x1a", "(\xb5/\xfd"]],
  ["a compiled program", ["\x7fELF", "MZ\x90\0", "\xcf\xfa\xed\xfe", "\xca\xfe\xba\xbe", "\0asm"]],
  ["a SQLite database", ["SQLite format 3\0"]],
  ["a media file", ["RIFF", "OggS", "fLaC", "\x1aE\xdf\xa3"]],
  ["a font", ["wOFF", "wOF2"]],
]

/** Control characters, apart from those in text and terminal logs, and what a wrong decoding gives. */
const NOT_IN_TEXT = /(?![\t\n\f\r])[\p{Cc}\p{Co}\p{Cn}\ufffd]/u
const isControl = (byte: number): boolean => byte > 0 && byte < 0x20 && (byte < 0x07 || byte > 0x0d) && byte !== 0x1b
const MAX_CONTROL_SHARE = 0.02
/** UTF-16 that is also valid UTF-8 is in Latin letters, each with a NUL. */
const MIN_UTF16_NUL_SHARE = 0.4

export type ContentKind =
  | { readonly kind: "binary"; readonly format: string | undefined }
  | { readonly kind: "utf16"; readonly encoding: string; readonly marked: boolean }
  | { readonly kind: "text"; readonly hasNul: boolean }

export const utf16Mark = (raw: Buffer): string | undefined => {
  const mark = raw.length < 2 ? 0 : raw.readUInt16BE(0)
  return mark === 0xfffe ? "utf-16le" : mark === 0xfeff ? "utf-16be" : undefined
}

const unmarkedUtf16 = (head: Buffer): string | undefined => {
  const nuls = [0, 1].map((parity) => head.filter((byte, at) => byte === 0 && at % 2 === parity).length) as [
    number,
    number,
  ]
  if (nuls[0] + nuls[1] < head.length * MIN_UTF16_NUL_SHARE && isUtf8(head)) return undefined
  const encoding = nuls[0] > nuls[1] ? "utf-16be" : "utf-16le"
  return NOT_IN_TEXT.test(new TextDecoder(encoding).decode(head, { stream: true })) ? undefined : encoding
}

export const contentKind = (head: Buffer): ContentKind => {
  const start = head.toString("latin1", 0, 16)
  const [format] = FORMATS.find(([, marks]) => marks.some((mark) => start.startsWith(mark))) ?? []
  const hasNul = head.includes(0)
  // Text can start with "RIFF" too.
  if (format && (hasNul || !isUtf8(head))) return { kind: "binary", format }
  const marked = utf16Mark(head)
  if (marked) return { kind: "utf16", encoding: marked, marked: true }
  if (!hasNul) return { kind: "text", hasNul }
  const encoding = unmarkedUtf16(head)
  if (encoding) return { kind: "utf16", encoding, marked: false }
  const isText = head.filter(isControl).length <= head.length * MAX_CONTROL_SHARE && !head.includes("\0\0\0")
  return isText ? { kind: "text", hasNul } : { kind: "binary", format: undefined }
}
