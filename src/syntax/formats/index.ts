/** Syntax errors by each format's own parser. Runs in the parser's process, which loads a parser when first asked. */
import type { Format } from "../../text/languages.ts"
import { type FindFaults, MAX_FAULTS } from "../protocol.ts"
import { isTemplate } from "./templates.ts"

const MAX_MESSAGE_CHARS = 120

const LOADERS: Record<Format, () => Promise<FindFaults>> = {
  javascript: async () => (await import("./script.ts")).javascriptFaults,
  typescript: async () => (await import("./script.ts")).typescriptFaults,
  python: async () => (await import("./python.ts")).pythonFaults,
  json: async () => (await import("./json.ts")).jsonFaults,
  jsonl: async () => (await import("./json.ts")).jsonLinesFaults,
  json5: async () => (await import("./json5.ts")).json5Faults,
  yaml: async () => (await import("./yaml.ts")).yamlFaults,
  toml: async () => (await import("./toml.ts")).tomlFaults,
}

export const loadFormat = async (format: Format): Promise<FindFaults> => {
  const find = await LOADERS[format]()
  return (text, path) => {
    const faults = find(text, path)
    if (faults.length === 0 || isTemplate(text, format, faults[0]!, (filled) => find(filled, path))) return []
    // A message may quote the file, at any length.
    return faults
      .slice(0, MAX_FAULTS)
      .map(({ line, message }) => ({ line, message: message.split("\n", 1)[0]!.slice(0, MAX_MESSAGE_CHARS) }))
  }
}
