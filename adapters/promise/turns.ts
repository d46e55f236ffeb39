/** An agent's turns and rewinds in the Promise API. */
import * as Effect from "effect/Effect"
import * as Predicate from "effect/Predicate"
import * as Schema from "effect/Schema"
import type { Services } from "../../src/layers/index.ts"
import { findPoint } from "../../src/points/digest/reading.ts"
import { Caller } from "../../src/ports/Caller.ts"
import type { Files } from "../../src/ports/Files.ts"
import type { Refusal } from "../../src/ports/Refusal.ts"
import { Rewind } from "../../src/rewind/Rewind.ts"
import type { RewindTarget } from "../../src/rewind/types.ts"
import { checker } from "./options.ts"
import type { RewindOptions, TurnMethods } from "./turnTypes.ts"

type RunAsAgent = <A>(effect: Effect.Effect<A, Refusal, Services | Files | Caller>) => Promise<A>

const Flag = Schema.optional(Schema.Boolean)

const checkBegin = checker(
  Schema.Struct({ label: Schema.String, options: Schema.Struct({ wait: Flag, reportsTools: Flag, detached: Flag }) }),
  'agent.beginTurn("Fix the parser")',
)

const checkTool = checker(
  Schema.declare(Predicate.isFunction, { expected: "a function" }),
  "agent.runTool(() => runShell(command))",
)

const checkRewind = checker(
  Schema.Struct({
    id: Schema.String,
    options: Schema.Struct({ dryRun: Flag, fingerprint: Schema.optional(Schema.String) }),
  }),
  "agent.rewind(turn.id, { dryRun: true })",
)

export const turnMethods = (run: RunAsAgent): TurnMethods => {
  const rewindTo = (targetOf: (id: string) => Effect.Effect<RewindTarget, Refusal, Services | Caller>) =>
    (async (id: string, options: RewindOptions = {}) => {
      checkRewind({ id, options })
      return run(
        Effect.gen(function* () {
          const [{ preview, apply }, target] = [yield* Rewind, yield* targetOf(id)]
          return yield* options.dryRun ? preview(target) : apply(target, options)
        }),
      )
    }) as TurnMethods["rewind"]

  return {
    beginTurn: async (label = "", options = {}) => {
      checkBegin({ label, options })
      return run(
        Effect.gen(function* () {
          const { beginTurn, takeNotice } = yield* Rewind
          const { id, ready } = yield* beginTurn(label, options)
          const problem = options.wait === false ? undefined : yield* ready
          const notice = yield* takeNotice
          return { id, ...(problem && { problem }), ...(notice && { notice }) }
        }),
      )
    },
    endTurn: async () => {
      const problem = await run(Rewind.use(({ endTurn }) => endTurn))
      return problem ? { problem } : {}
    },
    runTool: async (tool) => {
      checkTool(tool)
      await run(Rewind.use(({ beforeTool }) => beforeTool))
      try {
        return await tool()
      } finally {
        await run(Rewind.use(({ afterTool }) => afterTool))
      }
    },
    turns: () => run(Rewind.use(({ turns }) => turns())),
    turnDiffs: (id) => run(Rewind.use(({ diffs }) => diffs(String(id)))),
    rewind: rewindTo(Effect.succeed),
    restorePoint: rewindTo((prefix) =>
      Effect.flatMap(Caller, ({ root }) => Effect.map(findPoint(root, prefix), ({ id }) => ({ point: id }))),
    ),
  }
}
