/** Feeds Belay's hand-written parsers long repeats, unclosed quotes and deep nesting. */
import { tokenCost } from "../../src/text/tokenCost.ts"
import { Document } from "../../src/text/Document.ts"
import { includeGlobs } from "../../src/tools/search/includeGlobs.ts"
import { dialectOf } from "../../src/hashline/tracking/dialects.ts"
import { isInsideText, lineKeys } from "../../src/hashline/tracking/lineKeys.ts"
import { mentionsIn, numberedRows, rowsIn, withoutAnchors } from "../../src/hashline/anchors/rows.ts"
import { savedLike } from "../../src/hashline/edit/savedLike.ts"
import { wholeStatements } from "../../src/hashline/edit/checks/statements.ts"
import { hasMain } from "../../src/map/index/mainFunctions.ts"
import { readManifest } from "../../src/map/project/manifests.ts"
import { parseQuery } from "../../src/map/rank/query.ts"
import { termsOfText } from "../../src/map/index/TermCounter.ts"
import { likePattern, queryTerms } from "../../src/platform/sqlite/pointIndex.ts"
import { dropAnchors } from "../../src/points/digest/oldAnchors.ts"
import { withBranchesJoined } from "../../src/syntax/branches.ts"
import { isTemplate } from "../../src/syntax/formats/templates.ts"
import { withoutBodies } from "../../src/syntax/skeleton.ts"
import { isSecretContent } from "../../src/text/secrets/secretFiles.ts"
import { maskConversation, maskSecrets } from "../../src/text/secrets/secrets.ts"
import { pathsNamedBy } from "../../src/tools/arguments/editArguments.ts"
import { dice, type Options, scaled, times } from "../support.ts"
import { firstBreach, HUGE_CHARS, type Shape, USUAL_CHARS } from "./caps.ts"

/** `words` are what this parser looks for. */
type Parser = readonly [name: string, words: ReadonlyArray<string>, parse: (text: string) => unknown]

const COMMON = [..." \n\t\\\"'`([{<>})]/*#=:,.-_$aA0中".split(""), "\r\n", "a ", "a\n", '"\\', '"""']
/** Loops over lines are quadratic only at a greater length than patterns are. */
const CHARS = 4 * USUAL_CHARS

const documentOf = (text: string): Document => new Document(Buffer.from(text))

const LITERALS = ["/*", "//", "${", "<<A", "<<A\n", 'r#"', 'R"(', '@"', "[[", "[=", "--", "%q(", "?>", "=/", "=/["]
const SECRETS = ["password", "key=", "token: ", 'secret = "', "密码", "://a:", "@", "-----BEGIN ", "eyJ", "sk-", "|\n"]
const ROWS = ["│", "a1b│", "a1b│x\n", "1: ", "[lines 1-2 unchanged", "+"]
const MANIFESTS = "package.json Cargo.toml setup.py setup.cfg pom.xml a.gemspec go.mod Makefile README.md".split(" ")
const IN_MANIFESTS = ["setup(", "name=", 'name="', "[metadata]\n", "<a", "<a>", "<!--", ".name", "module ", '{"bin":']

const PARSERS: ReadonlyArray<Parser> = [
  ..."ts json c java cs go rs php py toml lua swift rb sh css".split(" ").map((extension): Parser => {
    const dialect = dialectOf(`a.${extension}`)!
    const parse = (document: Document) => [lineKeys(document, dialect), isInsideText(document, dialect, [1])]
    return [`line keys of .${extension}`, LITERALS, (text) => parse(documentOf(text))]
  }),
  ...(["typescript", "python", "ruby", "java"] as const).map((grammar): Parser => [
    `outline of ${grammar}`,
    [
      "{\n",
      "a {\n",
      " {\n",
      ") {\n",
      "class a {\n",
      "def a(\n",
      "def a():\n",
      "def a\n",
      "/*\n",
      "#\n",
      "import ",
      "//",
    ],
    (text) => withoutBodies(text, grammar),
  ]),
  ...MANIFESTS.map((name): Parser => [name, IN_MANIFESTS, (text) => readManifest(name, () => text)]),
  ...["c", "csharp", "java"].map((language): Parser => [
    `main in ${language}`,
    ["static ", " Main", "main", "#if ", "#if a\n", "\nmain("],
    (text) => hasMain(Buffer.from(text), language),
  ]),
  ["branches of C#", ["#if a\n", "#else\n", ";", "//"], withBranchesJoined],
  ["statements", [], (text) => wholeStatements(documentOf(text), { start: 0, end: 1 })],
  ["templates", ["{{", "{%", "<%", ": ${"], (text) => isTemplate(text, "yaml", { line: 1, message: "" }, () => [])],
  ["line endings of a write", [], (text) => savedLike(documentOf(`a\r\n${text}`), text)],
  ["secrets in code", SECRETS, (text) => maskSecrets(text, true)],
  ["secrets in data", SECRETS, (text) => maskSecrets(text, false)],
  ["secrets in a conversation", SECRETS, maskConversation],
  ["secret files", SECRETS, isSecretContent],
  ["rows", ROWS, (text) => [rowsIn(text), withoutAnchors(text), numberedRows(text, 1), dropAnchors(text)]],
  ["mentions of anchors", ROWS, (text) => mentionsIn(text).forEach(() => {})],
  ["edits as a string", ['["', '{"edits":'], (edits) => pathsNamedBy({ file_path: "a", edits })],
  ["globs", ["**/", "!"], (text) => includeGlobs(text, { key: "/a", path: "a" })],
  ["the map's query", ["aB", "ing"], (text) => [parseQuery(text), termsOfText(text, true)]],
  ["the search of Points", [], (text) => [queryTerms(text), likePattern(text)]],
  ["token cost", [], tokenCost],
]

export const fuzzParsers = (options: Options) => {
  const roll = dice(options.seed)
  let inputs = 0
  const breaches = PARSERS.flatMap(([name, words, parse]) => {
    const pick = (from: ReadonlyArray<string>): string => from[roll(from.length)]!
    const unit = (): string => pick(words.length > 0 && roll(2) ? words : COMMON)
    const shapes = [
      ...[...words, ...COMMON].map((one): Shape => ["", one, ""]),
      ...times(scaled(100, options), (): Shape => [unit(), roll(2) ? unit() : unit() + unit(), unit()]),
    ]
    const huge = times(scaled(3, options), (): Shape => [unit(), pick(["a", "a ", "\\"]), unit()])
    inputs += shapes.length + huge.length
    const breach = firstBreach(shapes, CHARS, parse) ?? firstBreach(huge, HUGE_CHARS, parse)
    return breach ? [`${name}: ${breach}`] : []
  })
  return { measured: `${PARSERS.length} parsers, ${inputs} inputs`, breaches }
}
