/** Checks each DSH profile from its files, without starting DSH. */
import * as Schema from "effect/Schema"
import { existsSync, globSync, readFileSync } from "node:fs"
import { dirname, join } from "node:path"
import manifest from "../../package.json" with { type: "json" }
import { describeCause } from "../../src/calls/Refusal.ts"
import { dshHome } from "../../src/store/locations.ts"
import type { Finding } from "./Finding.ts"

const RIVAL_TOOLS = new Map([
  ["dsh-better-edit", "read, edit and undo_last_edit"],
  ["dsh-readcache", "readcache"],
  ["dsh-tool-reading-map", "reading_map"],
  ["dsh-point", "point_read and /point-stash"],
])

const optional = Schema.optionalKey

const decodeManifest = Schema.decodeUnknownSync(
  Schema.fromJsonString(
    Schema.Struct({
      version: optional(Schema.String),
      dsh: optional(
        Schema.Struct({ profile: optional(Schema.Struct({ bundles: optional(Schema.Array(Schema.String)) })) }),
      ),
    }),
  ),
)

const manifestIn = (folder: string) =>
  decodeManifest(new TextDecoder().decode(readFileSync(join(folder, "package.json"))))

const finding = (status: Finding["status"], message: string): Finding => ({ status, check: "dsh", message })

/** A fork keeps the name under another scope, and plugins of this kind call themselves hashline. */
const toolsTakenBy = (bundle: string): string | undefined =>
  RIVAL_TOOLS.get(bundle.replace(/^@[^/]+\//, "")) ?? (/hashline/i.test(bundle) ? "read and edit" : undefined)

const checkProfile = (profiles: string, profile: string): Array<Finding> => {
  const command = `dsh plugin --profile ${profile}`
  const add = `${command} add PATH/TO/${manifest.name}-${manifest.version}.tgz`
  const bundles = manifestIn(join(profiles, profile)).dsh?.profile?.bundles ?? []
  const hasBelay = bundles.includes(manifest.name)
  const rivals = bundles.flatMap((bundle) => {
    const tools = toolsTakenBy(bundle)
    const message = `${profile}: ${bundle} shadows Belay's ${tools}. To remove it: ${command} remove ${bundle}`
    return tools ? [finding(hasBelay ? "problem" : "note", message)] : []
  })
  if (!hasBelay) return [finding("note", `${profile}: Belay is not installed. To add it: ${add}`), ...rivals]
  const installed = join(profiles, profile, "node_modules", manifest.name)
  const own = existsSync(join(installed, "dist", "dsh.mjs"))
    ? finding("ok", `${profile}: ${manifest.name} ${manifestIn(installed).version}`)
    : finding("problem", `${profile}: Belay is listed, but its built files are missing. Run: ${add}`)
  return [own, ...rivals]
}

export const checkDshProfiles = (): Array<Finding> => {
  const profiles = join(dshHome(), "profiles")
  const names = existsSync(profiles) ? globSync("*/package.json", { cwd: profiles }).map(dirname).sort() : []
  if (names.length === 0) return [finding("note", `No profile in ${profiles}. Only the DSH plugin needs one.`)]
  return names.flatMap((profile) => {
    try {
      return checkProfile(profiles, profile)
    } catch (cause) {
      return [finding("problem", `${profile}: a package.json cannot be read. Repair it. (${describeCause(cause)})`)]
    }
  })
}
