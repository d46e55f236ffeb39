import type * as Sqlite from "node:sqlite"

/**
 * Node's SQLite, loaded on first use. Node 22 warns that it is experimental, which nobody who runs Belay can act on, so
 * that one warning is kept out of the host's terminal.
 */
export const loadSqlite = (): typeof Sqlite => {
  const emitWarning: unknown = Reflect.get(process, "emitWarning")
  process.emitWarning = () => {}
  try {
    return process.getBuiltinModule("node:sqlite")
  } finally {
    Reflect.set(process, "emitWarning", emitWarning)
  }
}
