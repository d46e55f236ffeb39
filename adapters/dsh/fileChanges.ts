/**
 * A change as its card shows it, in the session log and on its way to the page. Each file's diff is one string, because
 * DSH copies a result's `meta` several times and an object for each line would make that slow.
 */
import type { FileDiff } from "../../src/hashline/edit/diffs.ts"
import { hunksInTurn } from "../../src/text/unifiedHunks.ts"

export const CARDS_CHANNEL = "/belay-cards"

export interface FileChange extends Partial<Omit<FileDiff, "hunks">> {
  readonly path: string
  /** A unified diff. Each hunk starts with `@@`, and then `-12 +14` if its first lines are known. */
  readonly patch?: string
  /** How many of the added and removed lines `patch` has no room for. */
  readonly omitted?: number
  readonly syntaxError?: string
}

/** What Belay logs for an edit, a write or an undo. */
export interface ChangeMeta {
  /** The files that changed, even if the call failed afterwards. */
  readonly changes?: ReadonlyArray<FileChange>
  /** The files that a refused call named. */
  readonly named?: ReadonlyArray<string>
}

export interface CardsApi {
  /** Whether Belay draws the calls of the file tools, and a turn's changed files. */
  features(request: object): { readonly fileTools: boolean; readonly changedFiles: boolean }
  /** What a running call will change, once the user has been asked about it. */
  proposal(request: { readonly sessionId: string; readonly callId: string }): ReadonlyArray<FileChange> | null
}

/** Enough of an unchanged line to know it by. */
const CONTEXT_CHARS = 200

const shortened = (line: string): string =>
  line.length > CONTEXT_CHARS && line[0] === " " ? `${line.slice(0, CONTEXT_CHARS).toWellFormed()}…` : line

const toFileChange = (diff: FileDiff, room: number): FileChange & { readonly patch: string } => {
  // Spreading would read `hunks`, and so make all of a large diff. A rewind's diffs have fields of their own.
  const names = Object.keys(diff).filter((name) => name !== "hunks") as Array<keyof FileDiff>
  const file = Object.fromEntries(names.map((name) => [name, diff[name]])) as Omit<FileDiff, "hunks">
  const kept: Array<string> = []
  let omitted = file.added + file.removed
  for (const { oldStart, newStart, lines } of hunksInTurn(diff)) {
    kept.push(`@@ -${oldStart} +${newStart}`)
    for (const whole of lines) {
      const line = shortened(whole)
      room -= line.length + 1
      if (room < 0) return { ...file, patch: kept.join("\n"), ...(omitted > 0 && { omitted }) }
      kept.push(line)
      if (line[0] === "+" || line[0] === "-") omitted--
    }
  }
  return { ...file, patch: kept.join("\n") }
}

/** Every file, with about `room` characters of diff in all. What a small diff leaves of its share goes to the larger ones. */
export const toFileChanges = (diffs: ReadonlyArray<FileDiff>, room: number): Array<FileChange> => {
  const changes = new Map<FileDiff, FileChange>()
  for (const diff of diffs.toSorted((a, b) => a.added + a.removed - b.added - b.removed)) {
    const change = toFileChange(diff, room / (diffs.length - changes.size))
    changes.set(diff, change)
    room -= change.patch.length
  }
  return diffs.map((diff) => changes.get(diff)!)
}

export interface DiffRow {
  /** `@` starts a hunk, and `\` says that the line above has no line break. */
  readonly sign: string
  readonly text: string
  /** In the new file; for a removed line, in the old. */
  readonly line?: number
}

export const rowsOfPatch = (patch = ""): Array<DiffRow> => {
  let [oldLine, newLine] = [NaN, NaN]
  return (patch === "" ? [] : patch.split("\n")).map((row) => {
    const [sign, text] = [row[0]!, row.slice(1)]
    if (sign === "@") [oldLine = NaN, newLine = NaN] = text.match(/\d+/g)?.map(Number) ?? []
    if (sign === "@" || sign === "\\") return { sign, text: "" }
    const line = sign === "-" ? oldLine : newLine
    if (sign !== "+") oldLine++
    if (sign !== "-") newLine++
    return Number.isNaN(line) ? { sign, text } : { sign, text, line }
  })
}

/** Such as `+1 -198`. */
export const describeCounts = ({ added, removed }: Pick<FileChange, "added" | "removed">): string =>
  [added && `+${added}`, removed && `-${removed}`].filter(Boolean).join(" ")
