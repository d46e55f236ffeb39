/** JavaScript and TypeScript, by Babel. A file does not say how it will be built, so any usual way to read it will do. */
import { parse, type ParseError, type ParserOptions, type ParserPlugin } from "@babel/parser"
import type { FindFaults } from "../protocol.ts"
import type { SyntaxFault } from "../../ports/Parser.ts"

/** Whether these are errors depends on what runs the code, or on the rest of the file. */
const LENIENT: ParserOptions = {
  allowAwaitOutsideFunction: true,
  allowReturnOutsideFunction: true,
  allowNewTargetOutsideFunction: true,
  allowUndeclaredExports: true,
  attachComment: false,
}

const PROPOSALS: Array<ParserPlugin> = [
  "decoratorAutoAccessors",
  "deferredImportEvaluation",
  "exportDefaultFrom",
  "sourcePhaseImports",
]

/** Babel refuses these, but the compilers and runtimes in use do not. */
const TOLERATED = new Set([
  "UnsupportedParameterDecorator",
  "DecoratorAbstractMethod",
  "DeclareClassFieldHasInitializer",
])

/** Flow's own parser has long been ahead of Babel's. */
const FLOW = /@(?:no)?flow\b/
/** `assert` came before `with`, and Babel no longer reads it. */
const IMPORT_ASSERTION = /(?<=["'] )assert(?= ?\{)/g
/** Qt keeps its translations in XML files that end in `.ts`. */
const XML = /^<(?:\?xml|!DOCTYPE)/

const errorsIn = (text: string, options: ParserOptions): Array<ParseError> => {
  try {
    const { errors } = parse(text, { ...LENIENT, ...options, errorRecovery: true })
    return (errors ?? []).filter(({ reasonCode }) => !TOLERATED.has(reasonCode))
  } catch (error) {
    if (error instanceof SyntaxError) return [error as ParseError]
    throw error
  }
}

const describe = ({ loc, message, reasonCode }: ParseError): SyntaxFault => ({
  line: loc.line,
  // Advice on Babel's plugins is of no use to the file's author.
  message: /^Missing\w*Plugin/.test(reasonCode) ? "Unexpected token" : message.replace(/\.? \(\d+:\d+\)$/, ""),
})

/** The faults of the reading that gets furthest. */
const faultsIn = (text: string, language: ParserPlugin, ...more: Array<ParserPlugin>): Array<SyntaxFault> => {
  const source = text.replace(IMPORT_ASSERTION, "with")
  const decorators: Array<ParserPlugin> = text.includes("@") ? ["decorators", "decorators-legacy"] : ["decorators"]
  let best: Array<ParseError> = []
  for (const sourceType of ["module", "script"] as const) {
    for (const style of decorators) {
      const errors = errorsIn(source, { sourceType, plugins: [language, ...more, style, ...PROPOSALS] })
      if (errors.length === 0) return []
      if (errors[0]!.pos > (best[0]?.pos ?? -1)) best = errors
    }
  }
  return best.map(describe)
}

export const javascriptFaults: FindFaults = (text) => {
  const faults = faultsIn(text, "jsx")
  return faults.length > 0 && FLOW.test(text) ? [] : faults
}

export const typescriptFaults: FindFaults = (text, path) => {
  if (XML.test(text)) return []
  if (/\.tsx$/i.test(path)) return faultsIn(text, "typescript", "jsx")
  return faultsIn(text, ["typescript", { dts: /\.d\.(?:\w+\.)?[cm]?ts$/i.test(path) }])
}
