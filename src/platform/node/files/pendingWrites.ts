/**
 * What a write leaves in the shared folder while it runs, so that the next process can clean up after a killed one.
 * Each entry is named `<pid>-<random>.<kind>`:
 * - `staged` is new content on its way into the workspace;
 * - `beside` holds the path of a temporary file in the workspace;
 * - `journal` holds the old and new content of a file that is being overwritten in place.
 */
import * as fs from "node:fs"
import { extname, join } from "node:path"
import { pack, unpack } from "../../../text/records.ts"
import { errorCode, ignoringFailure } from "./nodeErrors.ts"
import { isBeforeBoot, isRunning } from "../locks/processes.ts"
import { sharedFolder } from "../locks/sharedFolder.ts"

interface Overwrite {
  readonly path: string
  readonly before: Uint8Array
  readonly after: Uint8Array
}

export const uniqueName = (): string => `${process.pid}-${Math.random().toString(36).slice(2)}`

export const pendingPath = (kind: "staged" | "beside" | "journal"): string =>
  join(sharedFolder("writes"), `${uniqueName()}.${kind}`)

/** Gives the note's path, for the writer to remove when it has finished. */
export const noteTemporaryFile = (temporary: string): string => {
  const note = pendingPath("beside")
  // The shared folder may be on another disk, which being full is no reason to refuse the write.
  ignoringFailure(() => fs.writeFileSync(note, `${temporary}\0`))
  return note
}

/** Gives the journal's path, for the writer to remove when it has finished. */
export const writeJournal = ({ path, before, after }: Overwrite): string => {
  const entry = pendingPath("journal")
  try {
    fs.writeFileSync(entry, pack([path, before, after]), { mode: 0o600, flush: true })
    return entry
  } catch (cause) {
    fs.rmSync(entry, { force: true })
    throw cause
  }
}

/** Never frees a block before the content is in, so that putting the old content back needs no free space. */
export const overwrite = (path: string, bytes: Uint8Array): void => {
  const descriptor = fs.openSync(path, "r+")
  try {
    fs.writeFileSync(descriptor, bytes)
    fs.ftruncateSync(descriptor, bytes.length)
    fs.fsyncSync(descriptor)
  } finally {
    fs.closeSync(descriptor)
  }
}

/** Whether `now` is part old and part new. Anything else is whole, or is somebody's later work. */
const isTorn = (now: Buffer, { before, after }: Overwrite): boolean =>
  !now.equals(before) &&
  !now.equals(after) &&
  now.length >= before.length &&
  now.every((byte, at) => byte === before[at] || byte === after[at])

export const rollBack = (journal: Overwrite): void => {
  if (isTorn(fs.readFileSync(journal.path), journal)) overwrite(journal.path, journal.before)
}

const recoverJournal = (entry: string, mayWrite: (path: string) => boolean): void => {
  const [path, before, after] = unpack(fs.readFileSync(entry)) ?? []
  // A journal that was cut short comes from a write that never began.
  if (!path || !before || !after) return fs.rmSync(entry)
  const journal = { path: path.toString(), before, after }
  if (!mayWrite(journal.path)) return
  // Only one of several recovering processes wins the rename.
  const claimed = pendingPath("journal")
  fs.renameSync(entry, claimed)
  try {
    rollBack(journal)
  } catch (cause) {
    if (errorCode(cause) !== "ENOENT") throw cause
  }
  fs.rmSync(claimed)
}

const recoverEntry = (entry: string, mayWrite: (path: string) => boolean): void => {
  if (extname(entry) === ".journal") return recoverJournal(entry, mayWrite)
  if (extname(entry) === ".beside") {
    // A note without its final NUL was cut short, before its temporary file was made.
    const note = fs.readFileSync(entry, "utf8")
    if (note.endsWith("\0")) fs.rmSync(note.slice(0, -1), { force: true })
  }
  fs.rmSync(entry, { force: true })
}

let watched: string | undefined
let foundEmptyAt = -Infinity

/** One call resolves, reads and writes within this. A writer that starts and dies meanwhile could as well do so just after a look. */
const SAME_CALL_MS = 2

/** Removes the temporary files of dead processes, and puts back each file that one of them left half written. */
export const recoverPendingWrites = (mayWrite: (path: string) => boolean): void =>
  ignoringFailure(() => {
    // This runs on every call, so the folder is checked again only when there is something in it.
    if (performance.now() - foundEmptyAt < SAME_CALL_MS) return
    if (watched && fs.readdirSync(watched).length === 0) return void (foundEmptyAt = performance.now())
    const folder = (watched = sharedFolder("writes"))
    for (const name of fs.readdirSync(folder)) {
      const entry = join(folder, name)
      ignoringFailure(() => {
        if (!isRunning(Number.parseInt(name)) || isBeforeBoot(fs.statSync(entry).ctimeMs)) recoverEntry(entry, mayWrite)
      })
    }
  })
