/**
 * On macOS and Windows, a real path has each name as it is stored. On Linux it has them as they were typed, even on a
 * mount where `Foo.txt` and `foo.txt` are one file: exFAT, SMB, a WSL drive, or an ext4 folder that folds case.
 */
import { existsSync, readdirSync } from "node:fs"
import { basename, dirname, join } from "node:path"

/** Another spelling that such a mount would take for `name`, if it has one. */
const otherSpelling = (name: string): string | undefined => {
  // Mounts differ over letters such as ß, and agree on ASCII.
  const ascii = name.replace(/[a-z]/i, (letter) => (letter < "a" ? letter.toLowerCase() : letter.toUpperCase()))
  if (ascii !== name) return ascii
  return [name.toLowerCase(), name.toUpperCase(), name.normalize("NFC"), name.normalize("NFD")].find(
    (spelling) => spelling !== name,
  )
}

/** From the strictest to the loosest, since a folder may hold two names that only the loosest takes for one. */
const FOLDS: ReadonlyArray<(name: string) => string> = [
  (name) => name,
  (name) => name.toLowerCase(),
  (name) => name.normalize().toUpperCase().toLowerCase(),
]

/** `undefined` if the folder's listing has no such name. */
export const storedName = (folder: string, name: string): string | undefined => {
  try {
    const names = readdirSync(folder)
    for (const fold of FOLDS) {
      const wanted = fold(name)
      const found = names.find((stored) => fold(stored) === wanted)
      if (found) return found
    }
  } catch {
    // A folder may let its files be used and not listed.
  }
  return undefined
}

/** `path` exists. Inode numbers cannot tell, since FUSE gives each spelling its own. */
export const storedSpelling = (path: string): string => {
  const [folder, name] = [dirname(path), basename(path)]
  if (folder === path) return path
  const other = otherSpelling(name)
  if (other === undefined) return join(storedSpelling(folder), name)
  return existsSync(join(folder, other)) ? join(storedSpelling(folder), storedName(folder, name) ?? name) : path
}
