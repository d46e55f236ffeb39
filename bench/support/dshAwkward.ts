/** Inputs that break simple algorithms, each at full size and at a tenth of it. */
import { rmSync, writeFileSync } from "node:fs"
import { setFlagsFromString } from "node:v8"
import { runInNewContext } from "node:vm"
import { anchorsIn, openSide, settle, type Side, think, uniqueLine } from "./dshSides.ts"
import { ordersCsv } from "./ordersCsv.ts"
import { realCode } from "./realCode.ts"
import { median } from "./report.ts"

export interface Measured {
  ms: number
  /** What the process still holds after the set-up and the call. */
  keptBytes: number
  answer: string
}

export interface AwkwardRow {
  call: string
  tenth: Measured
  full: Measured
  builtIn?: Measured
}

/** Sets up at `size`, and gives the call to time. */
type Shape = (side: Side, size: number, round: number) => Promise<[tool: string, args: { file_path: string }]>

const MARKED = "const marked = 1"

const oneLine = (side: Side, bytes: number, round: number) =>
  side.newFile([
    `${MARKED}; ${realCode(bytes / 20, round)
      .join(" ")
      .slice(0, bytes)}`,
  ])

const editAfter =
  (change: (lines: Array<string>, round: number) => Array<string>): Shape =>
  async (side, size, round) => {
    const index = size / 2
    const lines = realCode(size, round)
      .map((line) => line.replaceAll("`", "'"))
      .with(index, `  ${MARKED}`)
    const args = await side.prepareEdit(side.newFile(lines), lines, index - 20, index, "  const marked = 2")
    await settle()
    writeFileSync(args.file_path, `${change(lines, round).join("\n")}\n`)
    return ["edit", args]
  }

const identicalLines: Shape = async (side, size) => {
  const lines = Array<string>(size).fill("    total += 1")
  return ["edit", await side.prepareEdit(side.newFile(lines), lines, size / 2, size / 2 + 20, "    total += 2")]
}

const showAll = async (side: Side, file_path: string, count: number) => {
  const anchors: Array<string> = []
  while (anchors.length < count)
    anchors.push(...anchorsIn(await side.call("read", { file_path, offset: anchors.length + 1, limit: 500 })))
  return anchors
}

const manyEdits: Shape = async (side, size, round) => {
  const lines = realCode(size * 10, round)
  const file_path = side.newFile(lines)
  const anchors = await showAll(side, file_path, lines.length)
  const edits = anchors.flatMap((anchor, index) =>
    index % 10 === 5 ? [[anchor, anchor, `${lines[index]} // ${index}`]] : [],
  )
  return ["edit", { file_path, edits }]
}

const manyMatches: Shape = async (side, size) => {
  const file_path = `${side.newFile([])}.csv`
  writeFileSync(file_path, ordersCsv(size))
  await side.call("read", { file_path, limit: 20 })
  return ["edit", { file_path, old_string: "pending", new_string: "waiting for stock", replace_all: true }]
}

const afterShowing =
  (tool: "read" | "edit"): Shape =>
  async (side, size, round) => {
    for (let shown = 0; shown < size; shown += 10_000)
      await showAll(side, side.newFile(realCode(10_000, shown / 10_000)), 10_000)
    const lines = realCode(1000, round).with(500, MARKED)
    const file_path = side.newFile(lines)
    return [
      tool,
      tool === "read" ? { file_path } : await side.prepareEdit(file_path, lines, 480, uniqueLine(lines, 500), ""),
    ]
  }

const SHAPES: Array<{ call: string; size: number; shape: Shape; rounds?: number; builtIn?: false }> = [
  { call: "edit among 100,000 identical lines", size: 100_000, shape: identicalLines },
  {
    call: "read one 10 MB line",
    size: 10e6,
    shape: async (side, size, round) => ["read", { file_path: oneLine(side, size, round) }],
  },
  {
    call: "edit inside one 10 MB line",
    size: 10e6,
    shape: async (side, size, round) => {
      const file_path = oneLine(side, size, round)
      await side.call("read", { file_path })
      return ["edit", { file_path, old_string: MARKED, new_string: "const marked = 2" }]
    },
  },
  {
    call: "edit after 100,000 lines were rewritten",
    size: 100_000,
    shape: editAfter((lines) => lines.map((line) => line.replace(/\w+/g, "$&_")).reverse()),
  },
  {
    call: "edit after 100,000 lines were reindented",
    size: 100_000,
    shape: editAfter((lines) => lines.map((line) => line.replace(/^\s+/, "$&$&"))),
  },
  { call: "`replace_all` in a 47 MB CSV", size: 47e6, shape: manyMatches, builtIn: false },
  { call: "1,000 edits in one call", size: 1000, shape: manyEdits, builtIn: false },
  {
    call: "read 1,000 lines, having been shown 500,000",
    size: 500_000,
    shape: afterShowing("read"),
    rounds: 1,
    builtIn: false,
  },
  {
    call: "edit, having been shown 500,000 lines",
    size: 500_000,
    shape: afterShowing("edit"),
    rounds: 1,
    builtIn: false,
  },
]

setFlagsFromString("--expose-gc")
const collectGarbage = runInNewContext("gc") as () => void

const heldBytes = async () => {
  await think()
  // Buffers are freed some time after the collection that finds them dead.
  for (let pass = 0; pass < 3; pass++) {
    collectGarbage()
    await settle()
  }
  const { heapUsed, external } = process.memoryUsage()
  return heapUsed + external
}

export const measureAwkward = async (ctx, cwd: string): Promise<Array<AwkwardRow>> => {
  const measure = async (kind: Side["kind"], shape: Shape, size: number, rounds: number): Promise<Measured> => {
    const times: Array<number> = []
    const answers = new Set<string>()
    let keptBytes = 0
    for (let round = 0; round < rounds; round++) {
      const side = await openSide(ctx, cwd, kind)
      await side.call("readcache", { action: "clear" })
      // Collections are slow, and memory varies far less than time does.
      const before = kind === "belay" && round === rounds - 1 ? await heldBytes() : undefined
      const [tool, args] = await shape(side, size, round)
      if (kind === "belay") await think()
      await settle()
      const { ms, isError, text } = await side.attempt(tool, args)
      times.push(ms)
      answers.add(isError ? `refused ${/E_[A-Z_]+/.exec(text)?.[0] ?? ""}`.trim() : "done")
      if (before !== undefined) keptBytes = (await heldBytes()) - before
      rmSync(args.file_path)
      await side.dispose()
    }
    return { ms: median(times), keptBytes, answer: [...answers].join(", ") }
  }

  const rows: Array<AwkwardRow> = []
  for (const { call, size, shape, rounds = 3, builtIn = true } of SHAPES) {
    rows.push({
      call,
      tenth: await measure("belay", shape, size / 10, rounds),
      full: await measure("belay", shape, size, rounds),
      ...(builtIn && { builtIn: await measure("builtIn", shape, size, rounds) }),
    })
  }
  return rows
}
