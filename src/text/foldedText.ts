/** How a folded result is named, and the words that stand for it. The name comes from the text, so it holds in any copy of a log. */
import { createHash } from "node:crypto"

/** Digits cost fewer tokens than letters. With twelve, two of a thousand results share a name in one session of two million. */
const DIGITS = 12
const HANDLE = new RegExp(`^folded:\\d{${DIGITS}}$`)

/** What `read` takes in place of a path to give `text` back. */
export const handleOf = (text: string): string => {
  const hash = createHash("sha256").update(text, "utf16le").digest().readBigUInt64BE()
  return `folded:${String(hash % 10n ** BigInt(DIGITS)).padStart(DIGITS, "0")}`
}

export const isHandle = (path: string): boolean => HANDLE.test(path)

/** `what` is a few words, such as "read of a.ts". */
export const stubOf = (what: string, lines: number, handle: string): string =>
  `[Folded ${what}, ${lines} ${lines === 1 ? "line" : "lines"}. To see it: read(file_path="${handle}")]`

/** Starts the first line of a recalled result. The folded text follows that line. */
export const RECALL_NOTICE = "[An earlier result, as it was then."
