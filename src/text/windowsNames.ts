/**
 * Names that Windows cannot hold. Node reaches the disk by `\\?\` paths, which skip the system's own checks: it would
 * make a `nul` or a `b.txt.` that Explorer and git can neither open nor delete, and hide `log-12:30.txt` inside `log-12`.
 */
import { win32 } from "node:path"
import { syntaxOf } from "./pathWithin.ts"

const MAX_NAME_CHARS = 255
const FORBIDDEN = /[<>:"|?*]|[^ -\u{10ffff}]/u
const DEVICE = /^(con|prn|aux|nul|conin\$|conout\$|(?:com|lpt)[1-9¹²³]) *(?:\.|$)/i

const problemWith = (name: string): string | undefined => {
  const [character] = FORBIDDEN.exec(name) ?? []
  if (character) return `Windows allows no ${JSON.stringify(character)} in a name. Leave it out, or use "-".`
  if (/[. ]$/.test(name)) return "Windows allows no dot or space at the end of a name. Leave it out."
  if (name.length > MAX_NAME_CHARS) return `Windows allows ${MAX_NAME_CHARS} characters in a name. Shorten it.`
  const [, device] = DEVICE.exec(name) ?? []
  return device && `Windows keeps the name "${device}" for a device, with any extension. Choose another name.`
}

/** Why Windows could not make the last `count` names of this absolute path. Nothing for another system's path. */
export const windowsNameProblem = (key: string, count: number): string | undefined => {
  if (syntaxOf(key) !== win32 || count === 0) return undefined
  const names = key.slice(win32.parse(key).root.length).split("\\")
  return names.slice(-count).map(problemWith).find(Boolean)
}

/** Why a path, as it was typed, would lead Windows to another place than the one that was meant. */
export const windowsSpellingProblem = (path: string): string | undefined => {
  if (/^[a-z]:(?![\\/])/i.test(path))
    return `Windows takes "${path.slice(0, 2)}" for a drive, and allows no ":" in a name.`
  const [start, drive] = /^\/(?:mnt\/|cygdrive\/)?([a-z])\//i.exec(path) ?? []
  return start && `Only a shell knows ${start}. Start with ${drive!.toUpperCase()}:/ instead.`
}
