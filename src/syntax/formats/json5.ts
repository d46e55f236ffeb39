import JSON5 from "json5"
import type { FindFaults } from "../protocol.ts"

export const json5Faults: FindFaults = (text) => {
  try {
    if (text.trim() !== "") JSON5.parse(text)
    return []
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error
    const { lineNumber } = error as SyntaxError & { lineNumber: number }
    return [{ line: lineNumber, message: error.message.replace(/^JSON5: | at \d+:\d+$/g, "") }]
  }
}
