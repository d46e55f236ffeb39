/** A Helm chart or a project scaffold has its format's extension, but is in that format only once it is filled in. */
import type { Format } from "../../text/languages.ts"
import type { SyntaxFault } from "../../ports/Parser.ts"

/** Tags that no program has by accident: Jinja's statements, EJS, and Cookiecutter's values. */
const TAG_IN_CODE =
  /\{%-? ?(?:if|else|elif|for|end\w+|set|raw|block)\b|<%[=_-]? |\{\{-? ?cookiecutter\.|\{\{[#/](?:if|each|unless)\b/

/** A `$` before the braces marks an expression of GitHub Actions, which is plain text to YAML. */
const TAG_IN_DATA = /(?<!\$)\{\{[^{}\n]{1,300}\}\}|\{%[^%\n]{1,300}%\}|<%[^%\n]{1,300}%>/g
/** A tag at the start of a line, or one that Go's templates expand, can stand for any number of lines. */
const STRUCTURAL_TAG =
  /^[ \t]*(?:- )?(?:\{\{(?! *["{])|\{[%#]|<%)|(?<!\$)\{\{(?:-|\/\*| ?(?:if|range|with|include|template|toYaml|tpl) )/m
/** As in `"port": ${PORT}` or `port = @port@`, where a build puts a value. */
const BARE_VARIABLE = /(?<=[:=] ?)(?:\$\{[\w.:-]{1,80}\}|@[\w.-]{1,80}@)/g

const CODE: ReadonlySet<Format> = new Set(["javascript", "typescript", "python"])

/** Whether the faults, of which `first` is one, are owed to a template's tags. */
export const isTemplate = (
  text: string,
  format: Format,
  first: SyntaxFault,
  faultsOf: (filled: string) => ReadonlyArray<SyntaxFault>,
): boolean => {
  if (CODE.has(format)) return TAG_IN_CODE.test(text.split("\n", first.line).at(-1)!)
  if (STRUCTURAL_TAG.test(text)) return true
  // A number is a value in each of these formats, inside quotes or out.
  const filled = text.replace(TAG_IN_DATA, (_, at) => `1${at}`).replace(BARE_VARIABLE, "1")
  return filled !== text && faultsOf(filled).length === 0
}
