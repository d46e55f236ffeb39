/** Long and hostile inputs for every pattern and parser of Belay's own, under caps on CPU time and memory. */
import { type Finding, inChild, type Part } from "./support.ts"

const LIMITS = { shell: "export NODE_OPTIONS=--max-old-space-size=768" }

export const fuzz: Part = async (options) => {
  const run = async (check: string, module: string, job: string): Promise<Finding> => ({
    check,
    ...(await inChild(import.meta.resolve(module), job, options, LIMITS)),
  })
  return [
    await run("Regular expressions: no hang, no overflow", "./fuzz/patterns.ts", "fuzzPatterns"),
    await run("Hand-written parsers: no hang, no overflow", "./fuzz/parsers.ts", "fuzzParsers"),
  ]
}
