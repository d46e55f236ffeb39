/** `belay points`. */
import * as Effect from "effect/Effect"
import { existsSync } from "node:fs"
import { readFile, writeFile } from "node:fs/promises"
import { join, resolve } from "node:path"
import { buffer } from "node:stream/consumers"
import { toFileError } from "../../src/platform/node/files/nodeErrors.ts"
import type { Point } from "../../src/ports/Point.ts"
import { PointStore, type StoredSession } from "../../src/ports/stores/PointStore.ts"
import { findPoint, listPoints } from "../../src/points/digest/reading.ts"
import { searchPoints } from "../../src/points/search/searching.ts"
import { excerpt } from "../../src/points/digest/transcript.ts"
import { importPoints, prunePoints, toJsonLine, toMarkdown, verifyPoints } from "../../src/points/maintenance.ts"
import { MASK } from "../../src/text/secrets/secretShapes.ts"
import { type Command, defineCommand, existingFolder, EXIT, required, UsageError, wholeNumber } from "./Command.ts"
import { findHomes, type Homes, merged, workspaceAbove } from "./pointsHomes.ts"
import { print, printError, printJson } from "./terminal.ts"

const DEFAULT_LIMIT = 50
const TITLE_CHARS = 200
const DAY_MS = 86_400_000

const attemptOn = <A>(path: string, work: Promise<A>): Promise<A> =>
  work.catch((cause) => Promise.reject(toFileError(path, cause)))

const help = `Usage: belay points ACTION [--root DIR] [--home DIR] [--json]

  list                   The workspace's Points, oldest first
  show ID                One Point with its transcript; the start of an id is enough
      --exact            Do not mask secrets
  search TEXT            The events that hold TEXT, newest first
      --limit N          At most N of them (default ${DEFAULT_LIMIT})
  export [ID]            Every Point, or one with its ancestors
      --format FORMAT    jsonl (default) or markdown
      --out FILE         Write there instead of to stdout
      --exact            Do not mask secrets: for a backup or a move
  import FILE            Add a JSONL export after checking its hashes; - is stdin
  verify                 Check the database and every hash
  prune [ID...]          Remove those Points, or all, that no descendant and no existing session reaches
      --older-than DAYS  Only Points older than this
      --ended SESSION    Count this session as gone; may be repeated
      --dry-run          Only say what would be removed

  --root DIR             The workspace (default: this folder, or the nearest above it that has Points)
  --home DIR             Belay's home (default: DSH's and the standalone one)`

const options = {
  root: { type: "string" },
  home: { type: "string" },
  limit: { type: "string" },
  format: { type: "string" },
  out: { type: "string" },
  exact: { type: "boolean" },
  "older-than": { type: "string" },
  ended: { type: "string", multiple: true },
  "dry-run": { type: "boolean" },
} as const

interface Request extends Homes {
  readonly root: string
  readonly args: ReadonlyArray<string>
  readonly values: Partial<Record<"limit" | "format" | "out" | "older-than", string>> & {
    readonly json?: boolean
    readonly exact?: boolean
    readonly ended?: ReadonlyArray<string>
    readonly "dry-run"?: boolean
  }
}

type Action = (request: Request) => Promise<number | void>

const answer = ({ values }: Request, value: unknown, lines: ReadonlyArray<string>): void =>
  values.json ? printJson(value) : print(lines.join("\n"))

const counted = (count: number): string => `${count} ${count === 1 ? "Point" : "Points"}`

const noPoints = ({ root, searched }: Request): string =>
  `${root} has no Points in ${searched.join(" or ")}. Name the workspace with --root, or Belay's home with --home.`

const idOf = ({ id }: Pick<Point, "id">): string => id

const oldestFirst = (a: Pick<Point, "createdAt">, b: Pick<Point, "createdAt">): number =>
  Date.parse(a.createdAt) - Date.parse(b.createdAt)

const HEADING = "ID                PARENT            STASHED            TITLE"

const row = ({ id, parents, createdAt, title }: Point): string => {
  const minute = createdAt.replace(/:[\d.]+Z$/, "Z")
  return [id, (parents[0] ?? "-").padEnd(id.length), minute, excerpt(title, TITLE_CHARS)].join("  ")
}

