/** Python 3, by Ruff's parser with every lint rule off. */
import { type Diagnostic, PositionEncoding, Workspace } from "@astral-sh/ruff-wasm-nodejs"
import type { FindFaults } from "../protocol.ts"

const workspace = new Workspace({ "target-version": "py314", lint: { select: [] } }, PositionEncoding.Utf16)

/** The project's version of Python is not known, so what any version allows is valid. */
const OF_ONE_VERSION = /\bPython 3\.\d/

export const pythonFaults: FindFaults = (text) =>
  (workspace.check(text) as Array<Diagnostic>)
    .filter(({ code, message }) => code === "invalid-syntax" && !OF_ONE_VERSION.test(message))
    .map(({ start_location: { row }, message }) => ({ line: row, message }))
    .sort((a, b) => a.line - b.line)
