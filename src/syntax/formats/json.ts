/** JSON, and JSON Lines. Comments and trailing commas are valid in the files whose readers are known to take them. */
import { printParseErrorCode, visit } from "jsonc-parser"
import { anyOf } from "../../text/patterns.ts"
import type { FindFaults } from "../protocol.ts"
import type { SyntaxFault } from "../../ports/Parser.ts"
import { isStrictJson } from "../strictJson.ts"

const TAKES_COMMENTS = anyOf(
  "i",
  /\.(?:jsonc|code-workspace|code-snippets)$/,
  // The settings of editors and tools, which live in a dot folder or a dot file.
  /\/\.(?:vscode[\w-]*|devcontainer|zed|cursor|windsurf|trae|theia|vs|gemini|qwen)\//,
  /\/\.(?:\w+rc|devcontainer|markdownlint|cspell)(?:\.[\w-]+)?\.json$/,
  /\/(?:[\w.-]{0,40}[.-])?[jt]sconfig[^/]{0,80}\.json$|\/[jt]sconfigs?\/[^/]+$|\/typescript-config\/[^/]+$/,
  /\/(?:devcontainer(?:-feature)?|deno|biome|turbo|nx|rush|tslint|typedoc|tsdoc(?:-metadata)?|cspell|renovate|wrangler|opencode)\.json$/,
  /\/(?:settings|keybindings|keymap|launch|tasks|argv|pyrightconfig|babel\.config|angular|api-extractor[\w.-]{0,40})\.json$/,
  /\/(?:appsettings[\w.-]{0,40}|launchSettings|global|omnisharp|pages)\.json$/,
  /(?:language-configuration|color-theme|icon-theme)\.json$|\/config\/rush\//,
)

/** `CommaExpected` is "comma expected". */
const inWords = (code: string): string => code.replace(/\B[A-Z]/g, " $&").toLowerCase()

const faultsIn = (text: string, takesComments: boolean): Array<SyntaxFault> => {
  const faults: Array<SyntaxFault> = []
  let commentLine: number | undefined
  let commaLine: number | undefined
  const note = (line: number, message: string): void => {
    // What follows an error on its line is mostly the parser finding its way back.
    if (faults.at(-1)?.line !== line + 1) faults.push({ line: line + 1, message })
  }
  const onValue = (): void => void (commaLine = undefined)
  const onEnd = (): void => {
    if (commaLine !== undefined && !takesComments) note(commaLine, "trailing comma")
    onValue()
  }
  visit(
    text,
    {
      onError: (code, _offset, _length, line) => note(line, inWords(printParseErrorCode(code))),
      onComment: (_offset, _length, line) => void (commentLine ??= line),
      onSeparator: (character, _offset, _length, line) => void (commaLine = character === "," ? line : undefined),
      onLiteralValue: onValue,
      onObjectBegin: onValue,
      onArrayBegin: onValue,
      onObjectEnd: onEnd,
      onArrayEnd: onEnd,
    },
    { allowTrailingComma: true, allowEmptyContent: true },
  )
  if (takesComments || commentLine === undefined) return faults
  // One fault for all of them, so that a file which has comments already can be given more.
  const others = faults.filter(({ message }) => message !== "trailing comma")
  return [...others, { line: commentLine + 1, message: "JSON has no comments" }].sort((a, b) => a.line - b.line)
}

export const jsonLinesFaults: FindFaults = (text) =>
  text.split("\n").flatMap((line, row) => {
    const [fault] = isStrictJson(line) ? [] : faultsIn(line, false)
    return fault ? [{ ...fault, line: row + 1 }] : []
  })

export const jsonFaults: FindFaults = (text, path) => {
  const faults = faultsIn(text, TAKES_COMMENTS.test(`/${path.replaceAll("\\", "/")}`))
  // Logs and data sets often have a record on each line, under this extension too.
  const isLines = faults[0]?.message === "end of file expected" && jsonLinesFaults(text, path).length === 0
  return isLines ? [] : faults
}
