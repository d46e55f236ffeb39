/** Lists the regular expressions in src/ and adapters/: the literals, and those that a module builds as it loads. */
import { parse } from "@babel/parser"
import { globSync, readFileSync } from "node:fs"
import { join } from "node:path"
import { pathToFileURL } from "node:url"

export interface Pattern {
  readonly file: string
  readonly regexp: RegExp
}

const PROJECT = join(import.meta.dirname, "..", "..")
const BUILDS_PATTERNS = /\bnew RegExp\(|\banyOf\(/
const BUILDS_AS_IT_LOADS = /^(?:export )?const \w+ =\s*(?:new RegExp|anyOf)\(/m

const literalsIn = (file: string, code: string): Array<Pattern> => {
  const plugins = file.endsWith("x") ? (["typescript", "jsx"] as const) : (["typescript"] as const)
  const { tokens } = parse(code, { sourceType: "module", tokens: true, plugins: [...plugins] })
  return tokens!
    .filter(({ type }) => type.label === "regexp")
    .map(({ value }) => ({ file, regexp: new RegExp(value.pattern, value.flags) }))
}

/** Works only in a process that has not loaded these modules yet. */
const builtBy = async (files: ReadonlyArray<string>): Promise<Array<Pattern>> => {
  const built: Array<Pattern> = []
  const Original = RegExp
  globalThis.RegExp = new Proxy(Original, {
    construct: (_, [source, flags]) => {
      const regexp = new Original(source, flags)
      const caller = new Error().stack!.split("\n").find((frame, at) => at > 1 && !frame.includes("text/patterns.ts"))
      const file = files.find((one) => caller?.includes(pathToFileURL(join(PROJECT, one)).href))
      if (file) built.push({ file, regexp })
      return regexp
    },
  })
  for (const file of files) await import(pathToFileURL(join(PROJECT, file)).href)
  globalThis.RegExp = Original
  return built
}

/** A pattern that is a piece of another in its file is left out: it is tried where it is used. */
export const allPatterns = async (): Promise<Array<Pattern>> => {
  const sources = globSync("{src,adapters}/**/*.{ts,tsx}", { cwd: PROJECT })
    .sort()
    .map((file) => ({ file: file.replaceAll("\\", "/"), code: readFileSync(join(PROJECT, file), "utf8") }))
  // Node cannot load JSX, so of a component only the literals are found.
  const hiding = sources.find(({ file, code }) => file.endsWith(".tsx") && BUILDS_AS_IT_LOADS.test(code))
  if (hiding) throw new Error(`${hiding.file} builds a pattern where it cannot be tried. Move it to a .ts file.`)
  const loadable = sources.filter(({ file, code }) => file.endsWith(".ts") && BUILDS_PATTERNS.test(code))
  const built = await builtBy(loadable.map(({ file }) => file))
  const isPiece = ({ file, regexp }: Pattern): boolean =>
    built.some((whole) => whole.file === file && whole.regexp.source.includes(regexp.source))
  return [...built, ...sources.flatMap(({ file, code }) => literalsIn(file, code)).filter((one) => !isPiece(one))]
}
