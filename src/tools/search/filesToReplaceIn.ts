/** Turns a replacement across a folder into one for each file that has the text, among those that `grep` would show. */
import * as Effect from "effect/Effect"
import { readingOnlyPermitted } from "../../guards/ReadPermission.ts"
import { type Edit, MAX_FILES, refuse } from "../../hashline/edit/edits.ts"
import { describeLongerWords, findWholeWords } from "../../hashline/edit/forms/wholeWords.ts"
import { flattened, withLf } from "../../hashline/edit/substrings.ts"
import { MAX_EDIT_BYTES } from "../../hashline/ledger/Ledger.ts"
import { type FileRef, Files } from "../../ports/Files.ts"
import { asBuffer } from "../../text/Document.ts"
import { decodeDocument } from "../../text/encodings.ts"
import { counted } from "../render/rendered.ts"
import { includeGlobs } from "./includeGlobs.ts"
import { searchFiles } from "./search.ts"
import type { SkipReason } from "./Skips.ts"

type Every = Extract<Edit, { kind: "every" }>

/** Many may have the text only in longer words. */
const MAX_FILES_SEARCHED = 2000

const LEFT: Partial<Record<SkipReason, string>> = {
  secret: "secret",
  binary: "binary",
  ignored: "ignored",
  encoding: "not UTF-8 text",
  unreadable: "unreadable",
}

/** A search goes line by line, so it looks for the longest line of the text. */
const patternFor = (find: string): string =>
  find
    .split(/[\r\n]/)
    .reduce((longest, line) => (line.length > longest.length ? line : longest))
    .replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")

const inFolder = Effect.fnUntraced(function* (edit: Every, folder: FileRef) {
  const files = yield* Files
  const { shownPaths, total, skipped } = yield* searchFiles({
    pattern: patternFor(edit.find),
    within: folder.key,
    isFile: false,
    globs: includeGlobs(edit.include ?? "", folder),
    encoding: undefined,
    context: 0,
    filesOnly: true,
    maxHits: MAX_FILES_SEARCHED,
    maxLineChars: 1,
  })
  const tooMany = refuse(
    "E_TOO_LARGE",
    `The old text is in too many places in ${folder.path}: one call takes ${MAX_FILES} files. Name a folder inside it, or append a glob. Nothing was written.`,
  )
  if (total.isPartial || total.files > shownPaths.size) return yield* tooMany
  const [edits, longer, undecoded] = [[] as Array<Edit>, new Set<string>(), [] as Array<string>]
  for (const [key, path] of shownPaths) {
    const raw = asBuffer(yield* files.read({ key, path }, MAX_EDIT_BYTES))
    const document = yield* Effect.orElseSucceed(decodeDocument(path, raw, undefined), () => void undecoded.push(path))
    const found = document && findWholeWords(flattened(document).bytes, withLf(edit.find))
    for (const word of found?.longer ?? []) longer.add(word)
    if (found?.whole.length && edits.push({ ...edit, path, isFound: true }) > MAX_FILES) return yield* tooMany
  }
  const left = [
    ...skipped,
    { reason: "encoding" as const, count: undecoded.length, paths: undecoded.slice(0, 3) },
  ].filter(({ reason, count }) => LEFT[reason] && count > 0)
  const remarks = [
    ...(longer.size > 0 ? [describeLongerWords(longer)] : []),
    ...left.map(
      ({ reason, count, paths }) =>
        `Left as ${LEFT[reason]}: ${counted(count, "file")}${paths.length > 0 ? ` (${paths.join(", ")})` : ""}.`,
    ),
  ]
  if (edits.length > 0) return { edits, remarks }
  const where = edit.include ? `${edit.include} in ${folder.path}` : folder.path
  return yield* refuse(
    "E_NO_MATCH",
    [`No file of ${where} has ${JSON.stringify(edit.find.slice(0, 60))}.`, ...remarks, "Nothing was written."].join(
      " ",
    ),
  )
})

/** `edits` as they apply to files, and what the agent should hear of the matches that were left. */
export const withFoldersSearched = Effect.fnUntraced(function* (given: readonly [Edit, ...Array<Edit>]) {
  const files = yield* Files
  const [edits, remarks] = [[] as Array<Edit>, new Set<string>()]
  for (const edit of given) {
    const place = edit.kind === "every" && !edit.range && (yield* files.resolve(edit.path))
    if (place && (yield* files.stat(place))?.type === "directory") {
      const found = yield* readingOnlyPermitted(inFolder(edit, place))
      edits.push(...found.edits)
      for (const remark of found.remarks) remarks.add(remark)
    } else if (place && edit.include) {
      return yield* refuse(
        "E_BAD_PATH",
        `${place.path} is not a folder, so it takes no glob. For a range of lines, append two anchors. Nothing was written.`,
      )
    } else edits.push(edit)
  }
  return { edits: edits as [Edit, ...Array<Edit>], remarks: [...remarks] }
})
