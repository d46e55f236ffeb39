/** Paths inside a walked folder: relative, with `/`, and `""` for the folder itself. */

export const childOf = (folder: string, name: string): string => (folder === "" ? name : `${folder}/${name}`)

export const nameOf = (path: string): string => path.slice(path.lastIndexOf("/") + 1)

export const folderOf = (path: string): string => path.slice(0, Math.max(path.lastIndexOf("/"), 0))

export const withoutExtension = (path: string): string => path.replace(/(?<=[^/])\.[^./]*$/, "")

export const depthOf = (path: string): number => path.split("/").length - 1

/** By code unit, so that no locale can change a map. */
export const compareText = (a: string, b: string): number => (a < b ? -1 : a > b ? 1 : 0)

export const wordSet = (words: string): ReadonlySet<string> => new Set(words.trim().split(/\s+/))