const list: Action = async (request) => {
  const { root, inEach } = request
  const points = merged(await inEach(listPoints(root)), idOf).sort(oldestFirst)
  answer(request, points, points.length > 0 ? [HEADING, ...points.map(row)] : [noPoints(request)])
}

const show: Action = async ({ root, args, values, withPoint }) => {
  const write = values.json ? toJsonLine : toMarkdown
  print(await withPoint(required(args[0], "ID"), (point) => write(root, point, values)))
}

const search: Action = async (request) => {
  const { root, args, values, inEach } = request
  const query = required(args.join(" ").trim() || undefined, "TEXT")
  const limit = wholeNumber(values.limit, "--limit") ?? DEFAULT_LIMIT
  // One more than is shown tells whether there are more.
  const datedHits = Effect.flatMap(searchPoints(root, query, { limit: limit + 1 }), ({ hits }) =>
    Effect.forEach(hits, (hit) => Effect.map(findPoint(root, hit.point), ({ createdAt }) => ({ hit, createdAt }))),
  )
  const found = merged(await inEach(datedHits), ({ hit }) => `${hit.point} ${hit.from}`)
  found.sort((a, b) => oldestFirst(b, a))
  const hits = found.slice(0, limit).map(({ hit }) => hit)
  const lines = hits.map(({ point, from, label, snippet }) => `${point} #${from} ${label}: ${snippet}`)
  answer(request, hits, found.length > 0 ? lines : ["No match."])
  if (found.length > limit) printError("There are more matches. Raise --limit to see them.")
}

const FORMATS = new Map([
  ["jsonl", toJsonLine],
  ["markdown", toMarkdown],
  ["md", toMarkdown],
])

const exportPoints: Action = async (request) => {
  const { root, args, values, inEach, withPoint } = request
  const write = FORMATS.get(values.format ?? "jsonl")
  if (!write) throw new UsageError(`--format takes jsonl or markdown, not ${JSON.stringify(values.format)}.`)
  const written = (last?: Point) =>
    PointStore.use((store) => (last ? store.chain(root, last.id) : store.list(root))).pipe(
      Effect.flatMap(
        Effect.forEach((point) => Effect.map(write(root, point, values), (text) => ({ id: point.id, text }))),
      ),
    )
  const parts = args[0] === undefined ? merged(await inEach(written()), idOf) : await withPoint(args[0], written)
  if (!values.exact && parts.some(({ text }) => text.includes(MASK))) {
    printError("Secrets were masked. For a backup or a move, export with --exact.")
  }
  // In the wrong folder, or after a move, the file may be the only copy of the Points.
  if (parts.length === 0) throw new Error(`${noPoints(request)} Nothing was exported.`)
  if (values.out === undefined) return parts.forEach(({ text }) => print(text))
  const lines = parts.map(({ text }) => `${text}\n`)
  await attemptOn(values.out, writeFile(values.out, lines, { mode: 0o600 }))
  answer(request, { exported: parts.length }, [`Exported ${counted(parts.length)} to ${values.out}.`])
}

/** An export can be longer than the longest string, so it is decoded a line at a time. */
function* linesOf(bytes: Buffer): Iterable<string> {
  const decoder = new TextDecoder()
  for (let start = 0; start < bytes.length;) {
    const end = bytes.indexOf("\n", start) + 1 || bytes.length
    yield decoder.decode(bytes.subarray(start, end))
    start = end
  }
}

const importFile: Action = async (request) => {
  const file = required(request.args[0], "FILE")
  const bytes = await (file === "-" ? buffer(process.stdin) : attemptOn(file, readFile(file)))
  const done = await request.inFirst(importPoints(request.root, linesOf(bytes)))
  const note = done.renamed ? ` ${counted(done.renamed)} got a new id, since the export was masked.` : ""
  answer(request, done, [`Imported ${counted(done.added)}; ${done.present} already there.${note}`])
}

const verify: Action = async (request) => {
  const reports = await request.inEach(verifyPoints(request.root))
  const checked = reports.reduce((sum, report) => sum + report.checked, 0)
  const problems = reports.flatMap((report) => report.problems)
  const verdict = problems.length > 0 ? "Nothing was changed. Restore a backup or an export." : "No damage."
  answer(request, { checked, problems }, [...problems, `Checked ${counted(checked)}. ${verdict}`])
  return problems.length > 0 ? EXIT.refused : EXIT.done
}

