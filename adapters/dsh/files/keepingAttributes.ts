import { chmodSync } from "node:fs"
import { isDeepStrictEqual } from "node:util"
import { attributesOf, setAttributes } from "../../../src/platform/node/files/attributes.ts"
import type { FileRef } from "../../../src/ports/Files.ts"
import { infoAt } from "../../../src/platform/node/files/NodeFiles.ts"

/**
 * DSH renames a new file over the old one, which drops its access list and extended attributes. This puts them back on
 * a local file, once DSH has allowed and made the write. Both `write` and this give the file's new version.
 * DSH takes no mode for a new file, so `modeIfNew` is set afterwards too.
 */
export const keepingAttributes = async (
  local: boolean,
  file: FileRef,
  write: () => Promise<string>,
  modeIfNew?: number,
): Promise<string> => {
  const before = local ? attributesOf(file.key) : undefined
  const version = await write()
  if (local && modeIfNew !== undefined) chmodSync(file.key, modeIfNew)
  else if (!before || isDeepStrictEqual(before, attributesOf(file.key))) return version
  else setAttributes(file.key, before)
  return infoAt(file.key)?.version ?? version
}
