/** Between a file's bytes and a `Document`. Nothing is guessed, and nothing is written that would not read back. */
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { isUtf8 } from "node:buffer"
import { contentKind, utf16Mark } from "./contentKind.ts"
import { Document } from "./Document.ts"

export class NotText extends Schema.TaggedError<NotText>()("NotText", {
  reason: Schema.Literals(["Binary", "HasNul", "Utf16", "NotUtf8", "WrongEncoding", "UnknownEncoding"]),
  path: Schema.String,
  encoding: Schema.optional(Schema.String),
  /** What kind of binary file it is, where that is known. */
  format: Schema.optional(Schema.String),
}) {
  readonly code = "E_NOT_TEXT"
  override get message(): string {
    const examples = 'such as "gbk", "big5", "shift_jis", "latin1" or "utf-16le"'
    switch (this.reason) {
      case "Binary":
        return `${this.path} is binary${this.format ? ` (${this.format})` : ""}, not text. Use a tool or a shell command made for it.`
      case "HasNul":
        return `${this.path} has a NUL byte in its text. grep shows its lines; change it with a shell command.`
      case "Utf16":
        return `${this.path} is not UTF-8: it looks like UTF-16. Read it with encoding="${this.encoding}".`
      case "NotUtf8":
        return `${this.path} is not valid UTF-8. Read it with its encoding, ${examples}.`
      case "WrongEncoding":
        return `${this.path} is not valid ${this.encoding}. Read it with another encoding, ${examples}.`
      case "UnknownEncoding":
        return `${JSON.stringify(this.encoding)} is not a known encoding. Use one ${examples}.`
    }
  }
}

export class NotEncodable extends Schema.TaggedError<NotEncodable>()("NotEncodable", {
  path: Schema.String,
  encoding: Schema.String,
  why: Schema.String,
}) {
  readonly code = "E_ENCODING"
  override get message(): string {
    return `${this.path} is in ${this.encoding}, and ${this.why}. Nothing was written.`
  }
}

export const SNIFFED_BYTES = 8192

// Its tables are large, and most users never need them.
const iconv = Effect.promise(() => import("iconv-lite"))

export const looksBinary = (bytes: Buffer): boolean => bytes.subarray(0, SNIFFED_BYTES).includes(0)

/** Why the start of a file, or all of it, is not text in UTF-8, or in the `encoding` that was tried. */
export const notUtf8 = (path: string, raw: Buffer, encoding?: string): NotText => {
  const content = contentKind(raw.subarray(0, SNIFFED_BYTES))
  if (content.kind === "binary") return new NotText({ reason: "Binary", path, format: content.format })
  if (encoding) return new NotText({ reason: "WrongEncoding", path, encoding })
  if (content.kind === "utf16") return new NotText({ reason: "Utf16", path, encoding: content.encoding })
  return new NotText({ reason: content.hasNul ? "HasNul" : "NotUtf8", path })
}

export const isUtf8Text = (raw: Buffer): boolean => !looksBinary(raw) && isUtf8(raw)

export const namesUtf8 = (encoding: string): boolean => /^utf[-_]?8([-_]?(sig|bom))?$/i.test(encoding)

export const decodeDocument = Effect.fnUntraced(function* (path: string, raw: Buffer, named: string | undefined) {
  if (named === undefined || namesUtf8(named)) return isUtf8Text(raw) ? new Document(raw) : yield* notUtf8(path, raw)
  const codec = yield* iconv
  // Plain "utf-16" would have the library guess the byte order, and write another.
  const encoding = /^utf[-_]?16$/i.test(named) ? (utf16Mark(raw) ?? "utf-16le") : named.toLowerCase()
  if (/^(hex|base64)$/.test(encoding) || !codec.encodingExists(encoding)) {
    return yield* new NotText({ reason: "UnknownEncoding", path, encoding: named })
  }
  const text = codec.decode(raw, encoding, { stripBOM: false })
  const bytes = Buffer.from(text)
  const lostBytes = text.includes("\ufffd") && !raw.equals(codec.encode(text, encoding, { addBOM: false }))
  if (lostBytes || looksBinary(bytes)) return yield* notUtf8(path, raw, encoding)
  return new Document(bytes, { raw, encoding })
})

/** The document that `before` becomes when its text is `bytes`, in the same encoding. */
export const encodeLike = Effect.fnUntraced(function* (path: string, before: Document, bytes: Buffer) {
  const { encoding } = before
  if (encoding === undefined) return new Document(bytes)
  const codec = yield* iconv
  const encode = (text: string): Buffer => Buffer.from(codec.encode(text, encoding, { addBOM: false }))
  const survives = (text: string): boolean => codec.decode(encode(text), encoding, { stripBOM: false }) === text
  if (!encode(before.bytes.toString()).equals(before.raw)) {
    const why = "it spells some characters in a way that would not be written back. Convert it to UTF-8 first"
    return yield* new NotEncodable({ path, encoding, why })
  }
  const text = bytes.toString()
  if (survives(text)) return new Document(bytes, { raw: encode(text), encoding })
  const missing = [...new Set(text)].find((character) => !survives(character))
  return yield* new NotEncodable({ path, encoding, why: `that has no ${JSON.stringify(missing)}. Use other text` })
})