/**
 * DSH keeps a log at `<sessions>/<workspace>/<session>/<file>`. A session is gone only if its own folder is, and not
 * all sessions with it, which is a moved home or an unmounted disk. One with no known log may be anywhere.
 */
const mayExist = ({ log }: StoredSession): boolean =>
  log === null || existsSync(join(log, "..")) || !existsSync(join(log, "..", "..", ".."))

const prune: Action = async (request) => {
  const { root, args, values, inEach, withPoint } = request
  const named = new Set<string>()
  for (const id of args) named.add((await withPoint(id, Effect.succeed)).id)
  const days = wholeNumber(values["older-than"], "--older-than")
  const isOld = ({ createdAt }: Point): boolean =>
    days === undefined || Date.now() - Date.parse(createdAt) > days * DAY_MS
  const job = prunePoints(root, {
    exists: (session) => !values.ended?.includes(session.id) && mayExist(session),
    only: (point) => (named.size === 0 || named.has(point.id)) && isOld(point),
    dryRun: values["dry-run"],
  })
  const removed = merged(await inEach(job), idOf)
  const outcome = `${values["dry-run"] ? "Would remove" : "Removed"} ${counted(removed.length)}.`
  const kept = "Whatever a descendant or an existing session reaches is kept."
  answer(request, removed, [...removed.map(row), `${outcome} ${kept}`])
}

interface ActionDefinition {
  readonly run: Action
  readonly maxArguments: number
  readonly ownOptions?: ReadonlyArray<keyof typeof options>
  /** Without it, the user is told if the workspace has no Points, since the action's own answer would hide that. */
  readonly handlesNoPoints?: boolean
}

const SHARED_OPTIONS = ["root", "home", "json"]

const ACTIONS = new Map<string, ActionDefinition>([
  ["list", { run: list, maxArguments: 0, handlesNoPoints: true }],
  ["show", { run: show, maxArguments: 1, ownOptions: ["exact"] }],
  ["search", { run: search, maxArguments: Infinity, ownOptions: ["limit"] }],
  ["export", { run: exportPoints, maxArguments: 1, ownOptions: ["format", "out", "exact"], handlesNoPoints: true }],
  ["import", { run: importFile, maxArguments: 1, handlesNoPoints: true }],
  ["verify", { run: verify, maxArguments: 0 }],
  ["prune", { run: prune, maxArguments: Infinity, ownOptions: ["older-than", "ended", "dry-run"] }],
])

export const points: Command = defineCommand({
  help,
  options,
  maxPositionals: Infinity,
  run: async ({ values, positionals: [name, ...args] }, signal) => {
    const action = ACTIONS.get(required(name, "ACTION"))
    if (!action) throw new UsageError(`${JSON.stringify(name)} is not one of ${[...ACTIONS.keys()].join(", ")}.`)
    const extra = args[action.maxArguments]
    if (extra !== undefined) throw new UsageError(`Unexpected argument ${JSON.stringify(extra)}.`)
    const taken = [...SHARED_OPTIONS, ...(action.ownOptions ?? [])]
    const foreign = Object.keys(values).find((option) => !taken.includes(option))
    if (foreign) throw new UsageError(`${name} does not take --${foreign}.`)
    // A workspace that was moved or removed still has its Points under its old path.
    const old = values.root === undefined ? undefined : resolve(values.root)
    const hasPoints = (folder: string): boolean => findHomes(folder, values.home, signal).hasPoints
    const given = old && hasPoints(old) ? old : existingFolder(values.root)
    // An import may be the start of a new workspace inside another.
    const root = old || name === "import" ? given : (workspaceAbove(given, hasPoints) ?? given)
    if (root !== given) printError(`Using the workspace ${root}.`)
    const request = { root, args, values, ...findHomes(root, values.home, signal) }
    if (!request.hasPoints && !action.handlesNoPoints) printError(noPoints(request))
    return (await action.run(request)) ?? EXIT.done
  },
})
