/** DSH's published packages, from the folder in which one version of them is installed. */
import { realpathSync } from "node:fs"
import { createRequire } from "node:module"
import { join } from "node:path"
import { pathToFileURL } from "node:url"

const TESTS = join(import.meta.dirname, "..", "..")

const loaderIn = (folder: string) => {
  const { resolve } = createRequire(join(realpathSync(folder), "package.json"))
  return (name: string) => import(pathToFileURL(resolve(`@deepseek-ai/${name}`)).href)
}

export const loaderFor = (version: string) => loaderIn(join(TESTS, "hosts", version))

/** For what has not been published in a later version. */
export const loadFromRc8 = (name: string) =>
  loaderIn(join(TESTS, "host", "node_modules", ".pnpm", "node_modules"))(name)

export const blocks = (text: string) => [{ type: "text", text }]

export const plainText = (content) => content.map((block) => block.text ?? plainText(block.content ?? [])).join("")

export const lastData = (session, type: string) =>
  session.snapshotEvents().findLast((event) => event.type === type)?.data
