import { parse, TomlError } from "smol-toml"
import type { FindFaults } from "../protocol.ts"

export const tomlFaults: FindFaults = (text) => {
  try {
    parse(text, { integersAsBigInt: "asNeeded" })
    return []
  } catch (error) {
    if (!(error instanceof TomlError)) throw error
    return [{ line: error.line, message: error.message.replace("Invalid TOML document: ", "") }]
  }
}
