/** The parts of a file that go by a title rather than a name: test cases, and the sections of Markdown. */
import type { Node } from "@vscode/tree-sitter-wasm"
import type { Definition } from "../ports/Parser.ts"
import type { Grammar } from "./grammars.ts"

const MAX_TITLE_CHARS = 200

export const isTitled = ({ kind }: Pick<Definition, "kind">): boolean => kind === "case" || kind === "heading"

const tidy = (title: string): string => title.slice(0, MAX_TITLE_CHARS).toWellFormed().replace(/\s+/g, " ").trim()

interface TestCalls {
  readonly type: string
  /** Matches the call's text up to its last list of arguments, as in `it.each(rows)`. */
  readonly callee: RegExp
}

const SCRIPT_TESTS: TestCalls = {
  type: "call_expression",
  callee: /^(?:[fx]?(?:describe|it|test)|suite|context|t\.test)(?:[.(]|$)/,
}

const TEST_CALLS: Partial<Record<Grammar, TestCalls>> = {
  typescript: SCRIPT_TESTS,
  tsx: SCRIPT_TESTS,
  javascript: SCRIPT_TESTS,
  go: { type: "call_expression", callee: /^[tbs]\.Run$/ },
  ruby: { type: "call", callee: /^(?:RSpec\.)?(?:describe|context|it|specify|test)\s*$/ },
}

const TEST_LINE = /^[ \t]*(?:[fx]?(?:describe|it|test)|suite|context|specify|RSpec|t\.test|[tbs]\.Run)[ .(]/m
const BODY = /^(?:arrow_function|function_expression|func_literal|call_expression)$/
const MAX_CALLEE_CHARS = 40

/** A quick look, which spares most files the search for test cases. */
export const mayHaveTestCases = (text: string): boolean => TEST_LINE.test(text)

export const testCasesIn = (root: Node, text: string, grammar: Grammar): Array<Definition> => {
  const calls = TEST_CALLS[grammar]
  if (!calls || !mayHaveTestCases(text)) return []
  return root.descendantsOfType(calls.type).flatMap((call) => {
    const list = call?.childForFieldName("arguments")
    if (!call || !list) return []
    const callee = text.slice(call.startIndex, Math.min(list.startIndex, call.startIndex + MAX_CALLEE_CHARS))
    if (!calls.callee.test(callee)) return []
    const [title, ...others] = list.namedChildren
    const hasBody = call.childForFieldName("block") || others.some((other) => BODY.test(other?.type ?? ""))
    if (!title || !hasBody) return []
    const name = tidy(/string/.test(title.type) ? title.text.slice(1, -1) : title.text)
    const [start, line, end] = [call.startPosition.row + 1, title.startPosition.row + 1, call.endPosition.row + 1]
    return name === "" ? [] : [{ name, kind: "case", start, line, end }]
  })
}

const FENCE = /^\s*(`{3,}(?!.*`)|~{3,})/
const HASHES = /^ {0,3}(#{1,6})[ \t]+(?=\S)/
const UNDERLINE = /^ {0,3}(?:=+|-+)\s*$/
/** A line that an underline can make a heading: not a list item, a quotation, a table's row, HTML or code. */
const PLAIN_TEXT = /^ {0,3}(?![-*+] |\d+[.)] |[-=]+\s*$)[^\s>|<]/

/** Each section runs to the next heading of its level or a higher one. Its name keeps its `#` signs. */
export const headingsIn = (text: string): Array<Definition> => {
  const lines = text
    .replace(/^\ufeff/, "")
    .replace(/\r?\n$/, "")
    .split(/\r?\n/)
  const found: Array<{ -readonly [Key in keyof Definition]: Definition[Key] }> = []
  const open: Array<{ readonly level: number; readonly index: number }> = []
  const add = (level: number, title: string, row: number): void => {
    while ((open.at(-1)?.level ?? 0) >= level) found[open.pop()!.index]!.end = row
    open.push({ level, index: found.length })
    const name = `${"#".repeat(level)} ${tidy(title).replace(/ #+$/, "")}`
    found.push({ name, kind: "heading", start: row + 1, line: row + 1, end: lines.length })
  }
  const afterFrontMatter = lines[0] === "---" ? lines.indexOf("---", 1) + 1 : 0
  let fence: string | undefined
  for (let row = afterFrontMatter; row < lines.length; row++) {
    const line = lines[row]!
    const [marks, hashes] = [FENCE.exec(line)?.[1], HASHES.exec(line)]
    const startsParagraph = row === afterFrontMatter || lines[row - 1]!.trim() === ""
    if (fence) fence = marks?.startsWith(fence) && line.trim() === marks ? undefined : fence
    else if (marks) fence = marks
    else if (hashes) add(hashes[1]!.length, line.slice(hashes[0].length), row)
    else if (startsParagraph && PLAIN_TEXT.test(line) && UNDERLINE.test(lines[row + 1] ?? ""))
      add(lines[row + 1]!.includes("=") ? 1 : 2, line, row)
  }
  return found
}
