import { statSync } from "node:fs"

/** Tells an open database from one that has since been removed or replaced; `undefined` for a missing file. */
export const inodeOf = (file: string): bigint | undefined =>
  statSync(file, { bigint: true, throwIfNoEntry: false })?.ino
