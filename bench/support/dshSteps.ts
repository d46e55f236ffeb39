/**
 * Whole steps in DSH's own agent loop, as the model's server sees them: from its answer to the next request. That takes
 * in what Belay does between calls, such as the syntax check, folding and rewind's snapshots.
 */
import { setTimeout as sleep } from "node:timers/promises"
import { call, type Host } from "../../test/support/dshHost.ts"
import type { Call, Step } from "../../test/support/scriptedModel.ts"
import { uniqueLine } from "./dshSides.ts"
import { brokenGo, realCode } from "./realCode.ts"
import { median } from "./report.ts"

const ROUNDS = 9
const LINES = 1000
const THINKING_MS = 300

export const timeSteps = async (host: Host): Promise<Map<string, number>> => {
  const files: Record<string, string> = {}
  const calls: Array<[step: string, Call]> = []
  for (let round = 0; round < ROUNDS; round++) {
    for (const [extension, lines, what] of [
      ["ts", realCode(LINES, round), "1,000 lines"],
      ["go", brokenGo(LINES, round), "Go that has syntax errors"],
    ] as const) {
      const file_path = `file-${round}.${extension}`
      const index = uniqueLine(lines, LINES / 2) < 0 ? uniqueLine(lines, 0) : uniqueLine(lines, LINES / 2)
      files[file_path] = `${lines.join("\n")}\n`
      const change = { old_string: lines[index], new_string: `${lines[index]} // checked` }
      calls.push(["read 200 lines", call("read", { file_path, offset: Math.max(1, index - 100), limit: 200 })])
      calls.push([`edit ${what}`, call("edit", { file_path, ...change })])
    }
    calls.push(["write a small file", call("write", { file_path: `new-${round}.ts`, content: "export const a = 1\n" })])
    calls.push(["a shell command", call("bash", { command: `echo ${round}`, description: "Print" })])
  }

  const samples: Array<[step: string, ms: number]> = []
  let last: [step: string, sent: number] | undefined
  const script = [...calls, ["", "done"] as const].map(([step, answer]): Step => async () => {
    if (last) samples.push([last[0], performance.now() - last[1]])
    await sleep(THINKING_MS)
    last = [step, performance.now()]
    return answer
  })
  const { results } = await host.run({ files, script })
  const failed = results.find(({ text }) => /^(Error|\[E_)/.test(text ?? ""))
  if (failed) throw new Error(failed.text)
  const byStep = Map.groupBy(samples, ([step]) => step)
  return new Map(Array.from(byStep, ([step, found]) => [step, median(found.map(([, ms]) => ms))]))
}
