/** Reads and edits of real code. The two sides take turns on equal files, and each figure is a median. */
import { readFileSync, rmSync, statSync } from "node:fs"
import { openSide, settle, type Side, think, uniqueLine } from "./dshSides.ts"
import { brokenGo, realCode } from "./realCode.ts"
import { median } from "./report.ts"

export interface EverydayRow {
  call: string
  target: number
  belay: number
  builtIn: number
  floor: string
  floorMs: number
}

type Samples = Record<Side["kind"], Array<number>>

const noSamples = (): Samples => ({ belay: [], builtIn: [] })

/** The first samples of each row run before the compiler has warmed up, and are dropped on both sides. */
const WARM_UP = 3
const SMALL = 1000

const medians = ({ belay, builtIn }: Samples) => ({
  belay: median(belay.slice(WARM_UP)),
  builtIn: median(builtIn.slice(WARM_UP)),
})

const inTurn = (sides: Array<Side>, round: number) => (round % 2 ? sides.toReversed() : sides)

const timed = async (run: () => Promise<unknown>) => {
  await settle()
  const started = performance.now()
  await run()
  return performance.now() - started
}

/** Belay answers the second read in short, since the model has the rows, and the third in full. */
const timeReads = async (sides: Array<Side>, count: number, rounds: number, window: (round: number) => object) => {
  const repeats = [noSamples(), noSamples(), noSamples()]
  for (let round = 0; round < WARM_UP + rounds; round++) {
    const lines = realCode(count, round)
    for (const side of inTurn(sides, round)) {
      const args = { file_path: side.newFile(lines), ...window(round) }
      for (const samples of repeats) samples[side.kind].push(await side.time("read", args))
      rmSync(args.file_path)
      if (count > SMALL && side.kind === "belay") await think()
    }
  }
  return repeats.map(medians)
}

const timeEdits = async (ctx, sides: Array<Side>, count: number, rounds: number, extension = "ts") => {
  const edits = noSamples()
  const writes: Array<number> = []
  for (let round = 0; round < WARM_UP + rounds; round++) {
    const lines = extension === "go" ? brokenGo(count, round) : realCode(count, 100 + round)
    let index = -1
    for (let from = Math.floor(count * ((0.1 + round * 0.37) % 0.8)); index < 0; from += 50)
      index = uniqueLine(lines, from % count)
    const text = `${lines[index]} // checked`
    const expected = `${lines.with(index, text).join("\n")}\n`
    for (const side of inTurn(sides, round)) {
      const path = side.newFile(lines, extension)
      const args = await side.prepareEdit(path, lines, Math.max(1, index - 20), index, text)
      if (count > SMALL) await think()
      edits[side.kind].push(await side.time("edit", args))
      if (readFileSync(path, "utf8") !== expected) throw new Error(`${side.kind} made a wrong edit.`)
      rmSync(path)
      if (count > SMALL && side.kind === "belay") await think()
    }
    const target = await ctx.fs.resolve(sides[0].newFile(lines))
    writes.push(await timed(() => ctx.fs.writeText(target, expected)))
    rmSync(target.targetKey)
  }
  return { ...medians(edits), floor: "the write alone", floorMs: median(writes) }
}

const medianOf = async (time: () => Promise<number>) => {
  const samples: Array<number> = []
  while (samples.length < 21) samples.push(await time())
  return median(samples)
}

/** The first edit that a process makes, after a read and a model's turn. */
export const measureFirstEdit = async (ctx, cwd: string, kind: Side["kind"]): Promise<Array<number>> => {
  const side = await openSide(ctx, cwd, kind, { logged: true })
  const lines = realCode(SMALL, 1)
  const index = uniqueLine(lines, SMALL / 2)
  const args = await side.prepareEdit(side.newFile(lines), lines, index - 20, index, `${lines[index]} // checked`)
  await think()
  return [await side.time("edit", args)]
}

export const measureEveryday = async (ctx, cwd: string): Promise<Array<EverydayRow>> => {
  const logged = { logged: true }
  const sides = [await openSide(ctx, cwd, "belay", logged), await openSide(ctx, cwd, "builtIn", logged)]
  const [first, again, inFull] = await timeReads(sides, 1000, 21, () => ({}))
  const [page, pageAgain] = await timeReads(sides, 200_000, 7, (round) => ({ offset: 1 + round * 16_001, limit: 50 }))

  const path = sides[0].newFile([""])
  const emptyMs = await medianOf(() => sides[0].time("nothing", {}))
  const statMs = await medianOf(() => timed(async () => statSync(path, { bigint: true })))
  const empty = { floor: "an empty call", floorMs: emptyMs }
  const stat = { floor: "an empty call and a stat", floorMs: emptyMs + statMs }

  return [
    { call: "first read, 1,000 lines", target: 10, ...first, ...empty },
    { call: "the same again", target: 12, ...again, ...stat },
    { call: "and again, in full", target: 12, ...inFull, ...stat },
    { call: "first 50-line page of 200,000 lines", target: 3, ...page, ...empty },
    { call: "the same again", target: 5, ...pageAgain, ...stat },
    { call: "edit, 1,000 lines", target: 0.8, ...(await timeEdits(ctx, sides, 1000, 21)) },
    { call: "the same in Go that has syntax errors", target: 0.8, ...(await timeEdits(ctx, sides, 1000, 21, "go")) },
    { call: "edit, 20,000 lines", target: 2, ...(await timeEdits(ctx, sides, 20_000, 7)) },
    { call: "edit, 200,000 lines", target: 4, ...(await timeEdits(ctx, sides, 200_000, 5)) },
  ]
}
