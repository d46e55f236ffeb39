/** Writes the licence of every package whose code is in a bundle. */
import { readdirSync, readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import type { Rolldown } from "tsdown"

const PACKAGE_FOLDER = /^[^\0].*[\\/]node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/

/** Shared by all the bundles of a build, so the last to finish writes the whole list. */
const bundled = new Set<string>()

/** Adds the package that `file` is in to the list. */
export const credit = (file: string): void => {
  const [folder] = PACKAGE_FOLDER.exec(file) ?? []
  if (folder) bundled.add(folder)
}

const noticeOf = (folder: string): string => {
  const { name, version } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"))
  const files = readdirSync(folder).filter((file) => /^(licen[cs]e|notice)/i.test(file))
  if (files.length === 0) throw new Error(`${name} is bundled but has no licence file.`)
  return [`== ${name} ${version} ==`, ...files.map((file) => readFileSync(join(folder, file), "utf8").trim())].join(
    "\n\n",
  )
}

export const licences: Rolldown.Plugin = {
  name: "licences",
  writeBundle({ dir = "dist" }, bundle) {
    const modules = Object.values(bundle).flatMap((file) => (file.type === "chunk" ? file.moduleIds : []))
    for (const id of modules) credit(id)
    writeFileSync(join(dir, "THIRD_PARTY_LICENSES.txt"), `${[...bundled].sort().map(noticeOf).join("\n\n\n")}\n`)
  },
}
