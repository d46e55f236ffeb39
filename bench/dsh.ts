/** Belay's read and edit beside DSH's built-ins, in one real DSH. Name any of the tables at the end to run only those. */
import { call, createHost, type Host } from "../test/support/dshHost.ts"
import type { AwkwardRow } from "./support/dshAwkward.ts"
import type { EverydayRow } from "./support/dshEveryday.ts"
import { timeSteps } from "./support/dshSteps.ts"
import { markdownTable, median, milliseconds, times, verdict } from "./support/report.ts"

const MAX_GROWTH = 12
const MAX_ADDED_START_MS = 150
const START_ROUNDS = 9
const FIRST_EDIT_ROUNDS = 5
const FIRST_EDIT_TARGET = 0.8
/** Below this, a difference in the heap is noise. */
const NOISE_BYTES = 1e6

const host = createHost()
const bare = createHost({ belay: false })

const measure = async <Row>(set: string, kind?: string): Promise<Array<Row>> => {
  const timer = { id: "timer-of-tools", name: import.meta.resolve("./support/dshTimer.ts") }
  const { results, stderr } = await host.run({ patch: [{ insert: [timer] }], script: [call("measure", { set, kind })] })
  if (!results[0]?.text?.startsWith("[")) throw new Error(`${results[0]?.text}\n${stderr}`)
  return JSON.parse(results[0].text)
}

const everyday = async () =>
  markdownTable(
    ["Call", "Built-in", "Belay", "Ratio", "Target", "", "Floor"],
    (await measure<EverydayRow>("everyday")).map(({ call, builtIn, belay, target, floor, floorMs }) => [
      call,
      milliseconds(builtIn),
      milliseconds(belay),
      times(builtIn / belay),
      `${target}x`,
      verdict(builtIn / belay >= target),
      `${milliseconds(floorMs)} (${floor})`,
    ]),
  )

const firstEdit = async () => {
  const samples: Array<Array<number>> = []
  while (samples.length < FIRST_EDIT_ROUNDS)
    samples.push([...(await measure<number>("firstEdit", "builtIn")), ...(await measure<number>("firstEdit", "belay"))])
  const [builtIn, belay] = [0, 1].map((side) => median(samples.map((pair) => pair[side])))
  const cells = [milliseconds(builtIn), milliseconds(belay), times(builtIn / belay)]
  return markdownTable(
    ["Call", "Built-in", "Belay", "Ratio", "Target", ""],
    [["a session's first edit", ...cells, `${FIRST_EDIT_TARGET}x`, verdict(builtIn / belay >= FIRST_EDIT_TARGET)]],
  )
}

const steps = async () => {
  const [without, withBelay] = [await timeSteps(bare), await timeSteps(host)]
  return markdownTable(
    ["From the model's call to its next request", "DSH alone", "With Belay", "Ratio"],
    [...without].map(([step, ms]) => [
      step,
      ...[ms, withBelay.get(step)!].map(milliseconds),
      times(ms / withBelay.get(step)!),
    ]),
  )
}

const awkward = async () =>
  markdownTable(
    [
      "Awkward shape",
      "Built-in",
      "Belay",
      "At a tenth",
      "Time grows",
      "Memory kept",
      "Memory grows",
      `Target ${MAX_GROWTH}x`,
    ],
    (await measure<AwkwardRow>("awkward")).map(({ call, builtIn, full, tenth }) => {
      const time = full.ms / tenth.ms
      const memory = Math.max(full.keptBytes, NOISE_BYTES) / Math.max(tenth.keptBytes, NOISE_BYTES)
      return [
        call,
        builtIn ? `${milliseconds(builtIn.ms)}, ${builtIn.answer}` : "not run",
        `${milliseconds(full.ms)}, ${full.answer}`,
        milliseconds(tenth.ms),
        times(time),
        `${Math.max(0, full.keptBytes / 1e6).toFixed(1)} MB`,
        times(memory),
        verdict(Math.max(time, memory) <= MAX_GROWTH),
      ]
    }),
  )

const timeToFirstRequest = async (dsh: Host) => {
  const started = performance.now()
  let elapsed = Number.NaN
  await dsh.run({ script: [() => ((elapsed = performance.now() - started), "done")] })
  return elapsed
}

const start = async () => {
  const pairs: Array<[number, number]> = []
  // The first boot of a home sets it up, and is left out.
  while (pairs.length <= START_ROUNDS) pairs.push([await timeToFirstRequest(bare), await timeToFirstRequest(host)])
  const [without, withBelay] = [0, 1].map((side) => median(pairs.slice(1).map((pair) => pair[side])))
  const added = withBelay - without
  return markdownTable(
    ["Start", "DSH alone", "With Belay", "Added", "Target", ""],
    [
      [
        "to the first model request",
        ...[without, withBelay, added, MAX_ADDED_START_MS].map(milliseconds),
        verdict(added <= MAX_ADDED_START_MS),
      ],
    ],
  )
}

try {
  const asked = process.argv.slice(2)
  for (const [name, table] of Object.entries({ everyday, firstEdit, steps, awkward, start })) {
    if (asked.length === 0 || asked.includes(name)) console.log(`${await table()}\n`)
  }
} finally {
  await Promise.all([host.dispose(), bare.dispose()])
}
