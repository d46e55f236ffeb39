/** A file's extended attributes. On Linux its access list and its security label are among them. */
import type * as Xattr from "@napi-rs/xattr"
import { createRequire } from "node:module"
import { describeCause } from "../../../ports/Refusal.ts"
import { isRemote, mountOf } from "./mounts.ts"

export type Attributes = ReadonlyMap<string, Buffer>

/** The kernel works these out from the content. */
const OF_THE_CONTENT = new Set(["security.ima", "security.evm"])

let loaded: { xattr?: typeof Xattr } | undefined

/** Node has no call for attributes. The addon is optional, and is not built for Windows. */
const addon = (): typeof Xattr | undefined => {
  try {
    loaded ??= { xattr: createRequire(import.meta.url)("@napi-rs/xattr") }
  } catch {
    loaded = {}
  }
  return loaded.xattr
}

/** `undefined` where the file may have some that cannot be read from here. */
export const attributesOf = (path: string): Attributes | undefined => {
  const xattr = addon()
  // SMB keeps access lists on the server, and leaves them out of the listing.
  if (!xattr || /^(smb|cifs)/.test(mountOf(path))) return undefined
  try {
    const attributes = new Map<string, Buffer>()
    for (const name of xattr.listAttributesSync(path)) {
      const value = xattr.getAttributeSync(path, name)
      if (!value) return undefined
      if (!OF_THE_CONTENT.has(name)) attributes.set(name, value)
    }
    return attributes
  } catch (cause) {
    // A disk without attributes has none to lose. A mount without them may only be hiding the server's.
    return /not supported/i.test(describeCause(cause)) && !isRemote(path) ? new Map() : undefined
  }
}

/** Gives `path` these attributes and no others, such as an access list from its folder. Says whether that worked. */
export const setAttributes = (path: string, wanted: Attributes): boolean => {
  const [xattr, present] = [addon(), attributesOf(path)]
  if (!xattr || !present) return false
  try {
    for (const name of present.keys()) if (!wanted.has(name)) xattr.removeAttributeSync(path, name)
    for (const [name, value] of wanted) if (!present.get(name)?.equals(value)) xattr.setAttributeSync(path, name, value)
    return true
  } catch {
    return false
  }
}

/** The system gives these to every new file. */
const AUTOMATIC = /^(security\.selinux|com\.apple\.(provenance|macl|lastuseddate))/

export const hasOwnAttributes = (path: string): boolean =>
  Array.from(attributesOf(path)?.keys() ?? []).some((name) => !AUTOMATIC.test(name))
