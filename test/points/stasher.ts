/** Stashes an ever longer log until it is killed, and prints the id of each Point that it was told is saved. */
import { writeSync } from "node:fs"
import { openPoints } from "./support.ts"

const [home, root] = process.argv.slice(2)
const session = openPoints(home, root).session("main")
const eventAt = (seq: number) => ({ type: "user", content: `${seq} ${"text ".repeat(200)}` })

while (true) {
  const length = ((await session.head())?.point.cursor.at ?? -1) + 1 + 20
  const log = { slice: (from) => Array.from({ length: length - from }, (_, index) => eventAt(from + index)) }
  try {
    writeSync(1, `${(await session.stash(log)).id}\n`)
  } catch (error) {
    // The other process got there first, or holds the lock for long on a busy machine.
    if (!["E_EMPTY_POINT", "E_CURSOR_LOST"].includes(error.code) && error.reason !== "Locked") throw error
  }
}
