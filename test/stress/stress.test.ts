import { expect, it } from "vitest"
import { PARTS } from "../../stress/parts.ts"

// The fuzzer judges by time, which no test does.
const UNTIMED = Object.keys(PARTS).filter((name) => name !== "fuzz")

it.each(UNTIMED)("a short stress run of %s finds no breach", async (name) => {
  const findings = await PARTS[name]({ seed: 1, scale: name === "model" ? 0.002 : 0.02 })
  expect(findings).not.toEqual([])
  expect(findings.flatMap(({ breaches }) => breaches)).toEqual([])
})
