/** `belay rewind`. It acts as the session whose turn it is, so that session's model is told what was taken back. */
import * as Effect from "effect/Effect"
import { existsSync } from "node:fs"
import { resolve } from "node:path"
import { layer, type Services } from "../../../src/layers/index.ts"
import * as NodeFiles from "../../../src/platform/node/files/NodeFiles.ts"
import { homeUnderDsh, standaloneHome } from "../../../src/platform/node/locations.ts"
import { snapshotsFile } from "../../../src/platform/sqlite/snapshots/SqliteSnapshotStore.ts"
import { Caller } from "../../../src/ports/Caller.ts"
import { Files } from "../../../src/ports/Files.ts"
import { PointStore } from "../../../src/ports/stores/PointStore.ts"
import { Rewind } from "../../../src/rewind/Rewind.ts"
import type { RewindTarget } from "../../../src/rewind/types.ts"
import { BelayError } from "../../promise/BelayError.ts"
import { type Command, defineCommand, existingFolder, EXIT, UsageError } from "../Command.ts"
import { print, printJson } from "../terminal.ts"
import { diffLines, outcomeLines, paintDiff, turnLines } from "./text.ts"

const help = `Usage: belay rewind [ID] [--apply] [--root DIR] [--home DIR] [--json]

Lists the workspace's turns. With an ID, previews taking back that turn and its session's later ones.
With the ID of a Point, previews restoring its files. The start of an ID is enough.

  --apply              Make the change
  --expect PRINT       With --apply: only if it is still what the preview with this fingerprint showed
  --show               Print what the turn itself changed
  --session NAME       List only this session's turns

  --root DIR           The workspace (default: this folder)
  --home DIR           Belay's home (default: DSH's and the standalone one)`

const [text, flag] = [{ type: "string" }, { type: "boolean" }] as const

const searchHomes = (root: string, given: string | undefined, signal: AbortSignal) => {
  const usual = given === undefined ? [...new Set([homeUnderDsh(), standaloneHome()])] : [resolve(given)]
  const files = NodeFiles.make({ roots: [root] })
  const run = <A>(home: string, agent: string, job: Effect.Effect<A, unknown, Services | Files | Caller>): Promise<A> =>
    Effect.runPromise(
      job.pipe(
        Effect.provideService(Files, files),
        Effect.provideService(Caller, { agent, root }),
        Effect.provide(layer({ home, readOnly: true })),
      ),
      { signal },
    )
  /** What `job` finds in each home that has snapshots of the workspace. */
  const findAll = async <A>(job: Effect.Effect<ReadonlyArray<A>, unknown, Services | Files | Caller>) => {
    const found: Array<{ home: string; item: A }> = []
    for (const home of usual.filter((candidate) => existsSync(snapshotsFile(candidate, root)))) {
      for (const item of await run(home, "cli", job)) found.push({ home, item })
    }
    return found
  }
  return { run, findAll }
}

const allTurns = Rewind.use(({ turns }) => turns({ allSessions: true }))

const targetsStarting = Effect.fnUntraced(function* (prefix: string) {
  const points = yield* (yield* PointStore).find((yield* Caller).root, prefix)
  return [
    ...(yield* allTurns)
      .filter(({ id }) => id.startsWith(prefix))
      .map(({ id, agent }) => ({ id, agent, target: id as RewindTarget })),
    ...points.map(({ id, session }) => ({ id, agent: session, target: { point: id } })),
  ]
})

export const rewind: Command = defineCommand({
  help,
  options: { root: text, home: text, session: text, expect: text, apply: flag, show: flag },
  maxPositionals: 1,
  run: async ({ values, positionals: [prefix] }, signal) => {
    if (values.expect !== undefined && !values.apply) throw new UsageError("--expect needs --apply.")
    if (values.apply && values.show) throw new UsageError("Give --apply or --show, not both.")
    if (prefix === "" || (prefix === undefined && (values.apply || values.show))) throw new UsageError("ID is missing.")
    const root = existingFolder(values.root)
    const { run, findAll } = searchHomes(root, values.home, signal)
    const answer = (value: unknown, lines: ReadonlyArray<string>): number => {
      if (values.json) printJson(value)
      else print(lines.join("\n"), paintDiff)
      return EXIT.done
    }

    if (prefix === undefined) {
      const turns = (await findAll(allTurns))
        .map(({ item }) => item)
        .filter(({ agent }) => agent === (values.session ?? agent))
      turns.sort((a, b) => Date.parse(a.startedAt) - Date.parse(b.startedAt))
      return answer(
        turns,
        turns.length > 0
          ? turnLines(turns)
          : [`${root} has no turns. A host records them unless the setting rewind is false.`],
      )
    }

    const [match, other] = await findAll(targetsStarting(prefix))
    if (!match || other) {
      const problem = match ? "More than one turn or Point has" : "No turn or Point has"
      const message = `${problem} an id that starts with ${JSON.stringify(prefix)}. Run belay rewind for the list.`
      throw new BelayError({ code: "E_UNKNOWN_TURN", message })
    }
    const {
      home,
      item: { id, agent, target },
    } = match
    if (values.show) {
      const diffs = await run(
        home,
        agent,
        Rewind.use((service) => service.diffs(id)),
      )
      return answer(diffs, diffs.length > 0 ? diffs.flatMap(diffLines) : ["The turn changed no file."])
    }
    if (values.apply) {
      const done = await run(
        home,
        agent,
        Rewind.use(({ apply }) => apply(target, { fingerprint: values.expect })),
      )
      const next = done.restored.length > 0 ? [`To take this back: belay rewind ${done.id} --apply`] : []
      return answer(done, [...outcomeLines(done, "Restored"), ...next])
    }
    const preview = await run(
      home,
      agent,
      Rewind.use((service) => service.preview(target)),
    )
    const next =
      preview.restored.length > 0 ? [`To apply this: belay rewind ${id} --apply --expect ${preview.fingerprint}`] : []
    return answer(preview, [...preview.diffs.flatMap(diffLines), ...outcomeLines(preview, "Would restore"), ...next])
  },
})
