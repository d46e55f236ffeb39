/** One agent's side of the Promise API. */
import * as Effect from "effect/Effect"
import { Fold } from "../../src/fold/Fold.ts"
import { unfoldedTexts } from "../../src/fold/results.ts"
import { askingOnce, ReadPermission } from "../../src/guards/ReadPermission.ts"
import { Caller, type CallerInfo } from "../../src/ports/Caller.ts"
import type { Refusal } from "../../src/ports/Refusal.ts"
import { Files, type FilesService } from "../../src/ports/Files.ts"
import { withoutChanges } from "../../src/hashline/edit/preview.ts"
import { Ledger } from "../../src/hashline/ledger/Ledger.ts"
import { Reader } from "../../src/hashline/read/Reader.ts"
import { isLogFault, skipFaultsHint } from "../../src/points/log/faults.ts"
import { Points } from "../../src/points/Points.ts"
import type { SettingValues } from "../../src/settings/settingValues.ts"
import { tokensIn, tokensOfTool } from "../../src/stats/counts.ts"
import { counting } from "../../src/stats/Stats.ts"
import { nestedRules } from "../../src/tools/hosting/nestedRules.ts"
import { writtenByHost } from "../../src/tools/hosting/writtenByHost.ts"
import { type BelayTool, fileTools, GUIDANCE } from "../../src/tools/index.ts"
import type { Services } from "../../src/layers/index.ts"
import { pointReadTool } from "../../src/tools/pointRead.ts"
import { pointSearchTool } from "../../src/tools/pointSearch.ts"
import { type Outcome, refused } from "../../src/tools/Tool.ts"
import type { Forks } from "./Forks.ts"
import type { HeldResults } from "./HeldResults.ts"
import { checkFoldArguments, checkStashOptions } from "./options.ts"
import type { Run } from "./runner.ts"
import { turnMethods } from "./turns.ts"
import type { Agent, AgentOptions, CallOptions, ToolDescription } from "./types.ts"

export interface Workspace {
  readonly root: string
  readonly files: FilesService
  readonly settings: SettingValues
  readonly run: Run
  readonly forks: Forks
  /** Only where the host reports compaction. */
  readonly held: HeldResults | undefined
}

export const describeTool = ({ name, description, inputSchema, readOnly }: BelayTool): ToolDescription => ({
  name,
  description,
  // Model clients are known to amend the schema that they are given.
  inputSchema: structuredClone(inputSchema) as ToolDescription["inputSchema"],
  readOnly,
})

export const POINT_TOOLS: ReadonlyArray<BelayTool> = [pointReadTool, pointSearchTool]
const POINTS_OFF = { code: "E_SWITCHED_OFF", message: "Points are switched off. Set points: true." } as const

/** Belay does not know which of the host's tools its own replace, so all of their text counts as added. */
const standingTokens = (tools: ReadonlyArray<BelayTool>): number =>
  tools.reduce((sum, tool) => sum + tokensOfTool(tool.name, tool.description, tool.inputSchema), tokensIn(GUIDANCE))

const withWayPast = (refusal: Refusal): Refusal =>
  isLogFault(refusal)
    ? { code: refusal.code, message: `${refusal.message} ${skipFaultsHint("skipFaults: true")}` }
    : refusal

