/** C#'s grammar reads `#if` only between declarations, so definitions are looked for in a text without the directives. */
import type { Grammar } from "./grammars.ts"

const DIRECTIVE = /^\s*#\s*(if|el(?:if|se)|endif)\b/

export const hasBranches = (text: string, grammar: Grammar): boolean => grammar === "c-sharp" && text.includes("#if")

/** Every line keeps its number. Where the branches are parts of one declaration, the first alone is kept. */
export const withBranchesJoined = (text: string): string => {
  const lines = text.split("\n")
  const open: Array<{ readonly startedInside: boolean; skipping: boolean }> = []
  let insideDeclaration = false
  lines.forEach((line, row) => {
    const directive = DIRECTIVE.exec(line)?.[1]
    const innermost = open.at(-1)
    if (directive === "if") open.push({ startedInside: insideDeclaration, skipping: innermost?.skipping ?? false })
    else if (directive === "endif") open.pop()
    else if (directive && innermost) innermost.skipping ||= innermost.startedInside || insideDeclaration
    if (directive || innermost?.skipping) lines[row] = ""
    else if (/^\s*[^\s/#]/.test(line)) insideDeclaration = !/[;{}]\s*(?:\/\/.*)?$/.test(line.trimEnd())
  })
  return lines.join("\n")
}
