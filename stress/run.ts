/** `npm run stress -- [--seed N] [--scale 0.1] [PART...]`. Prints a table, and exits with 1 on any breach. */
import { parseArgs } from "node:util"
import { PARTS } from "./parts.ts"
import type { Finding } from "./support.ts"

const BREACHES_SHOWN = 10

const usage = (): never => {
  console.error(`Usage: npm run stress -- [--seed 7] [--scale 0.1] [${Object.keys(PARTS).join("] [")}]`)
  return process.exit(2)
}

const readArguments = () => {
  try {
    return parseArgs({
      options: { seed: { type: "string", default: "1" }, scale: { type: "string", default: "1" } },
      allowPositionals: true,
    })
  } catch {
    return usage()
  }
}

const { values, positionals } = readArguments()
const options = { seed: Number(values.seed), scale: Number(values.scale) }
const isScale = Number.isFinite(options.scale) && options.scale > 0
if (!Number.isSafeInteger(options.seed) || !isScale || !positionals.every((name) => Object.hasOwn(PARTS, name))) usage()

console.log(`Seed ${options.seed}, scale ${options.scale}, Node ${process.version} on ${process.platform}\n`)
console.log("| Part | Check | Measured | Breaches | Time |\n|---|---|---|---|---|")
const breached: Array<Finding> = []
for (const name of positionals.length > 0 ? positionals : Object.keys(PARTS)) {
  const began = performance.now()
  const findings = await PARTS[name]!(options).catch((cause): Array<Finding> => [
    { check: name, measured: "did not finish", breaches: [cause.stack] },
  ])
  const time = `${Math.round((performance.now() - began) / 1000)} s`
  for (const [row, { check, measured, breaches, skipped }] of findings.entries()) {
    const [part, took] = row === 0 ? [name, time] : ["", ""]
    console.log(`| ${part} | ${check} | ${measured} | ${skipped ? "" : breaches.length} | ${took} |`)
  }
  breached.push(...findings.filter(({ breaches }) => breaches.length > 0))
}

for (const { check, breaches } of breached) {
  for (const breach of breaches.slice(0, BREACHES_SHOWN)) console.error(`\nBreach in "${check}": ${breach}`)
}
process.exitCode = breached.length > 0 ? 1 : 0
