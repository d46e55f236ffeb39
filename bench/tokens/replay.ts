/** Replays a transcript's reads, edits and writes in the real DSH, with and without Belay, and prices what was sent. */
import { existsSync, readFileSync } from "node:fs"
import { basename, join } from "node:path"
import { call, createHost, writeFiles } from "../../test/support/dshHost.ts"
import type { Reply, RequestBody, StepInput } from "../../test/support/scriptedModel.ts"
import { counts, percent, printTable, type Tokens, tokensOf } from "./counting.ts"
import { KnownAnchors } from "./KnownAnchors.ts"
import type { OhMyPi } from "./ohMyPi.ts"
import { anchoredEdit, hunksBetween, linesOf } from "./spellings.ts"
import { type Action, readTranscript } from "./transcript.ts"

const OUTPUT_PRICE = 5
const OVERFLOW = { status: 400, error: "This model's maximum context length is exceeded." }
const KINDS = ["read", "edit", "write"] as const

type Kind = (typeof KINDS)[number]
type Bill = Record<"args" | "results", Record<Kind, Array<string>>> & { standing: Array<string> }

const emptyBill = (): Bill => ({
  args: { read: [], edit: [], write: [] },
  results: { read: [], edit: [], write: [] },
  standing: [],
})

const isRefusal = (text: string): boolean => /^(Error:|\[E_)/.test(text)

/** An agent that does what the transcript did. With anchors, it uses those it has been shown, and no others. */
const play = function* (
  actions: ReadonlyArray<Action>,
  workspace: string,
  anchored: boolean,
  bill: Bill,
): Generator<Reply, void, string> {
  const known = new KnownAnchors()
  const onDisk = (path: string) =>
    existsSync(join(workspace, path)) ? readFileSync(join(workspace, path), "utf8") : undefined
  const send = function* (
    name: Kind,
    args: { file_path: string; offset?: number } & Record<string, unknown>,
  ): Generator<Reply, string, string> {
    const text = yield call(name, args)
    bill.args[name].push(JSON.stringify(args))
    bill.results[name].push(text)
    known.learn(args.file_path, linesOf(onDisk(args.file_path) ?? ""), text, name === "edit" ? 1 : (args.offset ?? 1))
    return text
  }

  for (const action of actions) {
    if (action.kind === "compaction") {
      known.forget()
      yield OVERFLOW
      continue
    }
    const { path: file_path, before } = action
    if (before !== undefined && onDisk(file_path) !== before) writeFiles(workspace, { [file_path]: before })
    if (action.kind === "read") {
      yield* send("read", { file_path, offset: action.offset, limit: action.limit })
    } else if (action.kind === "write") {
      const args = { file_path, content: action.content }
      for (let tries = 0; isRefusal(yield* send("write", args)) && tries < 2; tries++)
        yield* send("read", { file_path })
    } else {
      const lines = linesOf(before!)
      const hunks = hunksBetween(lines, linesOf(action.after))
      const quoted = { file_path, old_string: action.old_string, new_string: action.new_string }
      for (let tries = 0; onDisk(file_path) !== action.after; tries++) {
        if (tries === 3) throw new Error(`The edit of ${file_path} did not go through: ${bill.results.edit.at(-1)}`)
        const edits = hunks.map((hunk) => anchoredEdit(lines, known.anchorsFor(file_path, lines), hunk))
        const text = yield* send("edit", anchored && !edits.includes(undefined) ? { file_path, edits } : quoted)
        if (isRefusal(text) && (tries > 0 || !text.includes("│"))) {
          const offset = Math.max(1, hunks[0]!.start)
          yield* send("read", { file_path, offset, limit: hunks.at(-1)!.end - offset + 2 })
        }
      }
    }
  }
}

/** The schemas of the file tools, and the paragraphs of the prompt that speak of them. */
const standingText = ({ tools = [], messages }: RequestBody): Array<string> => [
  ...tools
    .filter((tool) => /^(read|edit|write|undo_last_edit)$/.test(tool.function.name))
    .map((tool) => JSON.stringify(tool.function)),
  ...messages[0]!.content.split("\n\n").filter((paragraph) => /^Use (the )?(read|edit|write)\b/.test(paragraph)),
]

const inDsh = async (actions: ReadonlyArray<Action>, belay: boolean): Promise<Bill> => {
  const host = createHost({ belay })
  try {
    const [bill, workspace] = [emptyBill(), host.workspace()]
    const agent = play(actions, workspace, belay, bill)
    let finished = false
    const step = ({ last }: StepInput): Reply => {
      const next = agent.next(last)
      finished = next.done === true
      return next.value ?? "done"
    }
    const { turns, stderr } = await host.run({
      workspace,
      script: Array.from({ length: 8 * actions.length }, () => step),
    })
    if (!finished) throw new Error(`DSH stopped before the end of the transcript:\n${stderr}`)
    return { ...bill, standing: standingText(turns[0]!) }
  } finally {
    await host.dispose()
  }
}

/** The package has a patcher but no tools, so this is its floor: its row format, and a header for each result. */
const withOhMyPi = async (actions: ReadonlyArray<Action>, peer: OhMyPi): Promise<Bill> => {
  const bill = { ...emptyBill(), standing: [peer.prompt] }
  for (const action of actions) {
    if (action.kind === "compaction") continue
    const { kind, path, before = "" } = action
    let rows = ""
    if (kind === "read") {
      const { offset = 1, limit = 2000 } = action
      bill.args.read.push(JSON.stringify({ path, offset: action.offset, limit: action.limit }))
      rows = `\n${peer.rows(linesOf(before).slice(offset - 1, offset - 1 + limit), offset)}`
    } else if (kind === "write") bill.args.write.push(JSON.stringify({ path, content: action.content }))
    else bill.args.edit.push((await peer.edit(path, before, hunksBetween(linesOf(before), linesOf(action.after)))).args)
    bill.results[kind].push(peer.header(path, before) + rows)
  }
  return bill
}

export const benchReplay = async (transcript: string, peer: OhMyPi): Promise<void> => {
  const { actions, skipped } = readTranscript(transcript)
  const contexts = 1 + actions.filter(({ kind }) => kind === "compaction").length
  const bills = [await inDsh(actions, false), await inDsh(actions, true), await withOhMyPi(actions, peer)]
  const parts = [
    ...KINDS.flatMap((kind) => [
      { name: `${kind}: arguments`, kind, price: OUTPUT_PRICE, tokens: bills.map((bill) => tokensOf(bill.args[kind])) },
      { name: `${kind}: results`, kind, price: 1, tokens: bills.map((bill) => tokensOf(bill.results[kind])) },
    ]),
    { name: "standing text", kind: "standing", price: contexts, tokens: bills.map((bill) => tokensOf(bill.standing)) },
  ]
  const cost = (included: typeof parts): Array<Tokens> =>
    bills.map(
      (_, bill) =>
        [0, 1].map((by) => included.reduce((sum, { price, tokens }) => sum + price * tokens[bill]![by]!, 0)) as never,
    )
  const row = (name: string, [builtIn, belay, other]: Array<Tokens>): Array<string> => [
    name,
    ...[builtIn!, belay!, other!].map(counts),
    percent(belay!, builtIn!),
  ]
  const made = KINDS.map((kind) => `${actions.filter((action) => action.kind === kind).length} ${kind}s`).join(", ")
  printTable(`Replay of ${basename(transcript)}: ${made}, ${contexts - 1} compactions, ${skipped} calls left out`, [
    ["Tokens", "DSH's built-ins", "Belay", "oh-my-pi's floor", "Belay's share"],
    ...parts.map(({ name, tokens }) => row(name, tokens)),
    row("**Cost** (target: 60%)", cost(parts)),
    row("Cost without `write`", cost(parts.filter(({ kind }) => kind !== "write"))),
  ])
  const quoted = bills[1]!.args.edit.filter((args) => args.includes('"old_string"'))
  const refusals = bills.slice(0, 2).map((bill) => Object.values(bill.results).flat().filter(isRefusal).length)
  console.log(`\nBelay fell back on old_string ${quoted.length} times (${counts(tokensOf(quoted))} tokens).`)
  console.log(`Refusals: ${refusals[0]} by the built-ins, ${refusals[1]} by Belay.`)
}
