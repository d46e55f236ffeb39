/** `npm run test:properties -- [SEED] [RUNS]`, or with `--seed` and `--runs`. */
import { parseArgs } from "node:util"
import { startVitest } from "vitest/node"

const { values, positionals } = parseArgs({
  options: { seed: { type: "string" }, runs: { type: "string" } },
  allowPositionals: true,
})
const { seed = positionals.shift(), runs = positionals.shift() } = values

if (!/^-?\d+$/.test(seed ?? "0") || !/^[1-9]\d*$/.test(runs ?? "1") || positionals.length > 0) {
  console.error("Give whole numbers: npm run test:properties -- --seed 7 --runs 1000")
  process.exit(2)
}
if (seed) process.env.BELAY_SEED = seed
if (runs) process.env.BELAY_RUNS = runs

// A run count of the user's choosing may take any time.
await startVitest("test", ["property-tests/"], { watch: false, ...(runs && { testTimeout: 0 }) })