export const makeAgent = (workspace: Workspace, id: string, options: AgentOptions): Agent => {
  const { parent, worksFor, family, transcript, model, maxResultBytes } = options
  const { root, files, settings, held } = workspace
  const tools = [...fileTools(settings), ...(settings.points ? POINT_TOOLS : [])]
  // The docs ask that an agent with either option runs in one process at a time.
  const lifetime = family !== undefined || transcript ? "resident" : "roaming"
  const identity: CallerInfo = {
    agent: id,
    root,
    lifetime,
    parent,
    aboveParent: parent === undefined ? undefined : workspace.forks.add(id, parent),
    worksFor,
    family,
    transcript,
    model,
    maxResultBytes,
  }
  const context = options.context ?? (held && (() => held.of(id)))

  const run = <A>(
    effect: Effect.Effect<A, Refusal, Services | Files | Caller>,
    {
      signal,
      batch,
      fingerprint,
      textOnly,
      onProgress,
      mayRead,
      writeFile,
      context,
      byHost,
    }: CallOptions & Pick<CallerInfo, "context" | "byHost"> = {},
  ): Promise<A> => {
    const caller = { ...identity, batch, fingerprint, textOnly, progress: onProgress, context, byHost }
    return workspace.run(
      (mayRead ? Effect.provideService(effect, ReadPermission, askingOnce(mayRead)) : effect).pipe(
        Effect.provideService(Caller, caller),
        Effect.provideService(Files, writeFile ? writtenByHost(files, writeFile) : files),
      ),
      signal,
    )
  }

  const toolNamed = (name: string): Pick<BelayTool, "call" | "preview"> => {
    const tool = tools.find((candidate) => candidate.name === name)
    if (tool) return tool
    const names = tools.map((known) => known.name).join(", ")
    const unknown = { code: "E_UNKNOWN_TOOL", message: `There is no tool ${name}. Use ${names}.` } as const
    return { call: () => Effect.succeed(refused(unknown)), preview: () => Effect.succeed(withoutChanges([], unknown)) }
  }

  const method =
    <Value>(name: string) =>
    (args: unknown, options?: CallOptions) =>
      run(toolNamed(name).call(args), { ...options, byHost: true }) as Promise<Outcome<Value>>

  const points: Effect.Effect<Points["Service"], Refusal, Points> = settings.points
    ? Effect.service(Points)
    : Effect.fail(POINTS_OFF)

  return {
    id,
    ...turnMethods(run),
    call: async (name, args, options) => {
      const outcome = await run(toolNamed(name).call(args), { ...options, context })
      held?.add(id, outcome.text)
      return outcome
    },
    preview: (name, args, options) => run(toolNamed(name).preview(args), options),
    read: method("read"),
    edit: method("edit"),
    write: method("write"),
    undoLastEdit: method("undo_last_edit"),
    grep: method("grep"),
    readingMap: method("reading_map"),
    readcache: method("readcache"),
    pointRead: method("point_read"),
    pointSearch: method("point_search"),
    tools: async () => {
      const hasAncestry = settings.points && (await run(Points.use(({ head }) => head)))
      return (hasAncestry ? tools : fileTools(settings)).map(describeTool)
    },
    nestedRules: (path, names, given = new Set()) => run(nestedRules(path, names, given)),
    truncated: (sent, received) => {
      held?.drop(id, [sent])
      held?.add(id, received)
      return run(
        Reader.use(({ withdraw }) => withdraw(sent, received)),
        { context },
      )
    },
    compacted: (dropped) => {
      held?.drop(id, dropped)
      // It fails only once Belay is closed, when nothing more is counted.
      if (dropped === undefined) run(counting((stats, by) => stats.compacted(by))).catch(() => {})
    },
    fold: async (events, options = {}) => {
      checkFoldArguments({ events, options })
      const countRequest = counting((stats, by) => stats.request(by, standingTokens(fileTools(settings))))
      const folding = await run(Fold.use(({ fold }) => Effect.tap(fold(events, options), countRequest)))
      if (folding.replacements.length > 0) held?.keepOnly(id, unfoldedTexts(events, folding))
      return folding
    },
    stash: async (events, options = {}) => {
      checkStashOptions(options)
      return run(
        points.pipe(
          Effect.flatMap(({ stash }) => stash(events, options)),
          Effect.mapError(withWayPast),
        ),
      )
    },
    inheritPoints: async (events) => {
      if (parent !== undefined && settings.points) await run(Points.use(({ fork }) => fork(parent, events)))
    },
    continueFrom: (pointId) =>
      run(
        Effect.gen(function* () {
          const { continueFrom, digest } = yield* points
          const point = yield* continueFrom(String(pointId))
          return { point, digest: yield* digest(point.id) }
        }),
      ),
    release: () => {
      held?.drop(id)
      return run(Ledger.use(({ release }) => release(id)))
    },
  }
}
