import { sep } from "node:path"

/** The way from `folder` down to `path`, with `/`, or `undefined` if it lies outside. Both are normalised. */
export const pathWithin = (folder: string, path: string): string | undefined => {
  if (path === folder) return "."
  const prefix = folder.endsWith(sep) ? folder : folder + sep
  return path.startsWith(prefix) ? path.slice(prefix.length).replaceAll(sep, "/") : undefined
}
