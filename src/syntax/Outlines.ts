/** Definitions and syntax errors, found in a process of their own, so that no parser can hurt the host. */
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { languageOf } from "../text/languages.ts"
import { hasBranches, withBranchesJoined } from "./branches.ts"
import { isComponent, scriptsOf } from "./components.ts"
import { grammarOf, hasHeadings } from "./grammars.ts"
import { type Answers, type Definition, MAX_CHARS, Parser, type Question, type SyntaxFault } from "../ports/Parser.ts"
import { isStrictJson } from "./strictJson.ts"
import { HOT_PATH } from "../ports/spans.ts"
import { headingsIn } from "./titles.ts"

export type { Definition, SyntaxFault }

const make = Effect.gen(function* () {
  const parser = yield* Parser
  const ask = <Q extends Question>(question: Q, path: string, text: string): Effect.Effect<Answers[Q] | undefined> => {
    const grammar = grammarOf(path)
    if (grammar === undefined || text.length > MAX_CHARS) return Effect.undefined
    const code = isComponent(path) ? scriptsOf(text) : text
    const source = question !== "faults" && hasBranches(code, grammar) ? withBranchesJoined(code) : code
    return parser.ask({ question, grammar, path, text: source })
  }
  const faults = (path: string, text: string): Effect.Effect<Answers["faults"] | undefined> => {
    const { checker } = languageOf(path)
    if (checker === undefined || text.length > MAX_CHARS) return Effect.undefined
    if (checker === "grammar") return ask("faults", path, text)
    // Node itself accepts most JSON in less time than it takes to send.
    if (checker === "json" && isStrictJson(text)) return Effect.succeed([])
    const source = text.replace(/^\ufeff/, "")
    return parser.ask({ question: "faults", format: checker, path, text: source })
  }
  return Outlines.of({
    definitions: Effect.fn("Outlines.definitions")((path, text) =>
      hasHeadings(path) && text.length <= MAX_CHARS
        ? Effect.sync(() => headingsIn(text))
        : ask("definitions", path, text),
    ),
    // No span: a map asks this for each of its files.
    overview: (path, text) => ask("overview", path, text),
    faults: Effect.fn("Outlines.faults", HOT_PATH)(faults),
  })
})

/**
 * Each answer is `undefined` where there is no parser for the path, the text is over 8 Mi characters, or the parser
 * crashed or ran out of time. The trees of the last few paths are kept, so a second call parses only what changed.
 */
export class Outlines extends Context.Service<
  Outlines,
  {
    /** Every definition, nested ones too, with test cases and Markdown headings, in the order of the text. */
    readonly definitions: (path: string, text: string) => Effect.Effect<ReadonlyArray<Definition> | undefined>
    /** The outer definitions and the members of classes. Several times faster, and `start` may leave comments out. */
    readonly overview: (path: string, text: string) => Effect.Effect<ReadonlyArray<Definition> | undefined>
    /** In the order of the text; some parsers stop at the first. C and C++ have none that can be trusted. */
    readonly faults: (path: string, text: string) => Effect.Effect<ReadonlyArray<SyntaxFault> | undefined>
  }
>()("dsh-belay/syntax/Outlines") {
  static readonly layer: Layer.Layer<Outlines, never, Parser> = Layer.effect(Outlines, make)
}
