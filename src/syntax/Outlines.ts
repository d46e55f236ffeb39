/** Definitions and syntax errors, found in a process of their own, so that no parser can hurt the host. */
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { setTimeout as sleep } from "node:timers/promises"
import { languageOf } from "../text/languages.ts"
import { hasBranches, withBranchesJoined } from "./branches.ts"
import { isComponent, scriptsOf } from "./components.ts"
import { grammarOf, hasHeadings } from "./grammars.ts"
import { type Answers, type Definition, MAX_CHARS, Parser, type Question, type SyntaxFault } from "../ports/Parser.ts"
import { isStrictJson } from "./strictJson.ts"
import { HOT_PATH } from "../ports/spans.ts"
import { headingsIn } from "./titles.ts"

export type { Definition, SyntaxFault }

/**
 * Starting a process takes the host a few milliseconds, which should not come before its reply. A command that is over by
 * then starts none, and is not kept alive by the wait.
 */
const afterReply = Effect.promise((signal) => sleep(50, undefined, { ref: false, signal }))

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
  const scope = yield* Effect.scope
  const warmedUp = new Set<string>()
  const warmUp = (path: string): Effect.Effect<void> =>
    Effect.suspend(() => {
      const { checker, grammar } = languageOf(path)
      const name = checker === "grammar" ? grammar : checker
      // Valid JSON never reaches the parser.
      if (name === undefined || name === "json" || warmedUp.has(name)) return Effect.void
      warmedUp.add(name)
      const loading = Effect.andThen(afterReply, () => faults(`part:/${path}`, ""))
      return Effect.asVoid(Effect.forkIn(loading, scope, { uninterruptible: false }))
    })
  return Outlines.of({
    warmUp,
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
    /** Loads what `faults` needs for this kind of file in the background, so that the first check need not wait. */
    readonly warmUp?: (path: string) => Effect.Effect<void>
  }
>()("dsh-belay/syntax/Outlines") {
  static readonly layer: Layer.Layer<Outlines, never, Parser> = Layer.effect(Outlines, make)
}
