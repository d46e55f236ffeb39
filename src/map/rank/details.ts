/** What only the files that are shown get: their main definitions and a preview. */
import * as Effect from "effect/Effect"
import { LRUCache } from "lru-cache"
import { hasGrammar } from "../../syntax/grammars.ts"
import type { Definition, Outlines } from "../../syntax/Outlines.ts"
import type { FileFacts } from "../index/facts.ts"
import type { FolderIndex } from "../index/FolderIndex.ts"
import type { Kind } from "../index/kinds.ts"
import { languageOf } from "../../text/languages.ts"
import type { Scan } from "../scan/listing.ts"
import { mainDefinitions, matchingFirst, withoutTests } from "./mainDefinitions.ts"
import { nameOf } from "../../walk/paths.ts"
import type { Query } from "./query.ts"
import { maskSecrets } from "../../text/secrets/secrets.ts"
import type { Choice, Role } from "./selection.ts"
import type { Tree } from "../../ports/LocalDisk.ts"
import { textOf } from "../../text/utf8.ts"

export interface MapFile {
  /** Relative to the mapped folder, with `/`. */
  readonly path: string
  readonly language: string
  readonly role: Role
  readonly kind: Kind
  readonly lines: number
  readonly size: number
  /** 1 is the most worth reading. */
  readonly rank: number
  /** The most telling first. */
  readonly definitions: ReadonlyArray<{ readonly name: string; readonly kind: string; readonly line: number }>
  readonly preview: string
}

const MAX_SHOWN_DEFINITIONS = 12
/** Masking is one uninterrupted piece of work, so this bounds how long it holds the event loop. */
const MAX_PREVIEW_BYTES = 512 * 1024

const USUAL_PARSE_MS = 3

const KEPT_PREVIEWS = 600
const KEPT_PREVIEW_CHARS = 4 * 1024 * 1024

const previewOf = (path: string, bytes: Buffer, lines: number): string => {
  let end = 0
  for (let line = 0; line < lines && end < bytes.length; line++) {
    const next = bytes.indexOf("\n", end) + 1 || bytes.length
    if (next > MAX_PREVIEW_BYTES) break
    end = next
  }
  const text = textOf(bytes.subarray(0, end)).replaceAll("\r\n", "\n")
  const isProgram = languageOf(nameOf(path)).family === "program"
  return maskSecrets(end < bytes.length ? text.replace(/\n$/, "") : text, isProgram)
}

export interface Wanted {
  readonly previewLines: number
  /** A larger file gets an empty preview. */
  readonly maxPreviewedSize: number
  readonly query: Query | undefined
  /** Whether a file is to have its definitions. */
  readonly isOutlined: (choice: Choice) => boolean
}

/** Gives a function that describes one file, and keeps recent previews: most of a map's files were in the last one. */
export const makeDescriber = (outlines: Outlines["Service"]) => {
  const previews = new LRUCache<FileFacts, { readonly lines: number; readonly text: string }>({
    max: KEPT_PREVIEWS,
    maxSize: KEPT_PREVIEW_CHARS,
    sizeCalculation: ({ text }) => text.length + 1,
  })

  const preview = Effect.fnUntraced(function* (file: FileFacts, lines: number, tree: Tree) {
    const kept = previews.get(file)
    if (kept?.lines === lines) return kept.text
    const text = yield* tree.read(file.path, file.size, (bytes) => previewOf(file.path, bytes, lines))
    if (text !== undefined) previews.set(file, { lines, text })
    return text ?? ""
  })

  /** A failure is not kept, because the next try may find the machine less busy. */
  const definitions = Effect.fnUntraced(function* (file: FileFacts, wanted: Wanted, index: FolderIndex, tree: Tree) {
    if (file.definitions instanceof Uint8Array)
      file.definitions = JSON.parse(textOf(file.definitions)) as Array<Definition>
    if (file.definitions || file.kind === "config" || !hasGrammar(file.path)) return file.definitions ?? []
    const startedAt = performance.now()
    const text = yield* tree.read(file.path, file.size, textOf)
    const found = text === undefined ? undefined : yield* outlines.overview(file.path, text)
    file.definitions = found && mainDefinitions(file.kind === "test" ? found : withoutTests(found))
    // The next query starts the parser whatever was saved, so saving would spare it only the parsing itself.
    index.unsavedMs += wanted.query ? USUAL_PARSE_MS : performance.now() - startedAt
    return file.definitions ?? []
  })

  return Effect.fnUntraced(function* (choice: Choice, wanted: Wanted, index: FolderIndex, scan: Scan) {
    const { file, role, rank } = choice
    const { path, language, kind, lines, size } = file
    const all = wanted.isOutlined(choice) ? yield* definitions(file, wanted, index, scan.tree) : []
    const shown = (wanted.query ? matchingFirst(all, wanted.query) : all).slice(0, MAX_SHOWN_DEFINITIONS)
    const previewLines = role === "config" || role === "entrypoint" ? Infinity : wanted.previewLines
    const isPreviewed = previewLines > 0 && size <= wanted.maxPreviewedSize
    yield* scan.pace
    return {
      path,
      language,
      role,
      kind,
      lines,
      size,
      rank,
      definitions: shown.map(({ name, kind, line }) => ({ name, kind, line })),
      preview: isPreviewed ? yield* preview(file, previewLines, scan.tree) : "",
    } satisfies MapFile
  })
}
