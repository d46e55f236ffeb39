/** pnpm, bun, uv, conda and their like fill a project's dependency folders with hard links into one store. */
import { existsSync } from "node:fs"
import { dirname, join } from "node:path"

const folderNamed = (names: string): RegExp =>
  new RegExp(String.raw`(^|[\\/])(${names.replaceAll(".", "\\.").replaceAll(" ", "|")})[\\/]`, "i")

const ALWAYS = folderNamed(
  "node_modules bower_components jspm_packages .pnpm .pnpm-store .yarn site-packages dist-packages __pypackages__ " +
    ".venv .tox .nox .pixi .conda .bundle .terraform .cargo .gradle .m2 .nuget .pub-cache",
)

/** People keep whole projects under these names too, so they count only inside the workspace. */
const IN_A_WORKSPACE = folderNamed("vendor vendored venv deps third_party third-party Pods Carthage renv")

/** A Python or conda environment can have any name. */
const ENVIRONMENT_MARKS = ["pyvenv.cfg", "conda-meta"]

const isInEnvironment = (path: string): boolean => {
  const folder = dirname(path)
  if (folder === path) return false
  return ENVIRONMENT_MARKS.some((mark) => existsSync(join(folder, mark))) || isInEnvironment(folder)
}

/** `path` is a real path; `fromRoots` are the ways to it from the workspace. */
export const isDependency = (path: string, fromRoots: ReadonlyArray<string>): boolean =>
  ALWAYS.test(path) || fromRoots.some((way) => ALWAYS.test(way) || IN_A_WORKSPACE.test(way)) || isInEnvironment(path)
