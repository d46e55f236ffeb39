/** Checks each DSH profile from its files, without starting DSH. */
import * as Option from "effect/Option"
import * as Schema from "effect/Schema"
import { existsSync, globSync, readFileSync } from "node:fs"
import { dirname, join } from "node:path"
import manifest from "../../../package.json" with { type: "json" }
import { describeCause } from "../../../src/ports/Refusal.ts"
import { dshHome } from "../../../src/platform/node/locations.ts"
import type { SettingValues } from "../../../src/settings/settingValues.ts"
import { describeStandDown, PARTS, type Part } from "../../dsh/parts.ts"
import { standDownFile } from "../../dsh/standDowns.ts"
import { checkDshVersion } from "./dshVersion.ts"
import type { Finding } from "./Finding.ts"

/** The part of Belay that does another plugin's job. */
interface Overlap {
  readonly tools: string
  readonly setting: "hashline" | "cache" | "map" | "points"
}

const RIVALS = new Map<string, Overlap>([
  ["dsh-better-edit", { tools: "read, edit and undo_last_edit", setting: "hashline" }],
  ["dsh-readcache", { tools: "readcache", setting: "cache" }],
  ["dsh-tool-reading-map", { tools: "reading_map", setting: "map" }],
  ["dsh-point", { tools: "point_read and /point-stash", setting: "points" }],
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
const overlapWith = (bundle: string): Overlap | undefined =>
  RIVALS.get(bundle.replace(/^@[^/]+\//, "")) ??
  (/hashline/i.test(bundle) ? { tools: "read and edit", setting: "hashline" } : undefined)

const decodeStandDowns = Schema.decodeUnknownOption(
  Schema.fromJsonString(
    Schema.Array(Schema.Struct({ part: Schema.Literals(Object.keys(PARTS) as Array<Part>), reason: Schema.String })),
  ),
)

const standDownsOf = (profile: string): Array<Finding> => {
  const file = standDownFile(profile)
  const listed = existsSync(file) ? Option.getOrElse(decodeStandDowns(readFileSync(file, "utf8")), () => []) : []
  return listed.map((standDown) => finding("problem", `${profile}, in its latest run: ${describeStandDown(standDown)}`))
}

const checkProfile = (profiles: string, profile: string, settings: SettingValues): Array<Finding> => {
  const command = `dsh plugin --profile ${profile}`
  const add = `${command} add PATH/TO/${manifest.name}-${manifest.version}.tgz`
  const bundles = manifestIn(join(profiles, profile)).dsh?.profile?.bundles ?? []
  const hasBelay = bundles.includes(manifest.name)
  const rivals = bundles.flatMap((bundle) => {
    const overlap = overlapWith(bundle)
    if (!overlap || !settings[overlap.setting]) return []
    const remedy = `Set ${overlap.setting}: false to keep it, or remove it: ${command} remove ${bundle}`
    return [finding(hasBelay ? "problem" : "note", `${profile}: ${bundle} shadows Belay's ${overlap.tools}. ${remedy}`)]
  })
  if (!hasBelay) return [finding("note", `${profile}: Belay is not installed. To add it: ${add}`), ...rivals]
  const installed = join(profiles, profile, "node_modules", manifest.name)
  const own = existsSync(join(installed, "dist", "dsh.mjs"))
    ? finding("ok", `${profile}: ${manifest.name} ${manifestIn(installed).version}`)
    : finding("problem", `${profile}: Belay is listed, but its built files are missing. Run: ${add}`)
  return [own, ...standDownsOf(profile), ...rivals]
}

export const checkDshProfiles = (settings: SettingValues): Array<Finding> => {
  const profiles = join(dshHome(), "profiles")
  const names = existsSync(profiles) ? globSync("*/package.json", { cwd: profiles }).map(dirname).sort() : []
  const versions = checkDshVersion(profiles)
  if (names.length === 0)
    return [...versions, finding("note", `No profile in ${profiles}. Only the DSH plugin needs one.`)]
  const checked = names.flatMap((profile) => {
    try {
      return checkProfile(profiles, profile, settings)
    } catch (cause) {
      return [finding("problem", `${profile}: a package.json cannot be read. Repair it. (${describeCause(cause)})`)]
    }
  })
  return [...versions, ...checked]
}
