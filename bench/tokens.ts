/** npm run bench:tokens -- [--repo DIR]... [--commits N] [--transcript FILE]... */
import { resolve } from "node:path"
import { parseArgs } from "node:util"
import { openBelay } from "../test/support/belay.ts"
import { benchMinedEdits } from "./tokens/minedEdits.ts"
import { loadOhMyPi } from "./tokens/ohMyPi.ts"
import { benchReplay } from "./tokens/replay.ts"
import { benchSingleCalls } from "./tokens/singleCalls.ts"

const { values } = parseArgs({
  options: {
    repo: { type: "string", multiple: true, default: [] },
    commits: { type: "string", default: "100" },
    transcript: { type: "string", multiple: true, default: [] },
  },
})
const fromCaller = (path: string): string => resolve(process.env.INIT_CWD ?? ".", path)
const repositories =
  values.repo.length + values.transcript.length > 0 ? values.repo : [resolve(import.meta.dirname, "..")]

console.log("Each pair of figures is for the DeepSeek V3 tokenizer, then o200k.")
const belay = openBelay({}, { config: { syntax_check: false } })
try {
  await benchSingleCalls(belay)
  const peer = await loadOhMyPi()
  for (const repository of repositories)
    await benchMinedEdits(belay, fromCaller(repository), Number(values.commits), peer)
  for (const transcript of values.transcript) await benchReplay(fromCaller(transcript), peer)
} finally {
  await belay[Symbol.asyncDispose]()
}
