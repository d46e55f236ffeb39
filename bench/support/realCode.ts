/** Files of any length cut from real source code: Effect's and DSH's, as installed. */
import { globSync, readFileSync } from "node:fs"
import { join } from "node:path"

const PROJECT = join(import.meta.dirname, "..", "..")
const SOURCES = [
  "node_modules/effect/src/**/*.ts",
  "test/host/node_modules/.pnpm/@deepseek-ai+dsh-{tool,fs,agent,session}*/node_modules/@deepseek-ai/*/lib/index.js",
]
const GENERATED_LINE_CHARS = 400

let modules: Array<Array<string>> | undefined

const loadModules = () =>
  [
    ...new Set(
      globSync(SOURCES, { cwd: PROJECT })
        .sort()
        .map((path) => readFileSync(join(PROJECT, path), "utf8")),
    ),
  ]
    .map((text) => text.trimEnd().split("\n"))
    .filter((lines) => lines.every((line) => line.length < GENERATED_LINE_CHARS))

/** A stride that shares no factor with the count of modules, so that every `variant` mixes them differently. */
const STRIDE = 7919

export const realCode = (count: number, variant: number): Array<string> => {
  modules ??= loadModules()
  const parts: Array<Array<string>> = []
  for (let step = variant * 31, total = 0; total < count; step++) {
    parts.push(modules[(step * STRIDE) % modules.length])
    total += parts.at(-1)!.length
  }
  return parts.flat().slice(0, count)
}

/** No Go is installed to cut from, so this is made up. Every twentieth function lacks a bracket. */
export const brokenGo = (count: number, variant: number): Array<string> => {
  const functions = Array.from({ length: Math.ceil(count / 8) }, (_, index) => [
    `func total${index}(items []int${(index + variant) % 20 === 0 ? "" : ")"} int {`,
    `\tsum${index} := ${variant}`,
    "\tfor _, item := range items {",
    `\t\tsum${index} += item * ${index}`,
    "\t}",
    `\treturn sum${index} + 1`,
    "}",
    "",
  ])
  return ["package main", "", ...functions.flat()].slice(0, count)
}
