/** YAML, with any number of documents and any tags. Nothing is built from it, so aliases are never expanded. */
import { isScalar, LineCounter, parseAllDocuments, visit, type Document, type YAMLError } from "yaml"
import type { FindFaults } from "../protocol.ts"

type Problem = Pick<YAMLError, "message"> & { readonly at: number }

/** The library's own test compares every pair of keys, which takes quadratic time. */
const repeatedKeys = (document: Document): Array<Problem> => {
  const problems: Array<Problem> = []
  visit(document, {
    Map: (_, { items }) => {
      const seen = new Set<unknown>()
      for (const { key } of items) {
        if (!isScalar(key) || key.value === "<<") continue
        if (seen.has(key.value)) problems.push({ at: key.range![0], message: "Map keys must be unique" })
        seen.add(key.value)
      }
    },
  })
  return problems
}

export const yamlFaults: FindFaults = (text) => {
  const lineCounter = new LineCounter()
  const options = { lineCounter, prettyErrors: false, uniqueKeys: false, schema: "failsafe", strict: false }
  return parseAllDocuments(text, options)
    .flatMap((document) => {
      if (document.errors.some(({ code }) => code === "RESOURCE_EXHAUSTION")) throw new RangeError("Nested too deeply")
      const errors = document.errors.filter(({ code }) => code !== "TAG_RESOLVE_FAILED")
      return errors.length > 0 ? errors.map(({ pos, message }) => ({ at: pos[0], message })) : repeatedKeys(document)
    })
    .sort((a, b) => a.at - b.at)
    .map(({ at, message }) => ({ line: lineCounter.linePos(at).line, message }))
}
