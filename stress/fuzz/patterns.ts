/** Feeds each regular expression long repeats of what it is made of. */
import { dice, type Options, scaled } from "../support.ts"
import { firstBreach, HUGE_CHARS, type Shape, textOf, USUAL_CHARS } from "./caps.ts"
import { allPatterns } from "./inventory.ts"

/** Modules whose patterns never see a longer text than this: a path, or what the module has cut short. */
const LONGEST_INPUT: Record<string, number> = {
  "src/hashline/tracking/Nesting.ts": 200,
  "src/map/index/kinds.ts": 4096,
  "src/map/project/readmeSummary.ts": 8192,
  "src/platform/memory/ripgrepSyntax.ts": 10_000,
  "src/platform/sqlite/pointIndex.ts": 2000,
  "src/syntax/grammarGaps.ts": 400,
}

const COMMON = [" ", "\n", "a", "A", "0", "a ", "\t", "\\", "中"]
const CLASS_MEMBERS: Record<string, string> = { s: " ", S: "a", w: "a", d: "0", n: "\n", r: "\r", t: "\t", b: "" }

/** The words and characters in a pattern, in order, with a member in place of each class such as `\d`. */
const piecesOf = ({ source }: RegExp): Array<string> =>
  Array.from(
    source.matchAll(/\(\?(?:<\w+>|<?[:=!])|\{\d+,?\d*\}|\\(.)|([\w ]+|[^()[\]|*+?^$])/g),
    ([, escaped, plain]) => (escaped ? (CLASS_MEMBERS[escaped] ?? escaped) : (plain ?? "")),
  ).filter((piece) => piece !== "")

const shapesFor = (regexp: RegExp, options: Options): Array<Shape> => {
  const pieces = piecesOf(regexp)
  const units = [...new Set([...COMMON, ...pieces])]
  const roll = dice(options.seed)
  // Neighbouring pieces are likely to match one after another.
  const run = (): string => {
    const from = roll(pieces.length + 1)
    return pieces.slice(from, from + roll(4)).join("")
  }
  const unit = (): string => units[roll(units.length)]!
  const mixed = Array.from({ length: scaled(Math.min(40 + 15 * pieces.length, 600), options) }, (): Shape => {
    const kind = roll(3)
    return [roll(2) ? run() : unit(), kind === 0 ? unit() : kind === 1 ? run() + unit() : run() || unit(), "\0"]
  })
  return [...units.map((one): Shape => ["", one, "\0"]), ...mixed]
}

export const fuzzPatterns = async (options: Options) => {
  const patterns = await allPatterns()
  let inputs = 0
  const breaches = patterns.flatMap(({ file, regexp }) => {
    const shapes = shapesFor(regexp, options)
    inputs += shapes.length
    const use = (text: string): unknown => (regexp.global && !regexp.sticky ? text.match(regexp) : text.search(regexp))
    const longest = LONGEST_INPUT[file]
    // Only a long match can fill the stack, and only a repeated group does.
    const matchesFar = (shape: Shape): boolean => {
      regexp.lastIndex = 0
      return (regexp.exec(textOf(shape, 1000))?.[0].length ?? 0) > 900
    }
    const huge = (): Array<Shape> => (longest || !/\)[*+]/.test(regexp.source) ? [] : shapes.filter(matchesFar))
    const breach = firstBreach(shapes, longest ?? USUAL_CHARS, use) ?? firstBreach(huge().slice(0, 6), HUGE_CHARS, use)
    return breach ? [`${file} ${String(regexp).slice(0, 150)}: ${breach}`] : []
  })
  return { measured: `${patterns.length} patterns, ${inputs} inputs`, breaches }
}
