import { existsSync, readFileSync } from "node:fs"
import { join } from "node:path"
import { parse } from "smol-toml"
import { jsonc } from "../setup/jsonc.ts"
import { valueAt } from "../setup/values.ts"
import { codexFolder } from "./names.ts"

/** Codex runs a hook only once the user has reviewed it, and notes that under the hook's file, event and place. */
export const hasReviewed = (command: string): boolean => {
  const [hooks, config] = [join(codexFolder(), "hooks.json"), join(codexFolder(), "config.toml")]
  if (!existsSync(hooks) || !existsSync(config)) return false
  const groups = [valueAt(jsonc.parse(readFileSync(hooks, "utf8").trim()), ["hooks", "UserPromptSubmit"])].flat()
  const place = groups.findIndex((group) => JSON.stringify(group ?? "").includes(command))
  const reviewed = Object.keys(Object(valueAt(parse(readFileSync(config, "utf8")), ["hooks", "state"])))
  return reviewed.some((key) => key.endsWith(`hooks.json:user_prompt_submit:${place}:0`))
}
