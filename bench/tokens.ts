/**
 * npm run bench:tokens -- [--transcript FILE]... [--repo DIR]... [--commits N] [--rename OLD=NEW]... [--only PART]... [--config KEY=VALUE]...
 *
 * A PART is `calls`, `edits`, `renames`, `bill`, `short` (the bill for each recording's opening), or some of a recording's name.
 */
import { basename, resolve } from "node:path"
import { parseArgs } from "node:util"
import { fromCaller, parseConfig } from "./bill/host.ts"

const { values } = parseArgs({
  options: {
    repo: { type: "string", multiple: true, default: [] },
    commits: { type: "string", default: "100" },
    rename: { type: "string", multiple: true, default: [] },
    transcript: { type: "string", multiple: true, default: [] },
    only: { type: "string", multiple: true, default: [] },
    config: { type: "string", multiple: true, default: [] },
  },
})
const wants = (part: string): boolean => values.only.length === 0 || values.only.includes(part)
const names = values.only.filter((part) => !["calls", "edits", "renames", "bill", "short"].includes(part))
const isNamed = (path: string, name: string): boolean => basename(path).includes(name)
const unknown = names.find((name) => !values.transcript.some((path) => isNamed(path, name)))
if (unknown) throw new Error(`--only takes calls, edits, renames, bill, short or a recording's name, not "${unknown}".`)

if (wants("renames") && values.rename.length > 0) {
  const { benchRenames } = await import("./tokens/renames.ts")
  for (const repository of values.repo) await benchRenames(fromCaller(repository), values.rename)
}

if (wants("calls") || wants("edits")) {
  const { openBelay } = await import("../test/support/belay.ts")
  const hasInput = values.repo.length + values.transcript.length > 0
  const repositories = hasInput ? values.repo : [resolve(import.meta.dirname, "..")]
  console.log("Each pair of figures is for the DeepSeek V3 tokenizer, then o200k.")
  const belay = openBelay({}, { config: { syntax_check: false } })
  try {
    if (wants("calls")) await (await import("./tokens/singleCalls.ts")).benchSingleCalls(belay)
    if (wants("edits") && repositories.length > 0) {
      const { benchMinedEdits } = await import("./tokens/minedEdits.ts")
      const peer = await (await import("./tokens/ohMyPi.ts")).loadOhMyPi()
      for (const repository of repositories)
        await benchMinedEdits(belay, fromCaller(repository), Number(values.commits), peer)
    }
  } finally {
    await belay[Symbol.asyncDispose]()
  }
}

if (wants("bill") || wants("short") || names.length > 0) {
  const transcripts = values.transcript.filter(
    (path) => names.length === 0 || names.some((name) => isNamed(path, name)),
  )
  if (transcripts.length === 0) console.log("\nTo price a whole recording, give --transcript FILE.")
  else {
    const { benchWholeBills } = await import("./tokens/wholeBill.ts")
    await benchWholeBills(transcripts.map(fromCaller), parseConfig(values.config), values.only.includes("short"))
  }
}
