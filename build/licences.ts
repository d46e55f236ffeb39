/** Writes the licence of every package whose code is in a bundle. */
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import type { Rolldown } from "tsdown"

const PACKAGE_FOLDER = /^[^\0].*[\\/]node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/

/** Rolldown leaves this above the code of each package that it copies into the files of another. */
const COPIED_PACKAGE = /^\/\/#region \S*node_modules\/((?:@[^/]+\/)?[^/]+)\//gm

/** Shared by all the bundles of a build, so the last to finish writes the whole list. */
const bundled = new Set<string>()

/** Adds the package that `file` is in to the list. */
export const credit = (file: string): void => {
  const [folder] = PACKAGE_FOLDER.exec(file) ?? []
  if (folder) bundled.add(folder)
}

/** A package that copies others into its own files may leave out their licences, so those are installed beside it. */
const creditCopiesIn = (file: string): void => {
  if (!PACKAGE_FOLDER.test(file) || !existsSync(file)) return
  for (const [, name] of readFileSync(file, "utf8").matchAll(COPIED_PACKAGE)) {
    const folder = join(import.meta.dirname, "..", "node_modules", name!)
    if (!existsSync(folder))
      throw new Error(`${file} has a copy of ${name}. Add that to devDependencies, for its licence.`)
    credit(folder)
  }
}

const noticeOf = (folder: string): string => {
  const { name, version } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"))
  const files = readdirSync(folder).filter((file) => /^(licen[cs]e|copying|notice|third.?party)/i.test(file))
  if (files.length === 0) throw new Error(`${name} is bundled but has no licence file.`)
  return [`== ${name} ${version} ==`, ...files.map((file) => readFileSync(join(folder, file), "utf8").trim())].join(
    "\n\n",
  )
}

export const licences: Rolldown.Plugin = {
  name: "licences",
  writeBundle({ dir = "dist" }, bundle) {
    const modules = Object.values(bundle).flatMap((file) => (file.type === "chunk" ? file.moduleIds : []))
    for (const id of modules) {
      credit(id)
      creditCopiesIn(id)
    }
    writeFileSync(join(dir, "THIRD_PARTY_LICENSES.txt"), `${[...bundled].sort().map(noticeOf).join("\n\n\n")}\n`)
  },
}
