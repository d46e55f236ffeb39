/** Belay runs outside Codex's sandbox, so it obeys the paths of the permission profile that the rollout gives for the turn. */
import ignore from "ignore"
import type { Guards } from "../../src/guards/guardedFiles.ts"
import { realPath } from "../../src/platform/node/files/localPaths.ts"
import type { FileRef } from "../../src/ports/Files.ts"
import { pathWithin } from "../../src/text/pathWithin.ts"
import type { Payload } from "./rollouts.ts"

const fromTop = (path: string): string => path.replaceAll("\\", "/").replace(/^(?:\w:)?\/+/, "")

/** Entries for places such as the whole disk are passed over: the roots say where Belay works. */
export const codexPathRules = ({ permission_profile, cwd }: Payload): Pick<Guards, "denyRead" | "denyWrite"> => {
  const entries = permission_profile?.file_system?.entries ?? []
  const globs = entries.flatMap(({ path, access }) =>
    access === "deny" && path.pattern ? `/${fromTop(path.pattern)}` : [],
  )
  const denied = ignore({ allowRelativePaths: true }).add(globs)
  const deepestFirst = entries
    .flatMap(({ path: { path }, access }) => (path ? { folder: realPath(path), access } : []))
    .toSorted((a, b) => b.folder.length - a.folder.length)

  const accessTo = ({ key }: FileRef): string => {
    // A pattern starts with the folder as Codex spells it, which may lead through a link.
    const inside = cwd && globs.length > 0 ? pathWithin(realPath(cwd), key) : undefined
    const spellings = inside && inside !== "." ? [key, `${cwd}/${inside}`] : [key]
    if (spellings.map(fromTop).some((path) => path !== "" && denied.ignores(path))) return "deny"
    return deepestFirst.find(({ folder }) => pathWithin(folder, key) !== undefined)?.access ?? "write"
  }

  return {
    ...(entries.some(({ access }) => access === "deny") && {
      denyRead: (file) => (accessTo(file) === "deny" ? "Codex's permission profile denies it." : undefined),
    }),
    denyWrite: (file) =>
      accessTo(file) === "write" ? undefined : "Codex's permission profile does not allow writing it.",
  }
}
