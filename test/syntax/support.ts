import * as Effect from "effect/Effect"
import * as ManagedRuntime from "effect/ManagedRuntime"
import { expect } from "vitest"
import { Outlines } from "../../src/layers/standalone.ts"

export const openOutlines = () => {
  const runtime = ManagedRuntime.make(Outlines.layer)
  const ask = (question) => (path, text) =>
    runtime.runPromise(Effect.flatMap(Outlines, (outlines) => outlines[question](path, text)))
  return {
    definitions: ask("definitions"),
    overview: ask("overview"),
    faults: ask("faults"),
    close: () => runtime.dispose(),
  }
}

export const placesOf = (all) =>
  all.filter(({ name }) => !name.endsWith("inner")).map(({ name, line, end }) => [name, line, end])

/** Checks a text as given, and as Windows may save it. `expected` has `kind name start/line-end` for each definition. */
export const expectDefinitions = async ({ definitions, overview }, path, text, expected) => {
  for (const saved of [text, `\uFEFF${text.trimEnd().replaceAll("\n", "\r\n")}`]) {
    const found = await definitions(path, saved)
    expect(found.map(({ kind, name, start, line, end }) => `${kind} ${name} ${start}/${line}-${end}`).join("; ")).toBe(
      expected,
    )
    expect(placesOf(await overview(path, saved))).toEqual(placesOf(found))
  }
}
