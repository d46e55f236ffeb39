/** Replaces each whole-word match in a file or a range. The agent need not have seen them, and is told only how many there were. */
import { holdsSecrets } from "../../../text/secrets/secretFiles.ts"
import type { Edit } from "../edits.ts"
import { flatVersionOf, replacementsAt, withLf } from "../substrings.ts"
import { EditProblem, type Target } from "../Target.ts"
import type { Replacements } from "./replacements.ts"
import { describeLongerWords, findWholeWords } from "./wholeWords.ts"

export const findEvery = (
  target: Target,
  { find, text, range, isFound }: Extract<Edit, { kind: "every" }>,
): { replacements: Replacements; remarks: Array<string> } => {
  const { document, unread } = target.view
  if (unread && holdsSecrets(target.file.key, document.bytes)) {
    throw new EditProblem("E_NOT_READ", `${target.file.path} holds secrets. Read it before you edit it.`, target)
  }
  const { start, end } = range ? target.range(...range, true, true) : { start: 0, end: document.lineCount }
  const [flat, needle] = [flatVersionOf(target), withLf(find)]
  const { whole, longer } = findWholeWords(flat.bytes.subarray(0, flat.offset(end)), needle, flat.offset(start))
  // A folder's search speaks for all its files at once.
  const remarks = longer.size > 0 && !isFound ? [describeLongerWords(longer)] : []
  if (whole.length === 0 && !isFound) {
    const missing = `The old text is not in ${range ? "those lines of " : ""}${target.file.path}.`
    throw new EditProblem("E_NO_MATCH", [missing, ...remarks].join(" "), target)
  }
  return { replacements: replacementsAt(target, flat, whole, needle, withLf(text)), remarks }
}
